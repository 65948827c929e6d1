import { startJob } from '../../src/engine/job';
import { sum } from '../support/lists';
import { makeColumn, makeTable } from '../support/tables';

export const rmse = (predicted, actual) =>
  Math.sqrt(sum(actual.map((y, row) => (y - predicted[row]) ** 2)) / actual.length);

export function frameOf(columns) {
  const table = makeTable(columns);
  return { rowCount: table.rowNumbers.length, inputs: table.columns, terms: [], intercept: true };
}

/** Fits an ensemble, of 30 trees unless the options say otherwise. */
export const fitterOf =
  (learner) =>
  async (columns, y, options = {}, { work = startJob(), reported = true, viewed = false, classWeights } = {}) => {
    const frame = frameOf(columns);
    const target = Array.isArray(y) ? makeColumn('y', y) : y;
    const chosen = learner.options.parse({ kind: learner.options.shape.kind.value, trees: 30, ...options });
    const fitted = await learner.fit({ ...frame, target, classWeights }, chosen, { work, reported, viewed });
    return { ...fitted, frame, predict: (rows = frame) => learner.predict(fitted.model, rows, startJob()) };
  };
