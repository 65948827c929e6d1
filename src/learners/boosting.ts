import { tex, type Guide } from '../core/guide';
import { boostedLearner } from './trees/boost/boosted';
import { boostingOptions } from './trees/boost/options';
import { approachOf } from './trees/boost/settings';

const guide: Guide = {
  does: 'It starts from a constant and adds small trees in turn. Each is fitted to the error that is left, and only a part of its correction is taken.',
  formula: [
    tex`r_i = -\frac{\partial L(y_i, F)}{\partial F} \quad \text{at } F = F_{m-1}(x_i)`,
    tex`F_m(x) = F_{m-1}(x) + \nu \, T_m(x)`,
  ],
  where: tex`The tree $T_m$ is fitted to the slopes $r_i$ of the loss $L$, which under squared error are the residuals. Each leaf then takes the step that suits the loss. $\nu$ is the learning rate. For classes, $F$ is in log odds.`,
  use: 'For the most accurate single model on most tables. It finds its own number of trees.',
  avoid: 'On a few dozen rows, where you need an equation, or beyond the training range.',
  read: 'The training error keeps falling. The best number of trees is where the test error is lowest. A lower rate needs more trees, and often ends a little better.',
  sources: [
    'Friedman (2001). Greedy function approximation: a gradient boosting machine.',
    'Chen and Guestrin (2016). XGBoost: a scalable tree boosting system.',
  ],
};

export const boosting = boostedLearner(
  {
    options: boostingOptions,
    keywords: 'GBM XGBoost LightGBM',
    guide,
    space: () => ({
      trees: [50, 100, 200, 400],
      maxDepth: [2, 3, 4, 6],
      learningRate: [0.02, 0.05, 0.1],
      columnShare: [0.4, 1],
    }),
  },
  approachOf,
);
