import type { Running } from '../../core/work';
import { sizesOf } from '../../numeric/groups';
import { fillRows, type Points } from '../distances';
import { scatterOf } from '../partition';

const MOST_PASSES = 30;

/**
 * Hartigan's method, in place: a row changes cluster whenever that lowers the sum of squares, allowing for how both
 * means shift. It escapes many of the partitions at which Lloyd's algorithm stops. Returns the sum of squares.
 */
export function* transferRows(points: Points, labels: Int32Array, k: number): Running<number> {
  const width = points.coordinates.length;
  const rows = fillRows(new Float64Array(points.count * width), points);
  const centres = fillRows(new Float64Array(k * width), (yield* scatterOf(points, labels, k)).centres);
  const sizes = sizesOf(labels, k);
  const squared = (i: number, c: number) => {
    let sum = 0;
    for (let j = 0; j < width; j++) {
      const difference = rows[i * width + j] - centres[c * width + j];
      sum += difference * difference;
    }
    return sum;
  };
  const shift = (i: number, c: number, by: number) => {
    sizes[c] += by;
    for (let j = 0; j < width; j++)
      centres[c * width + j] += (by * (rows[i * width + j] - centres[c * width + j])) / sizes[c];
  };
  for (let pass = 0, moved = true; moved && pass < MOST_PASSES; pass++) {
    moved = false;
    for (let i = 0; i < labels.length; i++) {
      const own = labels[i];
      if (sizes[own] === 1) continue;
      let least = ((squared(i, own) * sizes[own]) / (sizes[own] - 1)) * (1 - 1e-12);
      for (let c = 0; c < k; c++) {
        const cost = c === own ? Infinity : (squared(i, c) * sizes[c]) / (sizes[c] + 1);
        if (cost >= least) continue;
        least = cost;
        labels[i] = c;
      }
      if (labels[i] === own) continue;
      shift(i, own, -1);
      shift(i, labels[i], 1);
      moved = true;
    }
    yield;
  }
  return (yield* scatterOf(points, labels, k)).totalWithin;
}
