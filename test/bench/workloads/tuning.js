import { storeTable, times } from '../tables.js';

const trees = times(12, (index) => 100 * (index + 1));
const tuned = (learner, grid) => ({ ...learner, tune: { grid, trials: 50, folds: 3 } });

const learners = {
  network: tuned(
    { kind: 'network' },
    {
      hidden: [[16], [32], [64], [32, 32], [64, 32], [64, 64]],
      activation: ['relu', 'tanh', 'sigmoid', 'hardSigmoid', 'linear', 'softmax', 'softplus', 'softsign'],
      l1: [0, 0.0001, 0.001],
      l2: [0, 0.001, 0.01],
      learningRate: [0.001, 0.003, 0.01],
      decay: [0, 0.0001],
      dropout: [0, 0.1, 0.3],
      optimizer: ['sgd', 'rmsprop', 'adagrad', 'adadelta', 'adam', 'adamax', 'nadam'],
      epochs: [50, 100, 250],
      batchSize: [25, 50, 100],
      initializer: [
        'uniform',
        'normal',
        'zero',
        'lecunUniform',
        'glorotNormal',
        'glorotUniform',
        'heNormal',
        'heUniform',
      ],
    },
  ),
  forest: tuned(
    { kind: 'forest' },
    {
      trees,
      maxDepth: [5, 10, 15, 20, 25, 30],
      minSplit: [2, 5, 10, 15, 100],
      minLeaf: [1, 2, 5, 10],
      columnsPerSplit: [32, 6],
    },
  ),
  adaboost: tuned(
    { kind: 'adaboost' },
    { trees, learningRate: [0.01, 0.05, 0.1, 0.3, 1], loss: ['linear', 'square', 'exponential'] },
  ),
};

export default {
  title: 'Tuning a network, a forest and AdaBoost, 50 random trials each, 8,523 x 32',
  isLong: true,
  table: storeTable,
  analysis: { kind: 'compare', formula: 'y ~ .', learners, validation: { kind: 'column', column: 'split' } },
  quality: { name: 'best test R²', of: (result) => result.learners[result.ranking[0]].test.r2 },
};
