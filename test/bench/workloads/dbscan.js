import { blobTable, plainClustering } from '../tables.js';

export default {
  title: 'DBSCAN, 200,000 x 3',
  target: 2,
  table: blobTable(200_000, 3, 12, 5),
  analysis: plainClustering({ kind: 'dbscan', eps: 0.3, minPoints: 10 }),
  quality: { name: 'noise rows', of: (result) => result.noise },
  peer: { name: 'R dbscan', script: 'dbscan.R' },
};
