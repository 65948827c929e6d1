import { linearTable } from '../tables.js';

export default {
  title: 'Linear regression with inference, 500,000 x 30',
  target: 2,
  table: linearTable(),
  analysis: { kind: 'model', formula: 'y ~ .', learner: { kind: 'linear' } },
  quality: { name: 'RMSE', of: (result) => result.train.rmse },
  peer: { name: 'scikit-learn', script: 'linear.py' },
};
