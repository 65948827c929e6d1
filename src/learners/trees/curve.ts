import type { Snapshot } from '../../core/work';
import { LEAST_PROBABILITY } from '../../metrics/probabilities';
import { sequence } from '../../numeric/indices';
import { log } from '../../numeric/portable';
import { drawAscending, randomStream } from '../../numeric/random';
import type { Prediction } from '../prediction';
import type { Aggregation } from './combiner';

export type ErrorKind = 'rmse' | 'mae' | 'pinball' | 'deviance' | 'wrong' | 'logLoss';

/** The error on one set of rows after each of these numbers of trees. */
export interface ErrorCurve {
  rows: 'training' | 'outOfBag' | 'stopping' | 'test';
  /** How many rows were scored, if only a sample was. */
  sampled?: number;
  trees: number[];
  errors: number[];
}

/** An ensemble's view, and its snapshot while it grows. */
export interface ErrorByTrees extends Snapshot, ErrorMeasure {
  kind: 'error-by-trees';
  /** How many trees were asked for. */
  planned: number;
  curves: ErrorCurve[];
}

/** How an ensemble's error is measured. */
export interface ErrorMeasure {
  error: ErrorKind;
  /** The one that the pinball loss is least at. */
  quantile?: number;
  classWeights?: readonly number[];
}

function leadingClass(chances: Prediction, row: number): number {
  let lead = 0;
  for (let code = 1; code < chances.length; code++) if (chances[code][row] > chances[lead][row]) lead = code;
  return lead;
}

type RowError = (prediction: Prediction, row: number, actual: number, quantile: number) => number;

const ROW_ERRORS: Record<ErrorKind, RowError> = {
  rmse: (numbers, row, actual) => (numbers[0][row] - actual) * (numbers[0][row] - actual),
  mae: (numbers, row, actual) => Math.abs(numbers[0][row] - actual),
  pinball: (numbers, row, actual, quantile) =>
    (actual - numbers[0][row]) * (quantile - Number(actual < numbers[0][row])),
  deviance: (means, row, actual) => 2 * ((actual && actual * log(actual / means[0][row])) - actual + means[0][row]),
  wrong: (chances, row, actual) => Number(leadingClass(chances, row) !== actual),
  logLoss: (chances, row, actual) => -log(Math.max(LEAST_PROBABILITY, chances[actual][row])),
};

/** The error over the rows that have a prediction. `actual` holds numbers, or the codes of classes. */
export function errorOf(measure: ErrorMeasure, prediction: Prediction, actual: Float64Array): number {
  const { error, classWeights, quantile = 0.5 } = measure;
  const errorAt = ROW_ERRORS[error];
  let [sum, total] = [0, 0];
  for (let row = 0; row < actual.length; row++) {
    if (Number.isNaN(prediction[0][row])) continue;
    const weight = classWeights ? classWeights[actual[row]] : 1;
    sum += weight * errorAt(prediction, row, actual[row], quantile);
    total += weight;
  }
  return error === 'rmse' ? Math.sqrt(sum / total) : sum / total;
}

const MOST_ROWS = 10_000;
/** Predictions that may be held or read for one point of a curve. */
const MOST_CELLS = 2e6;

/** The ascending rows on which to draw a curve: all, or as many at random as keep it quick beside the fit. */
export function rowsForCurve(rowCount: number, rule: Aggregation, trees: number): Int32Array {
  const cellsPerRow = rule.kind === 'median' ? trees : 10 * rule.classCount;
  const most = Math.min(MOST_ROWS, Math.floor(MOST_CELLS / cellsPerRow));
  const rows = sequence(rowCount);
  return rowCount <= most ? rows : drawAscending(rows, randomStream(0), most);
}

export const emptyCurve = (rows: ErrorCurve['rows'], scored: number, all: number): ErrorCurve => ({
  rows,
  sampled: scored < all ? scored : undefined,
  trees: [],
  errors: [],
});

/** Adds a point if one is due. They thin out as the curve flattens, to about a hundred for 10,000 trees. */
export function extend({ trees, errors }: ErrorCurve, count: number, isLast: boolean, measure: () => number): void {
  const latest = trees.at(-1) ?? 0;
  if (count <= (isLast ? latest : latest + latest / 12)) return;
  const error = measure();
  if (!Number.isFinite(error)) return;
  trees.push(count);
  errors.push(error);
}

export const errorByTrees = (errorMeasure: ErrorMeasure, planned: number, curves: ErrorCurve[]): ErrorByTrees => ({
  kind: 'error-by-trees',
  ...errorMeasure,
  planned,
  curves,
});
