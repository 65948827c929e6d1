import * as z from 'zod';
import { choiceOption, seedOption } from '../core/options';
import { stoppingOptions } from './early-stopping';
import { boostedLearner } from './trees/boost/boosted';
import { count, learningRateOption, shallowDepthOption, treesOption } from './trees/options';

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
    minLeaf: count(1).optional().meta({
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

export const boosting = boostedLearner(
  options,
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
  () => ({ trees: [50, 100, 200, 400], maxDepth: [2, 3, 4, 6], learningRate: [0.02, 0.05, 0.1], rowShare: [0.6, 1] }),
);
