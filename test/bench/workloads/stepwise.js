import { linearTable } from '../tables.js';

export default {
  title: 'Stepwise by AIC, both ways, 50,000 x 30',
  target: 100,
  table: linearTable(50_000),
  analysis: { kind: 'model', formula: 'y ~ .', learner: { kind: 'linear', select: { method: 'both', by: 'aic' } } },
  quality: { name: 'AIC', of: (result) => result.fit.aic },
  peer: { name: 'R step', script: 'stepwise.R' },
};
