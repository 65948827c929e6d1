import { Problem } from '../core/problem';
import { quoted, quotedList } from '../core/words';
import { defineTask, runOne, type Work } from '../core/work';
import type { Prediction } from '../learners/learner';
import type { Scores } from '../metrics/catalog';
import { scoreClasses, type Decision } from '../metrics/classes';
import { scoreNumbers } from '../metrics/numbers';
import { takeColumn } from '../table/column';
import type { Variable } from '../table/frame';
import type { Predicted } from './evaluate';
import type { Question } from './question';

/** Predictions beside the actual values. `rows` are places in the question's table. */
export interface Scored {
  rows: Int32Array;
  actual: Variable;
  prediction: Prediction;
}

/** Pools predictions, keeping the rows that have one and, if `isKept` is given, that it marks by their place. */
export function pooled({ table, actual }: Question, parts: readonly Predicted[], isKept?: Uint8Array): Scored {
  const capacity = parts.reduce((sum, part) => sum + part.rowNumbers.length, 0);
  const rows = new Int32Array(capacity);
  const prediction = Array.from(
    { length: actual.type === 'category' ? actual.levels.length : 1 },
    () => new Float64Array(capacity),
  );
  let count = 0;
  for (const part of parts) {
    for (let i = 0, row = 0; i < part.rowNumbers.length; i++) {
      while (table.rowNumbers[row] < part.rowNumbers[i]) row++;
      if (table.rowNumbers[row] !== part.rowNumbers[i] || Number.isNaN(part.prediction[0][i]) || isKept?.[row] === 0)
        continue;
      for (let k = 0; k < prediction.length; k++) prediction[k][count] = part.prediction[k][i];
      rows[count++] = row;
    }
  }
  const kept = rows.subarray(0, count);
  return {
    rows: kept,
    actual: takeColumn(actual, kept),
    prediction: prediction.map((values) => values.subarray(0, count)),
  };
}

/** The last class is the positive one unless another is named. */
export function decisionFor(
  { actual }: Question,
  { positive, cutoff }: { positive?: string; cutoff: number },
): Decision {
  const classes = actual.type === 'category' ? actual.levels : [];
  if (positive !== undefined && classes.length && !classes.includes(positive)) {
    throw new Problem(
      `${quoted(actual.name)} has no class ${quoted(positive)}. Choose the positive class from ${quotedList(classes)}.`,
    );
  }
  return { classes, cutoff, positive: positive === undefined ? classes.length - 1 : classes.indexOf(positive) };
}

const scoreTask = defineTask(
  'validation.score',
  ({
    actual,
    prediction,
    decision,
    inputCount,
  }: Omit<Scored, 'rows'> & { decision: Decision; inputCount: number }): Scores =>
    actual.type === 'number'
      ? scoreNumbers(actual.values, prediction[0], inputCount)
      : scoreClasses(actual.codes, prediction, decision),
);

export function score(
  { rows, actual, prediction }: Scored,
  decision: Decision,
  inputCount: number,
  work: Work,
): Promise<Scores> {
  const cost = rows.length * (actual.type === 'number' ? 8 : 50 * prediction.length);
  return runOne(work, scoreTask, { actual, prediction, decision, inputCount }, cost);
}
