import { factorTable } from '../tables.js';

export default {
  title: 'Non-metric MDS, 1,000 points',
  target: 5,
  table: factorTable(1000),
  analysis: { kind: 'mds', method: 'nonmetric', standardize: false, stressByDimension: false },
  quality: { name: 'Stress', of: (result) => result.stress },
  peer: { name: 'R isoMDS', script: 'mds_nonmetric.R' },
};
