import { friedmanTable, modelOnSplit } from '../tables.js';

export default {
  title: 'Gradient boosting, 300 trees of depth 6, 100,000 x 20',
  target: 1,
  table: friedmanTable,
  analysis: modelOnSplit({ kind: 'boosting', trees: 300, maxDepth: 6, minLeaf: 20, learningRate: 0.1 }),
  quality: { name: 'test RMSE', of: (result) => result.test.rmse },
  peer: { name: 'LightGBM', script: 'boosting.py' },
};
