import { friedmanTable, modelOnSplit, times } from '../tables.js';

const ROWS = 10_000;
const model = modelOnSplit({ kind: 'boosting', trees: 300, maxDepth: 6, minLeaf: 20, learningRate: 0.1, rowShare: 1 });
const meanSize = (rows) => rows.flatMap(Object.values).reduce((sum, value) => sum + Math.abs(value), 0) / rows.length;

export default {
  title: 'Shapley values of 10,000 rows, 300 trees of depth 6',
  target: 4,
  fitsNothing: true,
  table: friedmanTable,
  // Neither side's time has the fit, or the count of the training rows in each node.
  before: { ...model, explain: {} },
  analysis: { ...model, explain: { rows: times(ROWS, (row) => 100_001 + row) } },
  quality: {
    name: 'mean sum of sizes',
    of: (result) => meanSize(Object.values(result.explanation.contributions.rows)),
  },
  peer: { name: 'LightGBM’s pred_contrib', script: 'shapley.py' },
};
