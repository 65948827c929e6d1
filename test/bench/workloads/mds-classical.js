import { factorTable } from '../tables.js';

export default {
  title: 'Classical MDS, 3,000 points, Manhattan',
  target: 10,
  table: factorTable(3000),
  analysis: { kind: 'mds', method: 'classical', distance: 'manhattan', standardize: false, stressByDimension: false },
  quality: { name: 'Sum of eigenvalues', of: ({ eigenvalues }) => eigenvalues[0] + eigenvalues[1] },
  peer: { name: 'scikit-learn', script: 'mds_classical.py' },
};
