import { startJob } from '../../src/engine/job';
import { learnerFor, learnerOptions } from '../../src/learners/registry';
import { times } from '../support/lists';
import { makeColumn, makeTable } from '../support/tables';

export const FULL = { kind: 'cart', cp: 0, minSplit: 2, minLeaf: 1, maxDepth: 1000, folds: 0 };

export function frameOf(columns) {
  const { columns: inputs, rowNumbers } = makeTable(columns);
  return { rowCount: rowNumbers.length, inputs, terms: [], intercept: true, rowNumbers };
}

/** Fits `y` on the other columns, and gives the summary with the rest of the fit. */
export async function grow({ y, ...columns }, given, more = {}) {
  const learner = learnerFor(given);
  const options = learnerOptions.parse(given);
  const training = { ...frameOf(columns), target: makeColumn('y', y), ...more };
  const fitted = await learner.fit(training, options, { work: startJob(), reported: true, viewed: true });
  const predict = (frame = training) => learner.predict(fitted.model, frame, startJob());
  return { ...fitted, ...fitted.summary, options, predict };
}

/** Columns from counts by level and then class. */
export function fromCounts(counts) {
  const rows = Object.entries(counts).flatMap(([level, classes]) =>
    classes.flatMap((count, k) => times(count, () => [level, `k${k}`])),
  );
  return { x: rows.map(([level]) => level), y: rows.map(([, name]) => name) };
}
