import { modelOnSplit, numbered, short, times } from '../tables.js';

/** Two classes that overlap along a curved boundary: 20,000 rows to train on and 5,000 to test. */
const table = {
  rows: 25_000,
  names: [...numbered(16), 'y', 'split'],
  rowsFrom:
    ({ normal }) =>
    (row) => {
      const x = times(16, normal);
      const score = x[0] * x[1] + Math.sin(2 * x[2]) + (x[3] ** 2 - 1) / 2 + x[4] + x[5] / 2 + normal();
      return [...x.map(short), score > 0 ? 'yes' : 'no', row < 20_000 ? 'train' : 'test'];
    },
};

export default {
  title: 'SVM, radial, two classes, 20,000 x 16',
  target: 4,
  table,
  analysis: modelOnSplit({ kind: 'svm', cost: 1 }),
  quality: { name: 'test error', of: (result) => 1 - result.test.accuracy },
  peer: { name: 'libsvm, through scikit-learn', script: 'svm.py' },
};
