import * as z from 'zod';
import { keyedByText, seedOption } from '../core/options';
import { metricOption } from '../metrics/choice';

export const MOST_TRIALS = 1000;

const tune = z
  .strictObject({
    grid: keyedByText(z.array(z.json()).min(1)).meta({
      title: 'Values to try',
      description: 'For each option to tune, a list of its values.',
      widget: 'grid',
    }),
    metric: metricOption('Choose by', ['profit']),
    folds: z
      .int()
      .min(2)
      .max(10_000)
      .default(5)
      .meta({ title: 'Inner folds', description: 'Each trial is scored on folds of the training rows.' }),
    trials: z.int().min(1).max(MOST_TRIALS).optional().meta({
      title: 'Random trials',
      description: 'Tries only this many combinations, drawn at random.',
      placeholder: 'Every combination',
    }),
    seed: seedOption,
  })
  .meta({ title: 'Tune', description: 'Tries several values of the options, and keeps the best.', widget: 'tune' });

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
  tune: tune.optional(),
};
