import * as z from 'zod';
import { choiceOption } from '../../../core/options';
import { quotedList } from '../../../core/words';
import { defineLearner } from '../../learner';
import { binaryCost, defineBinaryFit } from '../binary/fit';
import { binaryOptions, binarySpace } from '../binary/options';
import { predictTree } from '../predict';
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

/** Breiman, Friedman, Olshen and Stone (1984), with the conventions of rpart's long introduction. */
export const cart = defineLearner({
  options,
  targets: ['number', 'category'],
  space: binarySpace,
  takesGaps: true,
  takesClassWeights: true,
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
});
