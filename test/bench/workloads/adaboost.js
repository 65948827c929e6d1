import { modelOnSplit, storeTable } from '../tables.js';

export default {
  title: 'AdaBoost.R2, 300 trees of depth 3, 8,523 x 32',
  target: 4,
  table: storeTable,
  // At a high rate both sides end long before their 300th tree.
  analysis: modelOnSplit({ kind: 'adaboost', trees: 300, maxDepth: 3, learningRate: 0.05, loss: 'linear' }),
  quality: { name: 'test RMSE', of: (result) => result.test.rmse },
  peer: { name: 'scikit-learn', script: 'adaboost.py' },
};
