import { friedmanTable, modelOnSplit } from '../tables.js';

/** Every fifth row is a test row. */
const table = {
  ...friedmanTable,
  rows: 25_000,
  rowsFrom(chance) {
    const rowAt = friedmanTable.rowsFrom(chance);
    return (row) => rowAt(row).with(-1, row % 5 ? 'train' : 'test');
  },
};

export default {
  title: 'SVM, radial, a number, 20,000 x 20',
  target: 4,
  table,
  analysis: modelOnSplit({ kind: 'svm', cost: 1, epsilon: 0.1 }),
  quality: { name: 'test RMSE', of: (result) => result.test.rmse },
  peer: { name: 'libsvm, through scikit-learn', script: 'svm.py' },
};
