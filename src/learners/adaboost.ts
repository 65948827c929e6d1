import * as z from 'zod';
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

export const adaboost = boostedLearner(
  options,
  ({ classes }, { loss }) =>
    classes > 0 ? { method: { name: 'samme' }, error: 'wrong' } : { method: { name: 'r2', loss }, error: 'rmse' },
  () => ({ trees: [25, 50, 100, 200, 400], maxDepth: [1, 2, 4, 6], learningRate: [0.01, 0.1, 1] }),
);
