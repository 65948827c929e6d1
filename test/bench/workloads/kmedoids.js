import { blobTable, plainClustering } from '../tables.js';

export default {
  title: 'k-medoids, 3,000 x 16, k = 8',
  target: 3,
  table: blobTable(3000, 16, 8),
  analysis: plainClustering({ kind: 'kmedoids', k: 8 }),
  quality: { name: 'mean distance', of: (result) => result.meanDistance },
  peer: { name: 'R pam, faster', script: 'kmedoids.R' },
};
