import { blobTable, plainClustering } from '../tables.js';

export default {
  title: 'Gaussian mixture, 100,000 x 8, k = 5',
  target: 1.5,
  table: blobTable(100_000, 8, 5),
  analysis: plainClustering({ kind: 'mixture', k: 5, starts: 1, tolerance: 1e-3 }),
  quality: { name: 'mean log likelihood', of: (result) => result.logLikelihood / result.rows },
  peer: { name: 'scikit-learn', script: 'mixture.py' },
};
