import { blobTable } from '../tables.js';

export default {
  title: 'UMAP, 10,000 x 30',
  target: 3,
  table: blobTable(10_000, 30, 12),
  analysis: { kind: 'umap', standardize: false },
  quality: { name: 'Trustworthiness', of: (result) => result.trustworthiness },
  peer: { name: 'umap-learn', script: 'embedding.py' },
};
