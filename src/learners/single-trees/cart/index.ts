import * as z from 'zod';
import { tex, type Guide } from '../../../core/guide';
import { choiceOption } from '../../../core/options';
import { quotedList } from '../../../core/words';
import { defineLearner } from '../../learner';
import { additiveTree } from '../../shapley/single-tree';
import { binaryCost, defineBinaryFit } from '../binary/fit';
import { binaryOptions, binarySpace } from '../binary/options';
import { predictTree } from '../predict';
import { ruleTreeOf } from '../rules';
import { exhaustiveSearch } from './search';
import { MOST_LEVELS_SEARCHED } from './subsets';

const options = z
  .strictObject({
    kind: z.literal('cart'),
    criterion: choiceOption(
      'Split classes by',
      { gini: 'Gini', entropy: 'Entropy', twoing: 'Twoing' },
      { description: 'How a split of classes is scored.', target: 'category' },
    ).default('gini'),
    ...binaryOptions,
  })
  .meta({ title: 'CART tree', description: 'Splits the rows in two again and again, then prunes the weakest splits.' });

const fitBinary = defineBinaryFit<z.output<typeof options>>('cart', exhaustiveSearch);

const guide: Guide = {
  does: 'It splits the rows in two by the question that leaves the purest halves, and splits those in turn. It then prunes the splits that do not pay their way. A row with a gap follows a surrogate: another input that mimics the split.',
  formula: [
    tex`\text{gain} = n\,I - n_L I_L - n_R I_R`,
    tex`I = 1 - \sum_k p_k^2 \quad \text{or} \quad I = \frac{1}{n} \sum_i (y_i - \bar y)^2`,
    tex`\min_T \; \frac{R(T)}{R(\text{root})} + \mathit{cp} \cdot |T|`,
  ],
  where:
    'A node’s $n$ rows go left and right. Its impurity $I$ is by default Gini’s, of the class shares $p_k$, or a number’s variance. The tree $T$ has $|T|$ leaves and the training error $R$.',
  use: 'For rules that a person can follow, and to find thresholds and interactions.',
  avoid:
    'For the best predictions, or for smooth trends. A small change in the data can give another tree, and inputs with many values are favoured.',
  read: 'Follow the conditions from the root to a leaf, which holds the prediction. Keep the smallest tree whose cross-validated error is near the lowest.',
  sources: ['Breiman, Friedman, Olshen and Stone (1984). Classification and Regression Trees.'],
};

/** Breiman, Friedman, Olshen and Stone (1984), with the conventions of rpart's long introduction. */
export const cart = defineLearner({
  keywords: 'decision tree rpart',
  guide,
  options,
  targets: ['number', 'category'],
  space: binarySpace,
  takesGaps: true,
  takesClassWeights: true,
  oneWorker: ({ folds }) => folds === 0,
  cost: (size, chosen) => binaryCost(size, chosen),

  async fit(training, chosen, context) {
    const fitted = await fitBinary(training, chosen, context);
    const wide = training.inputs.filter(
      (input) => input.type === 'category' && input.levels.length > MOST_LEVELS_SEARCHED,
    );
    if (fitted.model.classCount > 2 && wide.length > 0) {
      fitted.notes.push(
        `Where a node has over ${MOST_LEVELS_SEARCHED} levels of ${quotedList(wide.map(({ name }) => name))}, ` +
          'not every subset was tried: the levels were cut in the order of each class’s share.',
      );
    }
    return fitted;
  },

  predict: predictTree,
  additive: async (tree, _, players) => additiveTree(tree, players),
  rules: ruleTreeOf,
});
