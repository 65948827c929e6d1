import * as z from 'zod';
import { defineLearner } from '../../learner';
import { binaryCost, defineBinaryFit } from '../binary/fit';
import { binaryOptions, binarySpace } from '../binary/options';
import { predictTree } from '../predict';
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

/** Loh and Shih (1997), with univariate splits. Gaps, pruning and importance are as in CART. */
export const quest = defineLearner({
  options,
  targets: ['category'],
  space: binarySpace,
  takesGaps: true,
  takesClassWeights: true,
  cost: (size, chosen) => 2 * binaryCost(size, chosen),
  fit: defineBinaryFit<z.output<typeof options>>('quest', unbiasedSearch, 'pValue'),
  predict: predictTree,
});
