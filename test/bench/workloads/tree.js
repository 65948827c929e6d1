import { friedmanTable, modelOnSplit } from '../tables.js';

export default {
  title: 'One full regression tree, 100,000 x 20',
  target: 3,
  table: friedmanTable,
  // The peer finds no surrogates either.
  analysis: modelOnSplit({ kind: 'cart', cp: 0, minSplit: 2, minLeaf: 1, maxDepth: 1000, surrogates: 0 }),
  quality: { name: 'test RMSE', of: (result) => result.test.rmse },
  peer: { name: 'scikit-learn', script: 'tree.py' },
};
