import { chiSquareUpperTail, normalQuantile } from '../numeric/distributions';
import { mean } from '../numeric/summary';
import { dot, sumOfSquares } from '../numeric/vectors';

/** Autocorrelations from lag 1, with R's divisor, the count. Gaps add nothing, and a constant has zeros. */
export function acf(values: Float64Array, lags: number): Float64Array {
  const centre = mean(values);
  const centred = values.map((value) => value - centre || 0);
  const total = sumOfSquares(centred);
  return new Float64Array(lags).map((_, at) => dot(centred.subarray(at + 1), centred) / total || 0);
}

/** Levinson's step: raises the autoregression in the first `order` places by one, to end in `partial`. */
export function raiseOrder(ar: Float64Array, order: number, partial: number): void {
  for (let low = 0, high = order - 1; low <= high; low++, high--) {
    const lower = ar[low];
    const higher = ar[high];
    ar[low] = lower - partial * higher;
    ar[high] = higher - partial * lower;
  }
  ar[order] = partial;
}

/** Partial autocorrelations from lag 1, by the Durbin-Levinson recursion. */
export function pacf(values: Float64Array, lags: number): Float64Array {
  const correlations = acf(values, lags);
  const ar = new Float64Array(lags);
  let unexplained = 1;
  return correlations.map((correlation, order) => {
    let partial = correlation;
    for (let j = 0; j < order; j++) partial -= ar[j] * correlations[order - 1 - j];
    partial /= unexplained;
    unexplained *= 1 - partial * partial;
    raiseOrder(ar, order, partial);
    return partial;
  });
}

/** White noise has 95% of its autocorrelations within this of zero. */
export const whiteNoiseBand = (count: number) => normalQuantile(0.975) / Math.sqrt(count);

/** Tests whether a model's residuals are white noise. Gaps are left out, and `lags` must be fewer than the rest. */
export function ljungBox(residuals: Float64Array, lags: number, fittedTerms = 0) {
  const present = residuals.filter((value) => !Number.isNaN(value));
  const count = present.length;
  const weighted = acf(present, lags).reduce((sum, r, at) => sum + (r * r) / (count - at - 1), 0);
  const [statistic, df] = [count * (count + 2) * weighted, Math.max(1, lags - fittedTerms)];
  return { statistic, df, pValue: chiSquareUpperTail(statistic, df) };
}
