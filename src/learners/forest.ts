import * as z from 'zod';
import { baggedLearner } from './trees/bagged';
import { bagOptions, bagTreesOption, count } from './trees/options';

const options = z
  .strictObject({
    kind: z.literal('forest'),
    trees: bagTreesOption,
    columnsPerSplit: count(1).optional().meta({
      title: 'Columns per split',
      description: 'How many inputs are drawn for each split. By default a third, or the square root for classes.',
      placeholder: 'Automatic',
    }),
    ...bagOptions,
  })
  .meta({ title: 'Random forest', description: 'Bagging in which each split chooses among a few inputs at random.' });

/** Breiman's (2001) random forest. */
export const forest = baggedLearner(
  options,
  ({ inputs, classes }, { columnsPerSplit }) => {
    const usual = Math.max(1, Math.floor(classes > 0 ? Math.sqrt(inputs) : inputs / 3));
    return Math.min(inputs, columnsPerSplit ?? usual);
  },
  ({ inputs }) => ({
    columnsPerSplit: [
      ...new Set(
        [Math.sqrt(inputs), inputs / 3, (2 * inputs) / 3, inputs].map((part) => Math.max(1, Math.round(part))),
      ),
    ].sort((a, b) => a - b),
    maxDepth: [5, 8, 12, null],
    minLeaf: [1, 3, 10, 30],
  }),
);
