import { ascendingOrder, sortedPresent } from '../numeric/sort';
import { straightLine } from '../numeric/straight-line';
import { mean } from '../numeric/summary';

/** One row in this many may fall outside its interval. */
const ONE_MISS_IN = 20;
/** With fewer errors, even the largest would be passed too often. */
export const FEWEST_ERRORS = ONE_MISS_IN - 1;
/** The width follows the prediction only on this many rows and this much evidence, since the same rows set both. */
const ROWS_FOR_A_SLOPE = 100;
const SLOPE_P_VALUE = 0.001;
/** No row's expected error is below this share of the mean one. */
const LEAST_SPREAD = 0.2;

/** An interval's half-width is `intercept + slope * prediction`, and at least `least`. */
export interface Conformal {
  intercept: number;
  slope: number;
  least: number;
  /** The target is never negative, so no interval reaches further below zero than its prediction does. */
  stopsAtZero: boolean;
}

const halfWidthAt = ({ intercept, slope, least }: Omit<Conformal, 'stopsAtZero'>, predicted: number) =>
  Math.max(least, intercept + slope * predicted);

/** The size of error to expect at each prediction, in any unit. */
function expectedError(predicted: Float64Array, errors: Float64Array) {
  const line = errors.length >= ROWS_FOR_A_SLOPE ? straightLine(predicted, errors)?.statistics : undefined;
  return line && line.pValue < SLOPE_P_VALUE
    ? { intercept: line.intercept, slope: line.slope, least: LEAST_SPREAD * mean(errors) }
    : { intercept: 1, slope: 0, least: 0 };
}

/**
 * Normalized conformal prediction (Lei and others, 2018), from rows that the model did not learn from. Each absolute
 * error is divided by the one expected, and the ceiling of 0.95 (n + 1) gives the rank of the ratio that is used.
 */
export function fitConformal(actual: Float64Array, predicted: Float64Array, stopsAtZero: boolean) {
  const count = actual.length;
  if (count < FEWEST_ERRORS) return undefined;
  const errors = actual.map((value, row) => Math.abs(value - predicted[row]));
  const expected = expectedError(predicted, errors);
  const ratios = sortedPresent(errors.map((error, row) => error / halfWidthAt(expected, predicted[row])));
  const ratio = ratios[count - Math.floor((count + 1) / ONE_MISS_IN)];
  if (!Number.isFinite(ratio)) return undefined;
  const { intercept, slope, least } = expected;
  return { intercept: ratio * intercept, slope: ratio * slope, least: ratio * least, stopsAtZero } satisfies Conformal;
}

/** The lower and the upper end of each prediction's interval. */
export const conformalEnds = (conformal: Conformal, predicted: Float64Array) => [
  predicted.map((value) =>
    Math.max(value - halfWidthAt(conformal, value), conformal.stopsAtZero ? Math.min(0, value) : -Infinity),
  ),
  predicted.map((value) => value + halfWidthAt(conformal, value)),
];

/** The error that set the width lies on an end, give or take rounding. */
const ROUNDING = 1e-9;

/** How the intervals do on these rows: on all, and on up to `parts` of about equal size, by rising prediction. */
export function coverageOf(conformal: Conformal, actual: Float64Array, predicted: Float64Array, parts: number) {
  const [lower, upper] = conformalEnds(conformal, predicted);
  const widths = upper.map((end, row) => end - lower[row]);
  const isHeld = (row: number) =>
    Math.max(lower[row] - actual[row], actual[row] - upper[row]) <= ROUNDING * widths[row];
  const summarise = (rows: Int32Array) => ({
    from: predicted[rows[0]],
    to: predicted[rows.at(-1)!],
    rows: rows.length,
    coverage: rows.filter(isHeld).length / rows.length,
    meanWidth: mean(Float64Array.from(rows, (row) => widths[row])),
  });
  const order = ascendingOrder(predicted);
  const byPrediction = [];
  for (let part = 1, start = 0; start < order.length; part++) {
    let end = Math.ceil((part * order.length) / parts);
    if (end <= start) continue;
    // Equal predictions stay in one part.
    while (end < order.length && predicted[order[end]] === predicted[order[end - 1]]) end++;
    byPrediction.push(summarise(order.subarray(start, end)));
    start = end;
  }
  return { ...summarise(order), byPrediction };
}
