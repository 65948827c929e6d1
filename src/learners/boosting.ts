import * as z from 'zod';
import { tex, type Guide } from '../core/guide';
import { choiceOption, countOption, seedOption } from '../core/options';
import { stoppingOptions } from './early-stopping';
import { boostedLearner } from './trees/boost/boosted';
import { learningRateOption, shallowDepthOption, treesOption } from './trees/options';

const options = z
  .strictObject({
    kind: z.literal('boosting'),
    trees: treesOption('Each tree corrects those before it. Too many fit the noise.'),
    maxDepth: shallowDepthOption(4),
    learningRate: learningRateOption(0.1, 1),
    loss: choiceOption(
      'Loss',
      { squared: 'Squared error', absolute: 'Absolute error' },
      { description: 'Absolute error predicts medians, and shrugs off outliers.', target: 'number' },
    ).default('squared'),
    minLeaf: countOption(1).optional().meta({
      title: 'Fewest rows in a leaf',
      description: 'Larger leaves smooth over a noisy target. By default 10, or a twentieth of the rows if fewer.',
      placeholder: 'Automatic',
      advanced: true,
    }),
    rowShare: z.number().min(0.01).max(1).default(1).meta({
      title: 'Share of rows for each tree',
      description: 'Below 1, each tree learns from a fresh random sample, which often predicts better.',
      advanced: true,
    }),
    ...stoppingOptions('trees', 20),
    seed: seedOption,
  })
  .meta({ title: 'Gradient boosting', description: 'Small trees in turn, each fitted to the error that is left.' });

const ERRORS = { squared: 'rmse', absolute: 'mae', log: 'logLoss' } as const;

const guide: Guide = {
  does: 'It starts from a constant and adds small trees in turn. Each is fitted to the error that is left, and only a part of its correction is taken.',
  formula: [
    tex`r_i = -\frac{\partial L(y_i, F)}{\partial F} \quad \text{at } F = F_{m-1}(x_i)`,
    tex`F_m(x) = F_{m-1}(x) + \nu \, T_m(x)`,
  ],
  where: tex`The tree $T_m$ is fitted to the slopes $r_i$ of the loss $L$, which under squared error are the residuals. Each leaf then takes the step that suits the loss. $\nu$ is the learning rate. For classes, $F$ is in log odds.`,
  use: 'For the most accurate predictions on most tables, if you can tune it or stop it early.',
  avoid: 'On a few dozen rows, where you need an equation, or beyond the training range.',
  read: 'The training error keeps falling. The best number of trees is where the test error is lowest. A lower rate needs more trees, and often ends a little better.',
  sources: ['Friedman (2001). Greedy function approximation: a gradient boosting machine.'],
};

export const boosting = boostedLearner(
  {
    options,
    keywords: 'GBM XGBoost LightGBM',
    guide,
    space: () => ({
      trees: [50, 100, 200, 400],
      maxDepth: [2, 3, 4, 6],
      learningRate: [0.02, 0.05, 0.1],
      rowShare: [0.6, 1],
    }),
  },
  ({ rows, classes }, chosen) => {
    const { rowShare, earlyStopping, stoppingShare, patience } = chosen;
    const loss = classes > 0 ? 'log' : chosen.loss;
    const minLeaf = chosen.minLeaf ?? Math.min(10, Math.ceil(rows / 20));
    return {
      method: { name: 'gradient', loss, minLeaf, rowShare },
      error: ERRORS[loss],
      stopping: earlyStopping ? { share: stoppingShare, patience } : undefined,
    };
  },
);
