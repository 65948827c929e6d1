import { blobTable, plainClustering } from '../tables.js';

export default {
  title: 'k-means, 200,000 x 16, k = 12, 10 starts',
  target: 3,
  table: blobTable(200_000, 16, 12),
  analysis: plainClustering({ kind: 'kmeans', k: 12, starts: 10, tolerance: 1e-4 }),
  quality: { name: 'inertia', of: (result) => result.totalWithinSS },
  peer: { name: 'scikit-learn', script: 'kmeans.py' },
};
