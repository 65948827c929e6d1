/**
 * The dual problem, for classes and numbers alike: the coefficients b that add up to 0, lie within their bounds, and
 * minimize b'Kb / 2 - targets'b + epsilon |b|. Two classes are the targets 1 and -1, with coefficients of that sign. A
 * row with both bounds at 0 is held out.
 */
export interface Dual {
  targets: Float64Array;
  lower: Float64Array;
  upper: Float64Array;
  epsilon: number;
}

/** The violation of the optimality (KKT) conditions at which the search ends, as in libsvm. */
export const TOLERANCE = 1e-3;

// With its residual added, each of these is the slope of the objective. At the optimum no rising slope exceeds a falling one.

export const risingOffset = ({ upper, epsilon }: Dual, row: number, coefficient: number) =>
  coefficient >= upper[row] ? -Infinity : coefficient < 0 ? epsilon : -epsilon;

export const fallingOffset = ({ lower, epsilon }: Dual, row: number, coefficient: number) =>
  coefficient <= lower[row] ? Infinity : coefficient > 0 ? -epsilon : epsilon;

/** The worst violation, and the bias: the mean slope of the rows on the margin, or the middle of the range left to it. */
export function optimalityOf(dual: Dual, coefficients: Float64Array, residuals: ArrayLike<number>) {
  let [top, bottom, sum, free] = [-Infinity, Infinity, 0, 0];
  for (let row = 0; row < coefficients.length; row++) {
    const coefficient = coefficients[row];
    const rising = residuals[row] + risingOffset(dual, row, coefficient);
    top = Math.max(top, rising);
    bottom = Math.min(bottom, residuals[row] + fallingOffset(dual, row, coefficient));
    if (coefficient === 0 || coefficient === dual.lower[row] || coefficient === dual.upper[row]) continue;
    sum += rising;
    free++;
  }
  const ends = [top, bottom].filter(Number.isFinite);
  return { violation: top - bottom, bias: free ? sum / free : ((ends[0] ?? 0) + (ends.at(-1) ?? 0)) / 2 };
}
