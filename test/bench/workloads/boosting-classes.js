import { modelOnSplit, numbered, short, times } from '../tables.js';

const [CLASSES, INPUTS] = [26, 16];

/** Each class is three clouds, and the clouds overlap: 16,000 rows to train on and 4,000 to test. */
const table = {
  rows: 20_000,
  names: [...numbered(INPUTS), 'y', 'split'],
  rowsFrom({ normal }) {
    const centres = times(3 * CLASSES, () => times(INPUTS, normal));
    return (row) => {
      const x = centres[row % centres.length].map((centre) => short(centre + normal()));
      return [...x, `class ${row % CLASSES}`, row < 16_000 ? 'train' : 'test'];
    };
  },
};

export default {
  title: 'Gradient boosting, 100 rounds of depth 4, 26 classes, 16,000 x 16',
  target: 2,
  table,
  analysis: modelOnSplit({ kind: 'boosting', trees: 100, maxDepth: 4, minLeaf: 20, learningRate: 0.1 }),
  quality: { name: 'test log loss', of: (result) => result.test.logLoss },
  peer: { name: 'LightGBM', script: 'boosting.py' },
};
