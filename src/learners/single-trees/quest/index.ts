import * as z from 'zod';
import { tex, type Guide } from '../../../core/guide';
import { defineLearner } from '../../learner';
import { additiveTree } from '../../shapley/single-tree';
import { binaryCost, defineBinaryFit } from '../binary/fit';
import { binaryOptions, binarySpace } from '../binary/options';
import { predictTree } from '../predict';
import { ruleTreeOf } from '../rules';
import { unbiasedSearch } from './search';

const options = z
  .strictObject({
    kind: z.literal('quest'),
    ...binaryOptions,
    alpha: z.number().min(0).max(1).default(0.05).meta({
      title: 'Significance level',
      description: 'If no input tells the classes apart at this level, one whose spread differs by class may be split.',
      advanced: true,
    }),
  })
  .meta({
    title: 'QUEST tree',
    description: 'Chooses each split’s input by a statistical test, so that inputs with many values have no advantage.',
  });

const guide: Guide = {
  does: 'It chooses each split’s input by a statistical test, and only then looks for the cut, so inputs with many values have no advantage. The classes are merged into two groups, and the cut lies where their normal curves cross. Pruning is as in CART.',
  formula: [
    tex`j^* = \operatorname*{arg\,min}_j \; p_j`,
    tex`\frac{\pi_A}{s_A} \, \varphi\left(\frac{c - \bar x_A}{s_A}\right) = \frac{\pi_B}{s_B} \, \varphi\left(\frac{c - \bar x_B}{s_B}\right)`,
  ],
  where: tex`$p_j$ is the p-value of a number’s F test or a category’s chi-square test; where none is significant, Levene’s test of spreads may decide. The groups have shares $\pi$, means $\bar x$ and deviations $s$; $\varphi$ is the normal density, and $c$ the cut.`,
  use: 'Where it matters which inputs the tree picks, and they differ widely in their numbers of values.',
  avoid: 'For a numeric target, or with very skewed inputs, where the cuts fall poorly.',
  read: 'Follow the conditions from the root to a leaf, which holds the prediction. A cut need not lie halfway between two values in the data.',
  sources: ['Loh and Shih (1997). Split selection methods for classification trees.'],
};

/** Loh and Shih (1997), with univariate splits. Gaps, pruning and importance are as in CART. */
export const quest = defineLearner({
  guide,
  options,
  targets: ['category'],
  space: binarySpace,
  takesGaps: true,
  takesClassWeights: true,
  oneWorker: ({ folds }) => folds === 0,
  cost: (size, chosen) => 2 * binaryCost(size, chosen),
  fit: defineBinaryFit<z.output<typeof options>>('quest', unbiasedSearch, 'pValue'),
  predict: predictTree,
  additive: async (tree, _, players) => additiveTree(tree, players),
  rules: ruleTreeOf,
});
