import * as z from 'zod';
import { distanceOptions } from '../../../clusters/options';
import { choiceOption, seedOption } from '../../../core/options';
import { colourOption } from '../../cloud';
import { matrixOptions } from '../../matrix';
import { flipOption, labelOption } from '../drawing';

export const METHOD_LABELS = { classical: 'Classical', metric: 'Metric', nonmetric: 'Non-metric' };

const FROM_COLUMNS = { input: ['columns'] };

export const mdsOptions = z
  .strictObject({
    kind: z.literal('mds'),
    method: choiceOption('Method', METHOD_LABELS, {
      description:
        'Classical solves for the map at once. Metric then moves the points to fit the distances better. Non-metric fits only their order.',
    }).default('classical'),
    dimensions: z.int().min(1).max(10).default(2).meta({ title: 'Dimensions', description: 'The axes of the map.' }),
    ...matrixOptions,
    ...distanceOptions(FROM_COLUMNS),
    colour: colourOption.meta({
      ...colourOption.unwrap().meta(),
      when: { input: ['columns', 'distances', 'similarities'] },
    }),
    label: labelOption(FROM_COLUMNS),
    flip: flipOption,
    align: z
      .boolean()
      .default(true)
      .meta({
        title: 'Align with the classical map',
        description: 'Turns the map to lie as the classical one does. Otherwise its first axis has the most spread.',
        advanced: true,
        when: { method: ['metric', 'nonmetric'] },
      }),
    maxIterations: z
      .int()
      .min(1)
      .max(100_000)
      .default(1000)
      .meta({
        title: 'Most iterations',
        description: 'The fit ends sooner once its stress stops falling.',
        advanced: true,
        when: { method: ['metric', 'nonmetric'] },
      }),
    stressByDimension: z.boolean().default(true).meta({
      title: 'Stress by dimensions',
      description: 'Repeats the fit in each number of dimensions.',
      advanced: true,
    }),
    seed: seedOption,
  })
  .meta({
    title: 'Multidimensional scaling',
    description: 'What map do these distances, similarities or rankings make?',
  });

export type MdsOptions = z.output<typeof mdsOptions>;

/** The options that the fit depends on. */
export type FitOptions = Omit<MdsOptions, 'kind' | 'colour' | 'label' | 'flip'>;
