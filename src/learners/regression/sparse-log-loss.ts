import { defineTask, runOne, type Work } from '../../core/work';
import { indicesWhere, takeNumbers } from '../../numeric/indices';
import { kernelSpace } from '../../numeric/kernels';
import { addMultiple, dot } from '../../numeric/vectors';
import { fillColumn, type DesignColumn } from '../../table/design';
import type { Frame } from '../../table/frame';
import { HEIGHT, type ColumnScale } from './basis';
import type { ClassCoding } from './classes';
import type { Objective } from './newton';
import { RowLosses } from './row-losses';

// The log loss where most cells are 0, as among words and dummies. A row then costs the square of its own cells.

/** With a larger share of the cells filled, the dense kernels are quicker. */
const MOST_FILLED = 0.1;

/** A standardized column is these cells, less `offset` in every row. Centring it at once would fill them all. */
export interface SparseColumn {
  rows: Int32Array;
  values: Float64Array;
  offset: number;
}

/** The standardized columns, if they are sparse enough to gain by it. */
export async function sparseColumnsOf(
  frame: Frame,
  design: readonly DesignColumn[],
  spreads: readonly ColumnScale[],
  work: Work,
): Promise<SparseColumn[] | undefined> {
  const { rowCount } = frame;
  const cells = new Float64Array(rowCount);
  const columns: SparseColumn[] = [];
  let room = MOST_FILLED * rowCount * design.length;
  for (const [j, { centre, scale }] of spreads.entries()) {
    await work.pause();
    // A column that lies far from 0 is mostly filled anyway, and would lose its digits if it were centred later.
    const shift = Math.abs(centre) > scale ? centre : 0;
    fillColumn(frame, design[j], 0, rowCount, cells, 0, shift);
    const rows = indicesWhere(rowCount, (row) => cells[row] !== 0);
    if ((room -= rows.length) < 0) return undefined;
    columns.push({ rows, values: takeNumbers(cells, rows).map((x) => x / scale), offset: (centre - shift) / scale });
  }
  return columns;
}

/** Compressed sparse rows: each row's cells run from its start to the next, by rising column. */
function byRow(columns: readonly SparseColumn[], rowCount: number) {
  const starts = new Int32Array(rowCount + 1);
  for (const { rows } of columns) for (const row of rows) starts[row + 1]++;
  for (let row = 0; row < rowCount; row++) starts[row + 1] += starts[row];
  const [places, values] = [new Int32Array(starts[rowCount]), new Float64Array(starts[rowCount])];
  const next = starts.slice();
  columns.forEach((column, j) =>
    column.rows.forEach((row, i) => {
      places[next[row]] = j;
      values[next[row]++] = column.values[i];
    }),
  );
  return { starts, places, values };
}

type SparseRows = ReturnType<typeof byRow>;

/** Adds each row's weight times the products of its cells to the top left of a matrix whose lines are `size` long. */
function addProducts({ starts, places, values }: SparseRows, weights: Float64Array, block: Float64Array, size: number) {
  for (let row = 0; row + 1 < starts.length; row++) {
    for (let i = starts[row], end = starts[row + 1]; i < end; i++) {
      const [line, weighted] = [places[i] * size, weights[row] * values[i]];
      for (let j = starts[row]; j < end; j++) block[line + places[j]] += weighted * values[j];
    }
  }
}

/** Turns derivatives by the coefficients of the cells into those of the centred columns. Each class's first is its intercept. */
function centre(derivatives: Float64Array, offsets: Float64Array): void {
  for (let start = 0; start < derivatives.length; start += offsets.length)
    addMultiple(derivatives.subarray(start, start + offsets.length), -derivatives[start], offsets);
}

/** Fills the blocks below the diagonal from those above it, and centres the columns on both sides. */
function complete(hessian: Float64Array, size: number, offsets: Float64Array): void {
  const width = offsets.length;
  const line = (i: number) => hessian.subarray(i * size, (i + 1) * size);
  for (let i = width; i < size; i++)
    for (let j = 0; j < i - (i % width); j++) hessian[i * size + j] = hessian[j * size + i];
  for (let i = 0; i < size; i++) centre(line(i), offsets);
  for (let i = 0; i < size; i++) addMultiple(line(i), -offsets[i % width], line(i - (i % width)));
}

interface Pass {
  cells: SparseRows;
  offsets: Float64Array;
  codes: Int32Array;
  classes: ClassCoding;
  point: Float64Array;
  curved: boolean;
}

const sparsePass = defineTask('logistic.sparse', function* ({ cells, offsets, codes, classes, point, curved }: Pass) {
  const { places, values } = cells;
  const [width, size, count] = [offsets.length, point.length, classes.modelled.length];
  const space = kernelSpace(...RowLosses.lengthsFor(classes));
  const [scores] = space.arrays;
  const losses = new RowLosses(classes, space);
  const shifts = classes.modelled.map((_, a) => dot(offsets, point.subarray(a * width, (a + 1) * width)));
  const [gradient, hessian] = [new Float64Array(size), new Float64Array(curved ? size * size : 0)];
  const perRow = new Float64Array(HEIGHT);
  let loss = 0;
  for (let first = 0; first < codes.length; first += HEIGHT) {
    const starts = cells.starts.subarray(first, first + HEIGHT + 1);
    scores.fill(0);
    for (let a = 0; a < count; a++) {
      for (let row = 0; row + 1 < starts.length; row++) {
        let score = -shifts[a];
        for (let i = starts[row]; i < starts[row + 1]; i++) score += values[i] * point[a * width + places[i]];
        scores[a * HEIGHT + row] = score;
      }
    }
    loss += losses.take(codes.subarray(first, first + HEIGHT));
    for (let a = 0; a < count; a++) {
      losses.fillGradient(perRow, a);
      for (let row = 0; row + 1 < starts.length; row++)
        for (let i = starts[row]; i < starts[row + 1]; i++) gradient[a * width + places[i]] += perRow[row] * values[i];
      for (let b = a; curved && b < count; b++) {
        losses.fillHessian(perRow, a, b);
        addProducts({ starts, places, values }, perRow, hessian.subarray((a * size + b) * width), size);
      }
    }
    yield first / codes.length;
  }
  centre(gradient, offsets);
  if (curved) complete(hessian, size, offsets);
  for (const sums of [gradient, hessian]) for (let i = 0; i < sums.length; i++) sums[i] /= codes.length;
  return { loss: loss / codes.length, gradient, hessian };
});

/** As `logLoss`. If any column has an offset, the first is the intercept's. */
export function sparseLogLoss(
  columns: readonly SparseColumn[],
  codes: Int32Array,
  classes: ClassCoding,
  curved: boolean,
): Objective {
  const cells = byRow(columns, codes.length);
  const offsets = Float64Array.from(columns, ({ offset }) => offset);
  const { length: filled } = cells.values;
  const count = classes.modelled.length;
  const cost = count * (50 * codes.length + 4 * filled + (curved ? (count * filled * filled) / codes.length : 0));
  return (point, work) => runOne(work, sparsePass, { cells, offsets, codes, classes, point, curved }, cost);
}
