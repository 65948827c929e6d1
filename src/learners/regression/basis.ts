import { tooLargeToSquare } from '../../core/problem';
import { defineTask, type Work } from '../../core/work';
import { kernelSpace } from '../../numeric/kernels';
import type { PackedTriangle } from '../../numeric/substitute';
import { padded } from '../../numeric/tiles';
import { fillColumn, type DesignColumn } from '../../table/design';
import type { Frame } from '../../table/frame';
import { overBlocks } from './blocks';
import { shiftsFor } from './reduce';

/** Columns Z that span the design X = ZR and are better to compute with. */
export interface Basis {
  design: DesignColumn[];
  factor: PackedTriangle;
}

/** Rows at a time: a multiple of 4 that keeps a block in the processor's cache. */
export const HEIGHT = 104;

/** A kernel space whose `block` takes the basis `HEIGHT` rows at a time. */
export function basisSpace(frame: Frame, { design, factor }: Basis, ...lengths: number[]) {
  const width = design.length;
  const space = kernelSpace(padded(width) * HEIGHT, (width * (width + 1)) / 2, ...lengths);
  const [block, packed, ...arrays] = space.arrays;
  // The intercept's share is taken off as the values are read, which keeps the digits of 1e9 + 0.001.
  const shifts = factor.map((column, j) => (frame.intercept && j > 0 ? column[0] / factor[0][0] : 0));
  factor.forEach((column, j) => {
    const start = (j * (j + 1)) / 2;
    packed.set(column, start);
    if (shifts[j] !== 0) packed[start] = 0;
  });
  function load(start: number, end: number) {
    if (end - start < HEIGHT) block.fill(0);
    for (let j = 0; j < width; j++) fillColumn(frame, design[j], start, end, block, j * HEIGHT, shifts[j]);
    space.kernels.divideByTriangle(block.byteOffset, packed.byteOffset, width, HEIGHT);
  }
  return { kernels: space.kernels, block, arrays, load };
}

function addPowers(sums: Float64Array, at: number, values: Float64Array, count: number): void {
  let [sum, squares] = [0, 0];
  for (let i = 0; i < count; i++) {
    sum += values[i];
    squares += values[i] * values[i];
  }
  sums[at] += sum;
  sums[at + 1] += squares;
}

const sumPowers = defineTask(
  'regression.powers',
  function* ({ frame }: { frame: Frame }, { design, shifts }: { design: DesignColumn[]; shifts: number[] }) {
    const sums = new Float64Array(2 * design.length);
    const values = new Float64Array(frame.rowCount);
    for (const [j, column] of design.entries()) {
      fillColumn(frame, column, 0, frame.rowCount, values, 0, shifts[j]);
      addPowers(sums, 2 * j, values, frame.rowCount);
      yield;
    }
    return sums;
  },
);

/** A design column's mean, and its root mean square about that. Without an intercept both are taken about zero. */
export interface ColumnScale {
  centre: number;
  scale: number;
}

export async function columnScalesOf(frame: Frame, design: DesignColumn[], work: Work): Promise<ColumnScale[]> {
  const shifts = shiftsFor(frame, design);
  const batch = { shared: { design, shifts }, cost: 2 * frame.rowCount * design.length };
  const means = new Float64Array(2 * design.length);
  for await (const sums of overBlocks(work, sumPowers, frame, () => ({}), batch)) {
    sums.forEach((sum, at) => (means[at] += sum / frame.rowCount));
  }
  return shifts.map((shift, j) => {
    if (frame.intercept && j === 0) return { centre: 0, scale: 1 };
    if (!Number.isFinite(means[2 * j + 1])) throw tooLargeToSquare(design[j].name);
    const offset = frame.intercept ? means[2 * j] : 0;
    return { centre: shift + offset, scale: Math.sqrt(Math.max(0, means[2 * j + 1] - offset * offset)) };
  });
}

/** False for a column whose spread is lost in the rounding of its values. */
export const varies = ({ centre, scale }: ColumnScale) => !(scale <= 1e-11 * Math.abs(centre));

/** The basis of standardized columns. */
export function standardized(design: DesignColumn[], spreads: readonly ColumnScale[]): Basis {
  const factor = spreads.map(({ centre, scale }, j) => {
    const column = new Float64Array(j + 1);
    column[0] = centre;
    column[j] = scale;
    return column;
  });
  return { design, factor };
}
