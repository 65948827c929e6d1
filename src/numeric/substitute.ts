import { kernelSpace } from './kernels';

/** How many vectors the kernel solves at once. */
export const PANEL = 8;
/** A triangle up to this size is done with before the kernels' memory could be set up. */
const SMALL = 100;

/** Solves R'x = b in place for the entries from `start` to `end`, given those before. */
export function forwardSubstitute(factor: PackedTriangle, b: Float64Array, start = 0, end = b.length): Float64Array {
  for (let j = start; j < end; j++) {
    const column = factor[j];
    let rest = b[j];
    for (let i = 0; i < j; i++) rest -= column[i] * b[i];
    b[j] = rest / column[j];
  }
  return b;
}

/**
 * Gives `forwardSubstitute` for up to `PANEL` vectors whose entries before `start` are zero. The factor may still grow
 * to `size` columns.
 */
export function panelSolver(
  factor: PackedTriangle,
  size: number,
): (vectors: Float64Array[], start: number, end: number) => void {
  if (size <= SMALL) return (vectors, start, end) => vectors.forEach((b) => forwardSubstitute(factor, b, start, end));
  const { kernels, arrays } = kernelSpace((size * (size + 1)) / 2, size * PANEL);
  const [triangle, lanes] = arrays;
  let packed = 0;
  return (vectors, start, end) => {
    for (; packed < end; packed++) triangle.set(factor[packed], (packed * (packed + 1)) / 2);
    lanes.fill(0);
    vectors.forEach((b, lane) => {
      for (let i = start; i < end; i++) lanes[i * PANEL + lane] = b[i];
    });
    kernels.substituteEight(triangle.byteOffset, lanes.byteOffset, start, end);
    vectors.forEach((b, lane) => {
      for (let i = start; i < end; i++) b[i] = lanes[i * PANEL + lane];
    });
  };
}

/** An upper triangle R by columns, each as long as its place. */
export type PackedTriangle = readonly Float64Array[];
