import { modelOnSplit, storeTable } from '../tables.js';

export default {
  title: 'Forest, 1,200 trees of depth 5, 8,523 x 32',
  target: 3,
  table: storeTable,
  analysis: modelOnSplit({ kind: 'forest', trees: 1200, columnsPerSplit: 32, maxDepth: 5, minSplit: 100, minLeaf: 10 }),
  quality: { name: 'test RMSE', of: (result) => result.test.rmse },
  peer: { name: 'scikit-learn', script: 'forest.py' },
};
