import { kernelSpace } from '../kernels';
import { LEAF, type KdTree } from './kd-tree';

/** The points in a tile of the screening kernel. */
export const LANES = 16;
/** Covers whatever underflows in single precision. */
export const TINY = 1e-30;
/** Past this squared length, sums in single precision could overflow. */
const HUGE = 1e30;

/** Bounds the relative error of the kernel's sums. */
export const slackOf = (width: number) => (2 * (width + 8)) / (1 << 23);

/** A test in single precision of whether a leaf may hold a point near the query. It errs only towards "near". */
export function leafScreen({ width, column, start, points, cells }: KdTree) {
  const { kernels, arrays } = kernelSpace(Math.ceil(points.length / LANES) * (LANES / 2) * (width + 1), width, 1);
  const [tiles, aimed] = arrays.map(
    ({ buffer, byteOffset, length }) => new Float32Array(buffer, byteOffset, 2 * length),
  );
  const [tilesAt, aimedAt, passedAt] = arrays.map(({ byteOffset }) => byteOffset);
  const slack = slackOf(width);
  // Points are taken about the first, which loses fewer digits than a zero that may lie far from all.
  const firstSize = start[column.indexOf(LEAF) + 1];
  const origin = Float64Array.from({ length: width }, (_, j) => cells[j * firstSize]);
  for (let node = 0; node < column.length; node++) {
    const [first, size] = [start[node], start[node + 1] - start[node]];
    for (let place = first, cell = first * width; place < first + size; place++, cell++) {
      const at = (place - (place % LANES)) * (width + 1) + (place % LANES);
      let squares = 0;
      for (let j = 0; j < width; j++) {
        const value = cells[cell + j * size] - origin[j];
        tiles[at + (j + 1) * LANES] = value * value < HUGE ? value : 0;
        squares += value * value;
      }
      // Padding never passes, and a point too far out always does.
      tiles[at] = cells[cell] === Infinity ? Infinity : squares < HUGE ? squares * (1 - slack) : -Infinity;
    }
  }

  let querySquares = 0;
  return {
    aim(query: Float64Array): void {
      querySquares = 0;
      for (let j = 0; j < width; j++) {
        const value = query[j] - origin[j];
        aimed[j] = -2 * value;
        querySquares += value * value;
      }
    },
    /** False only if none of `count` places from `first` is within this squared distance. */
    mayReach(first: number, count: number, reach: number): boolean {
      if (!(querySquares + reach < HUGE)) return true;
      const limit = reach * (1 + slack) - querySquares * (1 - slack) + TINY;
      const end = Math.ceil((first + count) / LANES);
      return kernels.screenTiles(aimedAt, tilesAt, width, Math.floor(first / LANES), end, limit, passedAt) < end;
    },
  };
}
