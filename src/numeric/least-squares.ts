import type { Running } from '../core/work';
import { blocksOf } from './indices';
import { PANEL, panelSolver } from './substitute';
import type { Triangle } from './qr';
import type { PackedTriangle } from './substitute';
import { sumOfSquares } from './vectors';

/** A column is aliased when less than this share of its norm remains after the earlier ones. R's 1e-7 is too coarse. */
const ALIASED = 1e-11;

export interface Solution {
  /** The columns that were not aliased, in the order given. The arrays below run over these. */
  kept: number[];
  coefficients: Float64Array;
  /** The square of each is the sum of squares that its column explains after the earlier ones. */
  effects: Float64Array;
  residualSquares: number;
  /** The R of the kept columns. */
  factor: PackedTriangle;
  /** Each column that was not kept, as the reflections before it left it. */
  aliased: Float64Array[];
}

/** R x, for as much of R as x is long. */
export function multiply(factor: PackedTriangle, x: Float64Array): Float64Array {
  const product = new Float64Array(x.length);
  for (let j = 0; j < x.length; j++) {
    const column = factor[j];
    if (x[j] !== 0) for (let i = 0; i <= j; i++) product[i] += column[i] * x[j];
  }
  return product;
}

/** Solves R x = b in place, for the first `count` entries. */
export function backSubstitute(factor: PackedTriangle, b: Float64Array, count = b.length): Float64Array {
  for (let j = count - 1; j >= 0; j--) {
    const column = factor[j];
    const x = (b[j] /= column[j]);
    for (let i = 0; i < j; i++) b[i] -= x * column[i];
  }
  return b;
}

/**
 * Regresses the triangle's last column on the given others. It never sees the rows, so a search over subsets costs
 * nothing more for a longer table. `rowCount` caps the rank.
 */
export function* solveLeastSquares(
  { size, entries }: Triangle,
  columns: readonly number[],
  rowCount: number,
): Running<Solution> {
  const store = new Float64Array(size * (columns.length + 1));
  const working = [...columns, size - 1].map((j, place) => {
    const column = store.subarray(place * size, (place + 1) * size);
    for (let i = 0; i <= j; i++) column[i] = entries[i * size + j];
    return column;
  });
  const response = working[columns.length];
  const kept: number[] = [];
  const factor: Float64Array[] = [];
  const aliased: Float64Array[] = [];
  // Rows from `depth` on are still zero in every column met so far, so reflections stop there.
  let depth = 0;
  for (const [place, index] of columns.entries()) {
    const column = working[place];
    const rank = kept.length;
    depth = Math.max(depth, index + 1);
    const rest = sumOfSquares(column, rank, depth);
    if (rank >= rowCount || Math.sqrt(rest) <= ALIASED * Math.sqrt(sumOfSquares(column, 0, depth))) {
      aliased.push(column.subarray(0, rank));
      continue;
    }
    if (depth > rank + 1) {
      const reflected = column[rank] > 0 ? -Math.sqrt(rest) : Math.sqrt(rest);
      column[rank] -= reflected;
      const scale = 1 / (reflected * column[rank]);
      for (let later = place + 1; later < working.length; later++) {
        const other = working[later];
        let product = 0;
        for (let i = rank; i < depth; i++) product += column[i] * other[i];
        product *= scale;
        for (let i = rank; i < depth; i++) other[i] += product * column[i];
      }
      column[rank] = reflected;
      yield;
    }
    kept.push(index);
    factor.push(column.subarray(0, rank + 1));
  }
  const effects = response.slice(0, kept.length);
  const residualSquares = kept.length < rowCount ? sumOfSquares(response, kept.length, size) : 0;
  return { kept, coefficients: backSubstitute(factor, effects.slice()), effects, residualSquares, factor, aliased };
}

/** The diagonal of (X'X)⁻¹ over the kept columns: each coefficient's variance for a unit residual variance. */
export function* unscaledVariances(factor: PackedTriangle): Running<Float64Array> {
  const size = factor.length;
  const variances = new Float64Array(size);
  const solvePanel = panelSolver(factor, size);
  const spare = Array.from({ length: Math.min(size, PANEL) }, () => new Float64Array(size));
  for (const [start, end] of blocksOf(size, PANEL)) {
    const inverseRows = spare.slice(0, end - start);
    inverseRows.forEach((row, at) => (row.fill(0)[start + at] = 1));
    solvePanel(inverseRows, start, size);
    inverseRows.forEach((row, at) => (variances[start + at] = sumOfSquares(row, start)));
    yield;
  }
  return variances;
}

/** Whether an aliased column would take the place of each kept one, if that were left out. */
export function* replaceable({ factor, aliased }: Solution, variances: Float64Array): Running<boolean[]> {
  const isReplaced = factor.map(() => false);
  for (const column of aliased) {
    const least = ALIASED * Math.sqrt(sumOfSquares(column));
    backSubstitute(factor, column.slice()).forEach((weight, place) => {
      isReplaced[place] ||= Math.abs(weight) > least * Math.sqrt(variances[place]);
    });
    yield;
  }
  return isReplaced;
}
