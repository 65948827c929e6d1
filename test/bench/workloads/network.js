import { modelOnSplit, storeTable } from '../tables.js';

export default {
  title: 'Network 32-64-64-1, 50 epochs, batch 50, 8,523 x 32',
  target: 3,
  table: storeTable,
  analysis: modelOnSplit({
    kind: 'network',
    hidden: [64, 64],
    epochs: 50,
    batchSize: 50,
    learningRate: 0.001,
    l2: 0.003,
  }),
  quality: { name: 'test RMSE', of: (result) => result.test.rmse },
  peer: { name: 'scikit-learn', script: 'network.py' },
};
