import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { choiceOption, keyedByText, seedOption } from '../core/options';
import { metricOption } from '../metrics/choice';

const tune = z
  .strictObject({
    grid: keyedByText(z.array(z.json()).min(1)).optional().meta({
      title: 'Values to try',
      description: 'For each option to tune, a list of its values. Without them, the learner’s usual ones.',
      widget: 'grid',
    }),
    metric: metricOption('Choose by', ['profit']),
    folds: z
      .int()
      .min(2)
      .max(10_000)
      .default(5)
      .meta({ title: 'Inner folds', description: 'Each trial is scored on folds of the training rows.' }),
    trials: z.int().min(1).max(LIMITS.trials).optional().meta({
      title: 'Random trials',
      description: 'Tries only this many combinations, drawn at random.',
      placeholder: 'Every combination',
    }),
    halving: z.boolean().default(false).meta({
      title: 'Successive halving',
      description:
        'Tries every combination on a few rows, and gives three times the rows to the best third, and so on.',
    }),
    stopAfter: z.int().min(1).max(1e6).optional().meta({
      title: 'Stop after',
      description: 'Ends the search after this many trials, and keeps the best of them.',
      placeholder: 'The last trial',
      advanced: true,
    }),
    seed: seedOption,
  })
  .meta({ title: 'Tune', description: 'Tries several values of the options, and keeps the best.', widget: 'tune' });

/** What the Tune button asks for. */
export const USUAL_TUNE = { trials: 30, halving: true };

export type TuneOptions = z.output<typeof tune>;

/** What every learner takes. Validation applies them, so no learner needs to know of them. */
export const sharedOptions = {
  classWeights: z
    .union([keyedByText(z.number().min(1e-6).max(1e6)), z.literal('balanced')])
    .optional()
    .meta({
      title: 'Class weights',
      description: 'How much a row of each class counts. Balanced makes every class count the same in all.',
      placeholder: 'Every row alike',
      widget: 'classWeights',
      target: 'category',
      advanced: true,
    }),
  fillGaps: z
    .boolean()
    .optional()
    .meta({
      title: 'Fill gaps',
      description:
        'As a comparison does: gaps and unseen levels take the training rows’ median or commonest level, in a model that would lose those rows.',
      whenGiven: { fillGaps: true },
    }),
  resample: choiceOption(
    'Resample classes',
    { over: 'Oversample the rarer', under: 'Undersample the commoner' },
    {
      description: 'Makes the classes equally common among the training rows of each fold. Test rows stay as they are.',
      placeholder: 'No',
      target: 'category',
      advanced: true,
    },
  ).optional(),
  calibrate: choiceOption(
    'Calibrate probabilities',
    { sigmoid: 'Sigmoid (Platt scaling)', isotonic: 'Isotonic regression' },
    {
      description:
        'Corrects the probabilities by how they did on inner folds. Isotonic bends freely, and wants 1,000 rows or more.',
      placeholder: 'No',
      target: 'category',
      advanced: true,
    },
  ).optional(),
  tune: tune.optional(),
};
