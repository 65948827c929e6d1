import * as z from 'zod';
import { choiceOption, countOption, seedOption } from '../../core/options';
import { MOST_SHALLOW_DEPTH } from './limits';

export const treesOption = (description: string) =>
  countOption(1, 10_000).default(100).meta({ title: 'Trees', description });

const DEPTH = { title: 'Greatest depth', description: 'The most splits between the root and a leaf.' };

/** For boosted trees, which are small. */
export const shallowDepthOption = (usual: number) => countOption(1, MOST_SHALLOW_DEPTH).default(usual).meta(DEPTH);

export const learningRateOption = (usual: number, most: number) =>
  z.number().min(0.0001).max(most).default(usual).meta({
    title: 'Learning rate',
    description: 'Shrinks each tree’s say. A lower rate needs more trees, and often predicts better.',
  });

export const bagTreesOption = treesOption('More trees give steadier predictions and take longer.');

/** What bagging and the forest share, after the number of trees. */
export const bagOptions = {
  maxDepth: countOption(1, 1000)
    .optional()
    .meta({ ...DEPTH, placeholder: 'No limit' }),
  minSplit: countOption(2).optional().meta({
    title: 'Fewest rows to split',
    description: 'A node with fewer rows becomes a leaf. By default 5, or 2 for classes.',
    placeholder: 'Automatic',
    advanced: true,
  }),
  minLeaf: countOption(1)
    .default(1)
    .meta({ title: 'Fewest rows in a leaf', description: 'Larger leaves smooth over a noisy target.' }),
  voting: choiceOption(
    'Voting',
    { probability: 'By probability', majority: 'By majority', accuracy: 'Weighted by accuracy' },
    {
      description: 'A tree gives its leaf’s class shares, one vote, or a vote worth its out-of-bag accuracy.',
      target: 'category',
      advanced: true,
    },
  ).default('probability'),
  importance: choiceOption(
    'Importance',
    { impurity: 'Fall in impurity', permutation: 'Permutation' },
    { description: 'Permutation takes longer, but does not favour inputs with many values.', advanced: true },
  ).default('impurity'),
  seed: seedOption,
};

type AllBagOptions = z.output<z.ZodObject<typeof bagOptions>> & { trees: number };
/** These need rows out of bag, which extra trees do not have. */
type OfBootstrap = 'voting' | 'importance';

export type BagOptions = Omit<AllBagOptions, OfBootstrap> & Partial<Pick<AllBagOptions, OfBootstrap>>;
