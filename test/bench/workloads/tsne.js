import { blobTable } from '../tables.js';

export default {
  title: 't-SNE, 10,000 x 30',
  target: 8,
  table: blobTable(10_000, 30, 12),
  analysis: { kind: 'tsne', standardize: false },
  quality: { name: 'Trustworthiness', of: (result) => result.trustworthiness },
  peer: { name: 'openTSNE', script: 'embedding.py' },
};
