import type { Running } from '../core/work';
import { kernelSpace } from './kernels';

/** The upper-triangular R of a tall matrix's QR decomposition, `size` square and stored by rows. */
export interface Triangle {
  size: number;
  entries: Float64Array;
}

/** Writes rows [start, end) of the matrix into `block`, column j from `j * stride` on. */
export type RowSource = (start: number, end: number, block: Float64Array, stride: number) => void;

/** Blocked Householder QR that never holds more of the matrix than fits in the processor's cache. */
export function* blockedQr(rowCount: number, size: number, source: RowSource): Running<Triangle> {
  const height = size > 512 ? 48 : 112;
  const { kernels, arrays } = kernelSpace(size * size, size * height);
  const [triangle, block] = arrays;
  for (let start = 0; start < rowCount; start += height) {
    if (start + height > rowCount) block.fill(0);
    source(start, Math.min(rowCount, start + height), block, height);
    kernels.absorbRows(triangle.byteOffset, block.byteOffset, size, height);
    yield start / rowCount;
  }
  return { size, entries: triangle.slice() };
}

/** The triangle of a matrix, from those of its blocks of rows. */
export function mergeTriangles(triangles: readonly Triangle[]): Running<Triangle> {
  const { size } = triangles[0];
  return blockedQr(triangles.length * size, size, (start, end, block, stride) => {
    for (let row = start; row < end; row++) {
      const { entries } = triangles[Math.floor(row / size)];
      for (let j = 0; j < size; j++) block[j * stride + row - start] = entries[(row % size) * size + j];
    }
  });
}

/** Column j, down to the diagonal. */
export function triangleColumn({ size, entries }: Triangle, j: number): Float64Array {
  const column = new Float64Array(j + 1);
  for (let i = 0; i <= j; i++) column[i] = entries[i * size + j];
  return column;
}

/** The triangle with these columns, each no longer than its place. */
export function triangleOf(columns: readonly Float64Array[]): Triangle {
  const size = columns.length;
  const entries = new Float64Array(size * size);
  columns.forEach((column, j) => column.forEach((entry, i) => (entries[i * size + j] = entry)));
  return { size, entries };
}

/** The triangle of some of the matrix's columns, in the order given. */
export function rearranged({ size, entries }: Triangle, columns: readonly number[]): Running<Triangle> {
  return blockedQr(size, columns.length, (start, end, block, stride) => {
    columns.forEach((j, place) => {
      for (let row = start; row < end; row++) block[place * stride + row - start] = entries[row * size + j];
    });
  });
}
