import type { Running } from '../../core/work';
import { ascendingOrder } from '../../numeric/sort';
import type { LanceWilliams } from './lance-williams';
import { emptyJoins, hierarchyOf, type Hierarchy } from './tree';

/**
 * The nearest-neighbour chain algorithm: follows nearest neighbours until two are each other's, and merges them
 * (Benzécri, 1982). It finishes one region before the next, so few groups exist at once. The linkage must be reducible,
 * which centroid linkage is not: no merge may bring a cluster nearer to others.
 */
export function* nearestNeighbourChain(count: number, clusters: LanceWilliams): Running<Hierarchy> {
  const joins = emptyJoins(count);
  const chain: number[] = [];
  for (let merges = 0; merges < count - 1;) {
    if (chain.length === 0) chain.push(0);
    const last = chain[chain.length - 1];
    const { other, apart } = clusters.nearest(last);
    const met = chain.lastIndexOf(other);
    if (met < 0) chain.push(other);
    else {
      chain.length = met;
      [joins.a[merges], joins.b[merges], joins.heights[merges++]] = [last, other, clusters.heightOf(apart)];
      clusters.merge(Math.min(last, other), Math.max(last, other));
    }
    yield merges / count;
  }
  return hierarchyOf(joins, ascendingOrder(joins.heights));
}
