import * as z from 'zod';
import { tex, type Guide } from '../core/guide';
import { countOption } from '../core/options';
import { baggedLearner } from './trees/bagged';
import { bagOptions, bagTreesOption } from './trees/options';

const options = z
  .strictObject({
    kind: z.literal('forest'),
    trees: bagTreesOption,
    columnsPerSplit: countOption(1).optional().meta({
      title: 'Columns per split',
      description: 'How many inputs are drawn for each split. By default a third, or the square root for classes.',
      placeholder: 'Automatic',
    }),
    ...bagOptions,
  })
  .meta({ title: 'Random forest', description: 'Bagging in which each split chooses among a few inputs at random.' });

const guide: Guide = {
  does: 'It averages many deep trees, each grown on rows drawn with replacement. Every split chooses among a few inputs drawn at random, so the trees differ and their errors cancel.',
  formula: [
    tex`\hat f(x) = \frac{1}{B} \sum_{b=1}^{B} T_b(x)`,
    tex`m = \lfloor p / 3 \rfloor \quad \text{or, for classes,} \quad m = \lfloor \sqrt{p} \rfloor`,
  ],
  where:
    '$T_b(x)$ is the mean, or the class shares, in the leaf of tree $b$ that the row reaches. By default each split draws $m$ of the $p$ inputs.',
  use: 'For good predictions with little tuning. It takes gaps, categories, curves and interactions as they come.',
  avoid: 'Where you need an equation, or must follow a trend beyond the training range.',
  read: 'The out-of-bag score tests each row on the trees that never drew it. Training scores are near perfect and say little. Importance by impurity favours inputs with many values; importance by permutation less so.',
  sources: ['Breiman (2001). Random forests.'],
};

/** Breiman's (2001) random forest. */
export const forest = baggedLearner(
  {
    options,
    guide,
    space: ({ inputs }) => ({
      columnsPerSplit: [
        ...new Set(
          [Math.sqrt(inputs), inputs / 3, (2 * inputs) / 3, inputs].map((part) => Math.max(1, Math.round(part))),
        ),
      ].sort((a, b) => a - b),
      maxDepth: [5, 8, 12, null],
      minLeaf: [1, 3, 10, 30],
    }),
  },
  ({ inputs, classes }, { columnsPerSplit }) => {
    const usual = Math.max(1, Math.floor(classes > 0 ? Math.sqrt(inputs) : inputs / 3));
    return Math.min(inputs, columnsPerSplit ?? usual);
  },
);
