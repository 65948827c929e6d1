import type { Running } from '../../core/work';
import { sequence } from '../../numeric/indices';
import { searchCost } from '../../numeric/neighbours/search';
import { OtherComponentSearch } from '../../numeric/neighbours/other-component';
import { buildKdTree } from '../../numeric/neighbours/kd-tree';
import { ascendingOrder } from '../../numeric/sort';
import { UnionFind } from '../../numeric/union-find';
import type { Points } from '../distances';
import { emptyJoins, hierarchyOf, type Hierarchy } from './tree';

const UNKNOWN = -1;

/** Rough nanoseconds. All rounds together take about three searches a point. */
export const boruvkaCost = ({ count, coordinates }: Points) =>
  count * (2000 + 3 * searchCost(count, coordinates.length, 1));

/**
 * Single linkage of Euclidean points by Borůvka's algorithm on a k-d tree: in each round every cluster joins its
 * nearest. All distances here are squared.
 */
export function* boruvkaLinkage({ count, coordinates }: Points): Running<Hierarchy> {
  const tree = yield* buildKdTree(coordinates, 1);
  const search = new OtherComponentSearch(tree);
  // Neighbours that are searched one after another find the same leaves in the cache.
  const places = new Float64Array(count);
  tree.points.forEach((point, place) => (places[point] = place));
  const order = ascendingOrder(places);

  const [joins, sets] = [emptyJoins(count), new UnionFind(count)];
  /** Each point's nearest in another cluster, and how far that is. Where it is unknown, none is nearer than `apart`. */
  const [nearest, apart] = [new Int32Array(count).fill(UNKNOWN), new Float64Array(count)];
  /** Each component's shortest outgoing edge so far, and the point that it starts from. */
  const [shortest, exits] = [new Float64Array(count), new Int32Array(count)];

  function offer(point: number, cluster: number) {
    if (apart[point] < shortest[cluster]) [shortest[cluster], exits[cluster]] = [apart[point], point];
  }
  function recall(point: number, clusters: Int32Array) {
    if (clusters[nearest[point]] === clusters[point]) nearest[point] = UNKNOWN;
    if (nearest[point] !== UNKNOWN) offer(point, clusters[point]);
  }
  function look(point: number, cluster: number) {
    if (apart[point] >= shortest[cluster]) return;
    for (let j = 0; j < coordinates.length; j++) search.query[j] = coordinates[j][point];
    apart[point] = search.outside(cluster, shortest[cluster]);
    if (apart[point] < shortest[cluster]) nearest[point] = search.found[0];
    offer(point, cluster);
  }

  for (let made = 0, left = 1; made < count - 1; left *= 0.6) {
    const clusters = sequence(count).map((point) => sets.find(point));
    search.regroup(clusters);
    shortest.fill(Infinity);
    order.forEach((point) => recall(point, clusters));
    for (let i = 0; i < count; i++) {
      look(order[i], clusters[order[i]]);
      if (i % 64 === 0) yield 1 - left * (1 - (0.4 * i) / count);
    }
    exits.forEach((point, cluster) => {
      // The tree keeps just one of many identical points, and that one finds no neighbour among its copies. The copies
      // find it instead.
      if (shortest[cluster] === Infinity || !sets.union(point, nearest[point])) return;
      [joins.a[made], joins.b[made], joins.heights[made++]] = [point, nearest[point], Math.sqrt(apart[point])];
    });
  }
  return hierarchyOf(joins, ascendingOrder(joins.heights));
}
