import { defineTask } from '../../core/work';
import { takeCodes } from '../../numeric/indices';
import { sampleIndices } from '../../numeric/random';
import { pairCost, distancesFrom, takeItems, type Distances } from '../distances';
import type { Hierarchy } from './tree';

/** Nanoseconds that the correlation may take before it turns to a sample. */
const BUDGET = 5e8;

export function copheneticPlan(distances: Distances, count: number) {
  const perPair = 3 + pairCost(distances);
  const size = Math.min(count, Math.max(1000, Math.floor(Math.sqrt((2 * BUDGET) / perPair))));
  return { size, cost: (size * size * perPair) / 2 };
}

/**
 * The cophenetic correlation: Pearson's r between the distances of pairs and the heights at which they meet, among
 * `size` of the leaves.
 */
export const copheneticTask = defineTask(
  'cophenetic',
  function* ({ distances, tree, size, seed }: { distances: Distances; tree: Hierarchy; size: number; seed: number }) {
    const { order, middles, heights } = tree;
    const places = sampleIndices(order.length, size, seed);
    // Two leaves meet at the latest of the merges that stand between them.
    const mergeBefore = new Int32Array(order.length);
    middles.forEach((middle, merge) => (mergeBefore[middle] = merge));
    const gaps = places.map((place, i) =>
      mergeBefore.subarray(i ? places[i - 1] + 1 : place, place + 1).reduce((a, b) => Math.max(a, b)),
    );
    const distanceFrom = distancesFrom(takeItems(distances, takeCodes(order, places)));
    const [originX, originY] = [distanceFrom(0)[size - 1], heights[heights.length - 1]];
    let [x, y, xx, yy, xy] = [0, 0, 0, 0, 0];
    for (let i = 0; i < size - 1; i++) {
      const apart = distanceFrom(i, i + 1);
      for (let j = i + 1, merge = 0; j < size; j++) {
        if (gaps[j] > merge) merge = gaps[j];
        const dx = apart[j] - originX;
        const dy = heights[merge] - originY;
        x += dx;
        y += dy;
        xx += dx * dx;
        yy += dy * dy;
        xy += dx * dy;
      }
      yield i / size;
    }
    const pairs = (size * (size - 1)) / 2;
    return (xy - (x * y) / pairs) / (Math.sqrt(xx - (x * x) / pairs) * Math.sqrt(yy - (y * y) / pairs));
  },
);
