import type { Running } from '../../core/work';
import { blocksOf, sequence } from '../../numeric/indices';
import { LEAF, LEAF_POINTS, membersOf, buildKdTree, type KdTree } from '../../numeric/neighbours/kd-tree';
import { extent } from '../../numeric/summary';
import {
  gowerCapsOf,
  hasCoordinates,
  distancesFrom,
  takeItems,
  type Distances,
  type Points,
  type DistancesFrom,
} from '../distances';

/**
 * A spatial index: the items in the order of a k-d tree's leaves, so that near ones share a block. Everything here
 * counts places in that order.
 */
export interface SpatialBlocks {
  /** The item in each place. */
  items: Int32Array;
  /** Where each block starts, with the end last. */
  starts: Int32Array;
  distanceFrom: DistancesFrom;
  /** The places in the order from which an even sample is taken, if not their own. */
  sampling?: Int32Array;
  /** The other blocks that may hold an item within `radius` of one in this block. */
  around(block: number, radius: number): number[];
  /** False if no item of the block can be within `radius` of the place. */
  reaches(place: number, block: number, radius: number): boolean;
}

/** The tree's points without its padding, and each node's first block. A leaf of many copies makes several blocks. */
function leavesOf(tree: KdTree, count: number) {
  const items = new Int32Array(count);
  const starts = [0];
  const firstBlocks = tree.start.map((_, node) => {
    const first = starts.length - 1;
    if (tree.column[node] !== LEAF) return first;
    const members = membersOf(tree, node);
    items.set(members, starts[first]);
    for (const [, end] of blocksOf(members.length, LEAF_POINTS)) starts.push(starts[first] + end);
    return first;
  });
  return { items, starts: Int32Array.from(starts), firstBlocks };
}

function placesOf(items: Int32Array): Int32Array {
  const places = new Int32Array(items.length);
  items.forEach((item, place) => (places[item] = place));
  return places;
}

/** A gap may stand for any value. */
const sidesOf = (values: Float64Array) => (values.includes(NaN) ? [-Infinity, Infinity] : extent(values));

/** Bounding boxes rule pairs out, since no two items are nearer than their differences along the axes allow. */
function* boxedBlocks(points: Points): Running<SpatialBlocks> {
  const isGower = points.metric.kind === 'gower';
  // Gower's coordinates start at 0, so this puts the gaps on a side of their own.
  const filled = (values: Float64Array) =>
    isGower ? values.map((value) => (Number.isNaN(value) ? -1 : value)) : values;
  const tree = yield* buildKdTree(points.coordinates.map(filled), points.count);
  const { items, starts, firstBlocks } = leavesOf(tree, points.count);
  const sorted = takeItems(points, items);
  const { coordinates, metric } = sorted;
  const width = coordinates.length;
  const [lows, highs] = [0, 1].map(() => new Float64Array(starts.length * width));
  for (let block = 0; block < starts.length - 1; block++)
    for (let j = 0, at = block * width; j < width; j++, at++)
      [lows[at], highs[at]] = sidesOf(coordinates[j].subarray(starts[block], starts[block + 1]));
  const caps = Float64Array.from(gowerCapsOf(points));
  const hasGaps = coordinates.map((values) => isGower && values.includes(NaN));
  const isShare = isGower || metric.kind === 'jaccard';
  const isSummed = isShare || metric.kind === 'manhattan';
  const isAtLeastEuclidean = metric.kind !== 'minkowski' || metric.p < 2;
  // Gower's and Jaccard's distances are means over at most all the axes. Rounding must never hide a pair at exactly the radius.
  const stretch = (isShare ? width : 1) * (1 + 1e-12);
  const spanOf = (radius: number) => (metric.kind === 'cosine' ? Math.sqrt(2 * radius) : radius);
  return {
    items,
    starts,
    distanceFrom: distancesFrom(sorted),
    sampling: isGower ? placesOf(items) : undefined,
    around(block, radius) {
      const span = spanOf(radius) * stretch;
      const found: number[] = [];
      const waiting = [0];
      for (let node = waiting.pop(); node !== undefined; node = waiting.pop()) {
        const column = tree.column[node];
        if (column === LEAF) {
          for (let other = firstBlocks[node]; other < firstBlocks[node + 1]; other++)
            if (other !== block) found.push(other);
          continue;
        }
        const reach = hasGaps[column] || span >= caps[column] ? Infinity : span;
        if (tree.rightEdge[node] - highs[block * width + column] <= reach) waiting.push(tree.right[node]);
        if (lows[block * width + column] - tree.leftEdge[node] <= reach) waiting.push(node + 1);
      }
      return found;
    },
    reaches(place, block, radius) {
      const span = spanOf(radius);
      const limit = (isSummed ? span : span * span) * stretch;
      for (let j = 0, at = block * width, total = 0; j < width; j++, at++) {
        const value = coordinates[j][place];
        const gap = value < lows[at] ? lows[at] - value : value > highs[at] ? value - highs[at] : 0;
        if (isSummed) total += gap < caps[j] ? gap : caps[j];
        else total = (isAtLeastEuclidean ? total : 0) + gap * gap;
        if (total > limit) return false;
      }
      return true;
    },
  };
}

export function* spatialBlocksFor(distances: Distances): Running<SpatialBlocks> {
  if (hasCoordinates(distances)) return yield* boxedBlocks(distances);
  const ranges = blocksOf(distances.count, LEAF_POINTS);
  return {
    items: sequence(distances.count),
    starts: Int32Array.from([0, ...ranges.map(([, end]) => end)]),
    distanceFrom: distancesFrom(distances),
    around: (block) => [...ranges.keys()].toSpliced(block, 1),
    reaches: () => true,
  };
}
