import * as z from 'zod';
import { tex, type Guide } from '../core/guide';
import { baggedLearner } from './trees/bagged';
import { bagOptions, bagTreesOption } from './trees/options';

const options = z
  .strictObject({ kind: z.literal('bagging'), trees: bagTreesOption, ...bagOptions })
  .meta({ title: 'Bagging', description: 'The mean of many trees, each grown on a random sample of the rows.' });

const guide: Guide = {
  does: 'It grows many deep trees, each on rows drawn with replacement, and averages them. Much of one tree’s noise cancels out.',
  formula: [tex`\hat f(x) = \frac{1}{B} \sum_{b=1}^{B} T_b(x)`],
  where: '$T_b(x)$ is the mean, or by default the class shares, in the leaf of tree $b$ that the row reaches.',
  use: 'To steady a single tree, where only a few of the inputs matter.',
  avoid:
    'Where you need rules to read, or predictions beyond the training range. A random forest is usually as good and quicker.',
  read: 'The out-of-bag score tests each row on the trees that never drew it. Once its curve is level, more trees add nothing.',
  sources: ['Breiman (1996). Bagging predictors.'],
};

/** Breiman's (1996) bagged trees. */
export const bagging = baggedLearner(
  { options, guide, space: () => ({ maxDepth: [3, 5, 8, 12, null], minLeaf: [1, 3, 10, 30] }) },
  ({ inputs }) => inputs,
);
