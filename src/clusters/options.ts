import * as z from 'zod';
import { choiceOption, columnsOption, type OptionMeta } from '../core/options';

export const DISTANCE_LABELS = {
  euclidean: 'Euclidean',
  manhattan: 'Manhattan',
  minkowski: 'Minkowski',
  mahalanobis: 'Mahalanobis',
  cosine: 'Cosine',
  jaccard: 'Jaccard (has or lacks)',
  gower: 'Gower (mixed columns, gaps)',
};

export type DistanceKind = keyof typeof DISTANCE_LABELS;

type When = OptionMeta['when'];

const spaceColumns = (meta: OptionMeta) =>
  columnsOption('Columns', ['number'], { placeholder: 'All numbers', ...meta });

const standardizeOption = (when: When) =>
  z.boolean().default(true).meta({
    title: 'Standardize',
    description: 'Gives every column mean 0 and standard deviation 1, so that its units do not matter.',
    when,
  });

/** For a method that needs coordinates, and so measures in straight lines. */
export const spaceOptions = (when?: When) => ({
  columns: spaceColumns({ description: 'Rows with a gap in any of them are left out.', when }).optional(),
  standardize: standardizeOption(when),
});

/** For a method that takes any distance. With `when`, the form shows them only while it holds. */
export const distanceOptions = (when?: When) => ({
  columns: spaceColumns({ accepts: undefined, description: 'Categories and dates need Gower’s distance.' }).optional(),
  distance: choiceOption('Distance', DISTANCE_LABELS, {
    description:
      'How far apart two rows are. Mahalanobis allows for correlated columns, cosine compares their mix and not their size, and Jaccard what both have.',
    when,
  }).default('euclidean'),
  p: z
    .number()
    .min(1)
    .max(100)
    .default(2)
    .meta({
      title: 'Power',
      description: '1 is Manhattan and 2 is Euclidean. Higher powers heed the largest difference more.',
      when: { ...when, distance: ['minkowski'] },
    }),
  standardize: standardizeOption({ ...when, distance: ['euclidean', 'manhattan', 'minkowski', 'cosine'] }),
});

export interface SpaceOptions {
  /** All numbers but `truth`, if left out. */
  columns?: readonly string[];
  standardize: boolean;
  distance?: DistanceKind;
  p?: number;
  truth?: string;
}

/** The options of a fit that iterates from several starts. `toleranceIs` says what the tolerance bounds. */
export const iterationOptions = (toleranceIs: string, meta?: OptionMeta) => ({
  starts: z
    .int()
    .min(1)
    .max(10_000)
    .meta({
      title: 'Starts',
      description: 'The best of this many runs is kept.',
      advanced: true,
      ...meta,
    }),
  maxIterations: z
    .int()
    .min(1)
    .max(100_000)
    .meta({
      title: 'Most iterations',
      description: 'A run stops here even if it has not settled.',
      advanced: true,
      ...meta,
    }),
  tolerance: z
    .number()
    .min(0)
    .max(1)
    .meta({
      title: 'Tolerance',
      description: `A run has settled once ${toleranceIs} is no more than this.`,
      advanced: true,
      ...meta,
    }),
});

export const KMEANS_TOLERANCE = 'the sum of the centres’ squared moves, as a share of the columns’ mean variance,';
