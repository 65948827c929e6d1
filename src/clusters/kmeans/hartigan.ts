import type { Running } from '../../core/work';
import { sizesOf } from '../../numeric/groups';
import { kernelSpace } from '../../numeric/kernels';
import { padded } from '../../numeric/tiles';
import { fillRows, type Points } from '../distances';
import { scatterOf } from '../partition';

const MOST_PASSES = 30;

/**
 * Hartigan's method, in place: a row changes cluster whenever that lowers the sum of squares, allowing for how both
 * means shift. It escapes many of the partitions at which Lloyd's algorithm stops. Each run returns the sum of squares.
 */
export function hartiganRefiner(points: Points, k: number) {
  const width = points.coordinates.length;
  const lanes = padded(k);
  const { kernels, arrays } = kernelSpace(points.count * width, width * lanes, lanes);
  const [rows, centres, squared] = arrays;
  fillRows(rows, points);

  function shift(i: number, c: number, by: number, size: number) {
    for (let j = 0, at = c; j < width; j++, at += lanes)
      centres[at] += (by * (rows[i * width + j] - centres[at])) / size;
  }

  /** True if the row moves. */
  function transfer(i: number, labels: Int32Array, sizes: Int32Array): boolean {
    const own = labels[i];
    if (sizes[own] === 1) return false;
    kernels.squaredDistances(rows.byteOffset + 8 * i * width, centres.byteOffset, width, lanes, squared.byteOffset);
    let least = ((squared[own] * sizes[own]) / (sizes[own] - 1)) * (1 - 1e-12);
    for (let c = 0; c < k; c++) {
      const cost = c === own ? Infinity : (squared[c] * sizes[c]) / (sizes[c] + 1);
      if (cost >= least) continue;
      least = cost;
      labels[i] = c;
    }
    if (labels[i] === own) return false;
    shift(i, own, -1, --sizes[own]);
    shift(i, labels[i], 1, ++sizes[labels[i]]);
    return true;
  }

  return function* (labels: Int32Array): Running<number> {
    const { centres: means, totalWithin } = yield* scatterOf(points, labels, k);
    means.coordinates.forEach((values, j) => centres.set(values, j * lanes));
    const sizes = sizesOf(labels, k);
    let moves = 0;
    for (let pass = 0, before = -1; moves > before && pass < MOST_PASSES; pass++) {
      before = moves;
      for (let i = 0; i < labels.length; i++) moves += Number(transfer(i, labels, sizes));
      yield;
    }
    return moves ? (yield* scatterOf(points, labels, k)).totalWithin : totalWithin;
  };
}
