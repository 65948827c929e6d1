import type { Prediction } from '../learners/prediction';
import { placesIn, sequence } from '../numeric/indices';
import { mean } from '../numeric/summary';
import { sumOf } from '../numeric/vectors';
import { takeColumn } from '../table/column';
import type { Variable } from '../table/frame';
import { levelCounts } from '../table/levels';
import type { Predicted } from './fit';
import { classesOf, type Question } from './question';

/** Predictions beside the actual values. `rows` are places in the question's table. */
export interface Scored {
  rows: Int32Array;
  actual: Variable;
  prediction: Prediction;
  strays: Question['strays'];
  /** Each fold's range of entries, and its sum of 1 - the actual class's prior. */
  folds: { start: number; end: number; priorMiss: number }[];
}

/** One model's predictions for every row need no copy. */
function asTheyAre(
  { table, actual, strays }: Question,
  { rowNumbers, prediction, priors = [] }: Predicted,
): Scored | undefined {
  const count = rowNumbers.length;
  if (count !== table.rowNumbers.length || Number.isNaN(sumOf(prediction[0]))) return undefined;
  const sizes = actual.type === 'category' ? levelCounts(actual) : [];
  const priorMiss = sumOf(priors.map((prior, code) => sizes[code] * (1 - prior)));
  return { rows: sequence(count), actual, prediction, strays, folds: [{ start: 0, end: count, priorMiss }] };
}

/** Pools predictions, keeping the rows that have one and, if `isKept` is given, that it marks by their place. */
export function pooled(question: Question, parts: readonly Predicted[], isKept?: Uint8Array): Scored {
  const whole = parts.length === 1 && !isKept && asTheyAre(question, parts[0]);
  if (whole) return whole;
  const { table, actual, strays } = question;
  const capacity = parts.reduce((sum, part) => sum + part.rowNumbers.length, 0);
  const rows = new Int32Array(capacity);
  const prediction = Array.from({ length: classesOf(question).length || 1 }, () => new Float64Array(capacity));
  let count = 0;
  const folds = parts.map(({ rowNumbers, prediction: own, priors }) => {
    const start = count;
    const places = placesIn(table.rowNumbers, rowNumbers);
    let priorMiss = 0;
    for (let i = 0; i < places.length; i++) {
      const row = places[i];
      if (row < 0 || Number.isNaN(own[0][i]) || (isKept && !isKept[row])) continue;
      for (let k = 0; k < prediction.length; k++) prediction[k][count] = own[k][i];
      if (actual.type === 'category') priorMiss += 1 - priors![actual.codes[row]];
      rows[count++] = row;
    }
    return { start, end: count, priorMiss };
  });
  const kept = rows.subarray(0, count);
  return {
    rows: kept,
    actual: takeColumn(actual, kept),
    prediction: prediction.map((values) => values.subarray(0, count)),
    strays,
    folds,
  };
}

/**
 * What ranks the entries. A model without inputs ranks none, but each fold's shares are lowest where its test rows hold
 * most of a class, which pooling would score as worse than chance.
 */
export function rankedBy({ prediction, folds }: Pick<Scored, 'prediction' | 'folds'>, inputCount: number): Prediction {
  const isFlat = (values: Float64Array) =>
    folds.every(({ start, end }) => values.subarray(start, end).every((value) => value === values[start]));
  return inputCount === 0 && prediction.every(isFlat)
    ? prediction.map((values) => new Float64Array(values.length).fill(mean(values)))
    : prediction;
}
