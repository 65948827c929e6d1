import { equal } from 'node:assert/strict';
import { modelOnSplit, storeTable } from '../tables.js';

export default {
  title: 'AdaBoost.R2, 300 trees of depth 3, 8,523 x 32',
  target: 4,
  table: storeTable,
  // At a higher rate both sides may end before their 300th tree, and not at the same one.
  analysis: modelOnSplit({ kind: 'adaboost', trees: 300, maxDepth: 3, learningRate: 0.02, loss: 'linear' }),
  quality: {
    name: 'test RMSE',
    of({ fit, test }) {
      equal(fit.trees, 300);
      return test.rmse;
    },
  },
  peer: { name: 'scikit-learn', script: 'adaboost.py' },
};
