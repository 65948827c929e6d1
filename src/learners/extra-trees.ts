import * as z from 'zod';
import { tex, type Guide } from '../core/guide';
import { countOption } from '../core/options';
import { forest } from './forest';
import { baggedLearner } from './trees/bagged';
import { bagOptions, bagTreesOption } from './trees/options';

const { maxDepth, minSplit, minLeaf, seed } = bagOptions;

const options = z
  .strictObject({
    kind: z.literal('extra-trees'),
    trees: bagTreesOption,
    columnsPerSplit: countOption(1).optional().meta({
      title: 'Columns per split',
      description: 'How many inputs are drawn for each split. By default all, or the square root for classes.',
      placeholder: 'Automatic',
    }),
    maxDepth,
    minSplit,
    minLeaf,
    seed,
  })
  .meta({
    title: 'Extra trees',
    description: 'Extremely randomized trees: a forest whose cuts are drawn at random, which smooths its predictions.',
  });

const guide: Guide = {
  does: 'It averages many deep trees, each grown on all the rows. Every split draws a few inputs and one cut of each at random, and keeps the best of those.',
  formula: [tex`\hat f(x) = \frac{1}{B} \sum_{b=1}^{B} T_b(x)`],
  where:
    '$T_b(x)$ is the mean, or the class shares, in the leaf of tree $b$ that the row reaches. A cut is drawn evenly from the input’s bins that the node spans.',
  use: 'Where the pattern is smooth and the noise is low. It often beats a random forest there, and takes gaps and categories as they come.',
  avoid: 'With many irrelevant inputs, or where you must follow a trend beyond the training range.',
  read: 'Every tree sees every row, so training scores are near perfect and there is no out-of-bag score. Trust the held-out rows alone. With a noisy target, ask for larger leaves.',
  sources: ['Geurts, Ernst and Wehenkel (2006). Extremely randomized trees.'],
};

/** The extremely randomized trees of Geurts, Ernst and Wehenkel (2006), with their defaults. */
export const extraTrees = baggedLearner(
  { options, guide, keywords: 'extremely randomized randomised ExtraTrees', space: forest.space },
  ({ inputs, classes }, { columnsPerSplit }) =>
    Math.min(inputs, columnsPerSplit ?? (classes > 0 ? Math.round(Math.sqrt(inputs)) : inputs)),
  { randomCuts: true },
);
