import { pairIndex, type CondensedDistances } from '../clusters/distances';
import { takeNumbers } from '../numeric/indices';
import { kernelSpace } from '../numeric/kernels';
import { ascendingOrder } from '../numeric/sort';
import { padded } from '../numeric/tiles';
import type { Differentiable } from './lbfgs';
import { isotonicRegression } from './isotonic';

/** Distances closer than this share are tied: which is the greater would depend on rounding. */
const TIED = 1e-12;

/** Every pair of `count` points, and the lengths between them, in the kernels' memory. */
function pairDistancesOf({ count, between }: CondensedDistances, width: number) {
  const length = padded(between.length);
  const { kernels, arrays } = kernelSpace(length / 2, count * width, count * width, length, length);
  const [packed, points, forces, lengths, targets] = arrays;
  const pairs = new Int32Array(packed.buffer, packed.byteOffset, between.length);
  for (let i = 0, pair = 0; i < count; i++) for (let j = i + 1; j < count; j++) pairs[pair++] = i | (j << 16);
  const common = [pairs.byteOffset, pairs.length, points.byteOffset, width, lengths.byteOffset] as const;
  const squares = (values: Float64Array) => kernels.dot(values.byteOffset, values.byteOffset, 8 * length);
  return {
    pairs,
    lengths,
    targets,
    squares,
    measure(at: Float64Array) {
      points.set(at);
      kernels.pairLengths(...common);
    },
    /** The squared errors over `total`, which is the lengths' own sum of squares if `isOwn`. Uses `targets` up. */
    loss(total: number, isOwn: boolean) {
      kernels.addMultiple(targets.byteOffset, lengths.byteOffset, -1, 8 * length);
      const value = squares(targets) / total;
      forces.fill(0);
      kernels.addPairForces(...common, targets.byteOffset, isOwn ? value : 0, forces.byteOffset);
      for (let i = 0; i < forces.length; i++) forces[i] *= -2 / total;
      return { value, gradient: forces.slice() };
    },
  };
}

/** The square of a stress, for points that are `width` coordinates each, an even number, side by side. */
export interface Stress {
  loss: Differentiable;
  /** The lengths that the pairs would ideally have. */
  targetsAt(at: Float64Array): CondensedDistances;
}

export function metricStress(given: CondensedDistances, width: number): Stress {
  const mapped = pairDistancesOf(given, width);
  mapped.targets.set(given.between);
  const total = mapped.squares(mapped.targets);
  return {
    loss(at) {
      mapped.measure(at);
      mapped.targets.set(given.between);
      return mapped.loss(total, false);
    },
    targetsAt: () => given,
  };
}

/** The start and end of each run of ties in ascending values, one after another. */
function tiesIn(sorted: Float64Array): number[] {
  const bounds: number[] = [];
  for (let start = 0, end = 1; start < sorted.length; start = end++) {
    while (end < sorted.length && sorted[end] <= sorted[start] * (1 + TIED)) end++;
    if (end - start > 1) bounds.push(start, end);
  }
  return bounds;
}

/** Puts a range of the pairs in the order of their lengths. */
function sortRange(pairs: Int32Array, lengths: Float64Array, start: number, end: number): void {
  if (end - start > 200) {
    const [ownPairs, ownLengths] = [pairs.slice(start, end), lengths.slice(start, end)];
    const order = ascendingOrder(ownLengths);
    for (let k = 0; k < order.length; k++) pairs[start + k] = ownPairs[order[k]];
    return lengths.set(takeNumbers(ownLengths, order), start);
  }
  for (let k = start + 1; k < end; k++) {
    const pair = pairs[k];
    const length = lengths[k];
    let to = k;
    for (; to > start && lengths[to - 1] > length; to--) {
      pairs[to] = pairs[to - 1];
      lengths[to] = lengths[to - 1];
    }
    pairs[to] = pair;
    lengths[to] = length;
  }
}

/** Kruskal's stress-1, with his primary approach to ties: tied pairs may take any order. */
export function ordinalStress(given: CondensedDistances, width: number): Stress {
  const mapped = pairDistancesOf(given, width);
  const { pairs, lengths, targets } = mapped;
  const order = ascendingOrder(given.between);
  const ties = tiesIn(takeNumbers(given.between, order));
  for (let k = 0; k < order.length; k++) order[k] = pairs[order[k]];
  pairs.set(order);
  const fitMonotone = isotonicRegression(pairs.length);
  function fitTargets(at: Float64Array) {
    mapped.measure(at);
    for (let k = 0; k < ties.length; k += 2) sortRange(pairs, lengths, ties[k], ties[k + 1]);
    fitMonotone(lengths, targets);
  }
  return {
    loss(at) {
      fitTargets(at);
      return mapped.loss(mapped.squares(lengths), true);
    },
    targetsAt(at) {
      fitTargets(at);
      const between = new Float64Array(pairs.length);
      for (let k = 0; k < pairs.length; k++)
        between[pairIndex(given.count, pairs[k] & 0xffff, pairs[k] >>> 16)] = targets[k];
      return { count: given.count, between };
    },
  };
}
