import { linearTable } from '../tables.js';

const { rowsFrom, ...shape } = linearTable();

export default {
  title: 'Logistic regression, 500,000 x 30',
  target: 1.5,
  table: {
    ...shape,
    rowsFrom(chance) {
      const rowAt = rowsFrom(chance);
      return () => {
        const row = rowAt();
        return row.with(-1, Number(row.at(-1) > 0));
      };
    },
  },
  read: { types: { y: 'category' } },
  analysis: { kind: 'model', formula: 'y ~ .', learner: { kind: 'logistic' } },
  quality: { name: 'log loss', of: (result) => result.train.logLoss },
  peer: { name: 'scikit-learn', script: 'logistic.py' },
};
