import { friedmanTable, modelOnSplit } from '../tables.js';

export default {
  title: 'Forest, 100 deep trees, 100,000 x 20',
  target: 5,
  table: friedmanTable,
  analysis: modelOnSplit({ kind: 'forest', trees: 100, columnsPerSplit: 6, minSplit: 2, minLeaf: 1 }),
  quality: { name: 'test RMSE', of: (result) => result.test.rmse },
  peer: { name: 'scikit-learn', script: 'forest.py' },
};
