import { backSubstitute } from '../numeric/least-squares';
import { addMultiple, dot, sumOfSquares } from '../numeric/vectors';

const ALIASED = 1e-8;

/**
 * Least squares by modified Gram-Schmidt, which for a few short columns costs less than a call to the blocked QR. It uses
 * the columns up, and leaves the residuals in `response`. A column that the earlier ones explain is left out.
 */
export function regress(columns: readonly Float64Array[], response: Float64Array) {
  const kept: number[] = [];
  const factor: Float64Array[] = [];
  const effects: number[] = [];
  for (const [index, column] of columns.entries()) {
    const entries = new Float64Array(kept.length + 1);
    for (let i = 0; i < kept.length; i++) {
      entries[i] = dot(columns[kept[i]], column);
      addMultiple(column, -entries[i], columns[kept[i]]);
    }
    const length = Math.sqrt(sumOfSquares(column));
    if (!(length > ALIASED * Math.sqrt(sumOfSquares(entries)))) continue;
    entries[kept.length] = length;
    for (let t = 0; t < column.length; t++) column[t] /= length;
    const effect = dot(column, response);
    addMultiple(response, -effect, column);
    kept.push(index);
    factor.push(entries);
    effects.push(effect);
  }
  return {
    kept,
    factor,
    /** The square of each is what its column explains after the earlier ones. */
    effects,
    /** The coefficients of the first `count` kept columns, were they alone. */
    coefficients: (count = kept.length) => backSubstitute(factor, Float64Array.from(effects.slice(0, count))),
  };
}

/** The least-squares line through evenly spaced values, the first at time 1. */
export function trendLine(values: Float64Array) {
  const columns = [values.map(() => 1), values.map((_, t) => t + 1)];
  const [intercept, slope = 0] = regress(columns, values.slice()).coefficients();
  return { intercept, slope };
}
