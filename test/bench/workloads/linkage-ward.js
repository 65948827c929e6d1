import { blobTable, plainClustering } from '../tables.js';

export default {
  title: 'Ward linkage, 10,000 x 16',
  target: 2,
  table: blobTable(10_000, 16, 12),
  analysis: plainClustering({ kind: 'hierarchical', linkage: 'ward', k: 12 }),
  quality: { name: 'sum of heights', of: (result) => result.heights.reduce((a, b) => a + b) },
  peer: { name: 'fastcluster', script: 'linkage.py' },
};
