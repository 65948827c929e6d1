import * as z from 'zod';
import { tex, type Guide } from '../core/guide';
import { choiceOption, seedOption } from '../core/options';
import { boostedLearner } from './trees/boost/boosted';
import { learningRateOption, shallowDepthOption, treesOption } from './trees/options';

const options = z
  .strictObject({
    kind: z.literal('adaboost'),
    trees: treesOption('Each tree attends most to the rows that those before it got wrong.'),
    maxDepth: shallowDepthOption(3),
    learningRate: learningRateOption(1, 2),
    loss: choiceOption(
      'Loss',
      { linear: 'Linear', square: 'Square', exponential: 'Exponential' },
      { description: 'How a row’s error, as a share of the largest, raises its weight.', target: 'number' },
    ).default('linear'),
    seed: seedOption,
  })
  .meta({ title: 'AdaBoost', description: 'Small trees in turn, each weighing the rows that are still wrong.' });

const guide: Guide = {
  does: 'It grows small trees in turn. After each, the rows that it got wrong weigh more. Classes are decided by a weighted vote (SAMME), and a number by a weighted median (AdaBoost.R2).',
  formula: [tex`\alpha = \nu \ln \frac{(1 - e)(K - 1)}{e}`, tex`w_i \leftarrow w_i \, \exp(\alpha \, \ell_i)`],
  where: tex`A row’s loss $\ell_i$ is 1 if its class is wrong, or for a number grows with its error from 0 to 1. $e$ is the mean loss under the weights $w_i$, $\alpha$ the tree’s vote, and $\nu$ the learning rate. $K$ counts the classes, and is 2 for a number.`,
  use: 'For classes with clean labels, and to see how weak models add up to a strong one.',
  avoid: 'With wrong labels or outliers, which it chases ever harder.',
  read: 'Watch the error by number of trees. The test error can go on falling after the training error reaches zero; if it rises, use fewer trees or a lower rate.',
  sources: [
    'Freund and Schapire (1997). A decision-theoretic generalization of on-line learning and an application to boosting.',
    'Zhu, Zou, Rosset and Hastie (2009). Multi-class AdaBoost.',
    'Drucker (1997). Improving regressors using boosting techniques.',
  ],
};

export const adaboost = boostedLearner(
  {
    options,
    guide,
    space: () => ({ trees: [25, 50, 100, 200, 400], maxDepth: [1, 2, 4, 6], learningRate: [0.01, 0.1, 1] }),
  },
  ({ classes }, { loss, trees, maxDepth, learningRate }) => ({
    ...(classes > 0 ? { method: { name: 'samme' }, error: 'wrong' } : { method: { name: 'r2', loss }, error: 'rmse' }),
    trees,
    maxDepth,
    learningRate,
  }),
);
