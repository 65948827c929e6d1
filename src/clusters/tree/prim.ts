import type { Running } from '../../core/work';
import { indicesWhere, sequence, takeCodes, takeNumbers } from '../../numeric/indices';
import { ascendingOrder } from '../../numeric/sort';
import { distancesFrom, takeItems, type Distances } from '../distances';
import { emptyJoins, hierarchyOf, type Hierarchy } from './tree';

/** Notes who is nearer to the newest item than to any before, and returns the nearest of all. NaN marks those inside. */
function approach(apart: Float64Array, newest: number, gaps: Float64Array, links: Int32Array): number {
  let nearest = -1;
  let least = Infinity;
  for (let i = 0; i < gaps.length; i++) {
    if (apart[i] < gaps[i]) {
      gaps[i] = apart[i];
      links[i] = newest;
    }
    if (gaps[i] < least) least = gaps[(nearest = i)];
  }
  return nearest;
}

/** Single linkage is the minimum spanning tree, grown here by Prim's algorithm with no table of distances. */
export function* primLinkage(distances: Distances): Running<Hierarchy> {
  const { count } = distances;
  const joins = emptyJoins(count);
  let [items, links]: Int32Array[] = [sequence(count), new Int32Array(count)];
  let gaps: Float64Array = new Float64Array(count).fill(Infinity);
  let distanceFrom = distancesFrom(distances);
  for (let join = 0, newest = 0; join < count - 1; join++) {
    gaps[newest] = NaN;
    newest = approach(distanceFrom(newest), items[newest], gaps, links);
    [joins.a[join], joins.b[join], joins.heights[join]] = [links[newest], items[newest], gaps[newest]];
    if (count - join < 0.8 * items.length) {
      const outside = indicesWhere(items.length, (i) => !Number.isNaN(gaps[i]));
      [items, links, gaps] = [takeCodes(items, outside), takeCodes(links, outside), takeNumbers(gaps, outside)];
      newest = outside.indexOf(newest);
      distanceFrom = distancesFrom(takeItems(distances, items));
    }
    yield 1 - (1 - join / count) * (1 - join / count);
  }
  return hierarchyOf(joins, ascendingOrder(joins.heights));
}
