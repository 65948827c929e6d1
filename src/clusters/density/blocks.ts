import type { Running } from '../../core/work';
import { blocksOf, sequence } from '../../numeric/indices';
import { LEAF, LEAF_POINTS, plantTree, type PointTree } from '../../numeric/neighbours/tree';
import { extent } from '../../numeric/summary';
import { hasCoordinates, rulerOf, takeItems, type Distances, type Points, type Ruler } from '../distances';

/** Items rearranged so that near ones share a block. Everything here counts places in that order. */
export interface Blocks {
  /** The item in each place. */
  items: Int32Array;
  /** Where each block starts, with the end last. */
  starts: Int32Array;
  ruler: Ruler;
  /** The other blocks that may hold an item within `radius` of one in this block. */
  around(block: number, radius: number): number[];
  /** False if no item of the block can be within `radius` of the place. */
  reaches(place: number, block: number, radius: number): boolean;
}

/** Whether no two items are nearer than their difference along any one axis, so that boxes can rule pairs out. */
export const hasBoxes = (distances: Distances): distances is Points =>
  hasCoordinates(distances) && distances.metric.kind !== 'gower';

/** The tree's points without its padding, and each node's first block. A leaf of many copies makes several blocks. */
function leavesOf(tree: PointTree, count: number) {
  const items = new Int32Array(count);
  const starts = [0];
  const firstBlocks = tree.start.map((start, node) => {
    const first = starts.length - 1;
    if (tree.column[node] !== LEAF) return first;
    let size = tree.start[node + 1] - start;
    while (tree.cells[start * tree.width + size - 1] === Infinity) size--;
    items.set(tree.points.subarray(start, start + size), starts[first]);
    for (const [, end] of blocksOf(size, LEAF_POINTS)) starts.push(starts[first] + end);
    return first;
  });
  return { items, starts: Int32Array.from(starts), firstBlocks };
}

function* boxedBlocks(points: Points): Running<Blocks> {
  const tree = yield* plantTree(points.coordinates, points.count);
  const { items, starts, firstBlocks } = leavesOf(tree, points.count);
  const sorted = takeItems(points, items);
  const { coordinates, metric } = sorted;
  const width = coordinates.length;
  const [lows, highs] = [0, 1].map(() => new Float64Array(starts.length * width));
  for (let block = 0; block < starts.length - 1; block++)
    for (let j = 0, at = block * width; j < width; j++, at++)
      [lows[at], highs[at]] = extent(coordinates[j].subarray(starts[block], starts[block + 1]));
  const isAtLeastEuclidean = metric.kind !== 'minkowski' || metric.p < 2;
  // Boxes are judged a little generously, so that rounding never hides a pair at exactly the radius.
  const widened = (radius: number) => radius * (1 + 1e-12);
  return {
    items,
    starts,
    ruler: rulerOf(sorted),
    around(block, radius) {
      const found: number[] = [];
      const waiting = [0];
      for (let node = waiting.pop(); node !== undefined; node = waiting.pop()) {
        const column = tree.column[node];
        if (column === LEAF) {
          for (let other = firstBlocks[node]; other < firstBlocks[node + 1]; other++)
            if (other !== block) found.push(other);
          continue;
        }
        if (tree.rightEdge[node] - highs[block * width + column] <= widened(radius)) waiting.push(tree.right[node]);
        if (lows[block * width + column] - tree.leftEdge[node] <= widened(radius)) waiting.push(node + 1);
      }
      return found;
    },
    reaches(place, block, radius) {
      const limit = widened(radius * radius);
      for (let j = 0, at = block * width, squares = 0; j < width; j++, at++) {
        const value = coordinates[j][place];
        const gap = value < lows[at] ? lows[at] - value : value > highs[at] ? value - highs[at] : 0;
        squares = (isAtLeastEuclidean ? squares : 0) + gap * gap;
        if (squares > limit) return false;
      }
      return true;
    },
  };
}

export function* blocksFor(distances: Distances): Running<Blocks> {
  if (hasBoxes(distances)) return yield* boxedBlocks(distances);
  const ranges = blocksOf(distances.count, LEAF_POINTS);
  return {
    items: sequence(distances.count),
    starts: Int32Array.from([0, ...ranges.map(([, end]) => end)]),
    ruler: rulerOf(distances),
    around: (block) => [...ranges.keys()].toSpliced(block, 1),
    reaches: () => true,
  };
}
