import type { Running } from '../core/work';
import { backSubstitute, type Factor } from './least-squares';

/** A pivot under this share of its diagonal entry is rounding noise, and is raised to it. */
const LEAST_PIVOT = 1e-13;

/** Solves R'x = b in place, for the first `count` entries. */
function forwardSubstitute(factor: Factor, b: Float64Array, count = b.length): Float64Array {
  for (let j = 0; j < count; j++) {
    const column = factor[j];
    let rest = b[j];
    for (let i = 0; i < j; i++) rest -= column[i] * b[i];
    b[j] = rest / column[j];
  }
  return b;
}

/**
 * The R with R'R equal to a symmetric matrix. `leastPivot` is the smallest share of a diagonal entry that the earlier
 * columns left over. Rounding errors grow by about its reciprocal.
 */
export function* cholesky(
  size: number,
  entryAt: (row: number, column: number) => number,
): Running<{ factor: Factor; leastPivot: number }> {
  const factor: Float64Array[] = [];
  const raised = new Map<number, number>();
  let leastPivot = 1;
  for (let j = 0; j < size; j++) {
    const column = new Float64Array(j + 1);
    for (let i = 0; i <= j; i++) column[i] = entryAt(j, i);
    forwardSubstitute(factor, column, j);
    let pivot = column[j];
    for (let i = 0; i < j; i++) pivot -= column[i] * column[i];
    leastPivot = Math.min(leastPivot, pivot / column[j] || 0);
    const floor = Math.max(LEAST_PIVOT * column[j], 1e-100);
    // Dividing by noise would swell it from column to column, so later ones get zero in such a row.
    if (!(pivot > floor)) raised.set(j, Math.sqrt(floor));
    column[j] = raised.has(j) ? Infinity : Math.sqrt(pivot);
    factor.push(column);
    if (j > 64) yield;
  }
  for (const [j, entry] of raised) factor[j][j] = entry;
  return { factor, leastPivot };
}

/** Solves R'R x = b in place. */
export const solveFactored = (factor: Factor, b: Float64Array) => backSubstitute(factor, forwardSubstitute(factor, b));
