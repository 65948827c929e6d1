import type { Running } from '../../core/work';
import { ascendingOrder } from '../../numeric/sort';
import type { LinkedPairs } from './pairs';
import { emptyJoins, treeOf, type Tree } from './tree';

/**
 * Follows nearest neighbours until two are each other's, and merges them (Benzécri, 1982). It finishes one region
 * before the next, so few groups exist at once. No merge may bring a cluster nearer to others, as a centroid's can.
 */
export function* followChain(count: number, clusters: LinkedPairs): Running<Tree> {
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
  return treeOf(joins, ascendingOrder(joins.heights));
}
