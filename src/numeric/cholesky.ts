import type { Running } from '../core/work';
import { blocksOf } from './indices';
import { backSubstitute } from './least-squares';
import { forwardSubstitute, PANEL, panelSolver } from './substitute';
import type { PackedTriangle } from './substitute';

/** A pivot under this share of its diagonal entry is rounding noise, and is raised to it. */
const LEAST_PIVOT = 1e-13;

/**
 * The R with R'R equal to a symmetric matrix. `leastPivot` is the smallest share of a diagonal entry that the earlier
 * columns left over. Rounding errors grow by about its reciprocal.
 */
export function* cholesky(
  size: number,
  entryAt: (row: number, column: number) => number,
): Running<{ factor: PackedTriangle; leastPivot: number }> {
  const factor: Float64Array[] = [];
  const raised = new Map<number, number>();
  let leastPivot = 1;
  const solvePanel = panelSolver(factor, size);
  for (const [start, end] of blocksOf(size, PANEL)) {
    const columns: Float64Array[] = [];
    for (let j = start; j < end; j++) {
      const column = new Float64Array(j + 1);
      for (let i = 0; i <= j; i++) column[i] = entryAt(j, i);
      columns.push(column);
    }
    solvePanel(columns, 0, start);
    for (const column of columns) {
      const j = factor.length;
      forwardSubstitute(factor, column, start, j);
      let pivot = column[j];
      for (let i = 0; i < j; i++) pivot -= column[i] * column[i];
      leastPivot = Math.min(leastPivot, pivot / column[j] || 0);
      const floor = Math.max(LEAST_PIVOT * column[j], 1e-100);
      // Dividing by noise would swell it from column to column, so later ones get zero in such a row.
      if (!(pivot > floor)) raised.set(j, Math.sqrt(floor));
      column[j] = raised.has(j) ? Infinity : Math.sqrt(pivot);
      factor.push(column);
    }
    if (start > 64) yield;
  }
  for (const [j, entry] of raised) factor[j][j] = entry;
  return { factor, leastPivot };
}

/** Solves R'R x = b in place. */
export const solveFactored = (factor: PackedTriangle, b: Float64Array) =>
  backSubstitute(factor, forwardSubstitute(factor, b));

/** The factor once a row and its column have left the matrix, by Givens rotations. It uses the given one up. */
export function factorWithout(factor: PackedTriangle, place: number): PackedTriangle {
  const [cosines, sines] = [new Float64Array(factor.length), new Float64Array(factor.length)];
  return factor.toSpliced(place, 1).map((column, j) => {
    if (j < place) return column;
    for (let i = place; i < j; i++) {
      const upper = column[i];
      column[i] = cosines[i] * upper + sines[i] * column[i + 1];
      column[i + 1] = cosines[i] * column[i + 1] - sines[i] * upper;
    }
    const length = Math.sqrt(column[j] * column[j] + column[j + 1] * column[j + 1]);
    cosines[j] = column[j] / length;
    sines[j] = column[j + 1] / length;
    column[j] = length;
    return column.subarray(0, j + 1);
  });
}
