import type { Running } from '../core/work';
import { dot, addMultiple } from '../numeric/vectors';

/** A standardized column with less spread than this left, after the earlier ones, adds nothing but rounding. */
const LEAST_SPREAD = 1e-7;

function divide(values: Float64Array, by: number): void {
  for (let i = 0; i < values.length; i++) values[i] /= by;
}

const covariance = (a: Float64Array, b: Float64Array) => dot(a, b) / (a.length - 1);

/**
 * Makes standardized columns uncorrelated, in place, by modified Gram-Schmidt. Each kept column's weights are its
 * slopes on the kept ones before it, and then the spread that was left.
 */
export function* learnWhitening(columns: Float64Array[]): Running<{ kept: number[]; weights: number[][] }> {
  const kept: number[] = [];
  const weights: number[][] = [];
  for (const [j, column] of columns.entries()) {
    const slopes = kept.map((earlier) => {
      const slope = covariance(column, columns[earlier]);
      addMultiple(column, -slope, columns[earlier]);
      return slope;
    });
    const spread = Math.sqrt(covariance(column, column));
    if (spread < LEAST_SPREAD) continue;
    divide(column, spread);
    kept.push(j);
    weights.push([...slopes, spread]);
    yield;
  }
  return { kept, weights };
}

/** The same change to other rows, in place. */
export function whiten(columns: Float64Array[], weights: number[][]): void {
  for (const [j, column] of columns.entries()) {
    for (let earlier = 0; earlier < j; earlier++) addMultiple(column, -weights[j][earlier], columns[earlier]);
    divide(column, weights[j][j]);
  }
}
