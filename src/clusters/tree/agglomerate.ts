import type { Running } from '../../core/work';
import { emptyJoins, type Joins } from './tree';

/** The clusters that are left, each known by its first item. */
export interface Agglomeration {
  /**
   * Finds the nearest cluster, the first of equals, or -1. It may skip any that looks at this one in turn, so long as
   * every pair is seen from one side.
   */
  nearest(cluster: number): { other: number; apart: number };
  /** The later cluster joins the earlier. */
  merge(earlier: number, later: number): void;
  heightOf(apart: number): number;
}

/** A tournament tree: finds the index of the least key, or among equals of the least rank, while keys change. */
function tournamentTree(count: number) {
  const leaves = 1 << (32 - Math.clz32(count));
  const keys = new Float64Array(leaves).fill(Infinity);
  const ranks = new Float64Array(leaves);
  const winners = new Int32Array(2 * leaves);
  for (let node = 2 * leaves - 1; node > 0; node--) winners[node] = node < leaves ? winners[2 * node] : node - leaves;
  function set(index: number, key: number, rank: number) {
    keys[index] = key;
    ranks[index] = rank;
    for (let node = (leaves + index) >> 1; node > 0; node >>= 1) {
      const a = winners[2 * node];
      const b = winners[2 * node + 1];
      winners[node] = keys[b] < keys[a] || (keys[b] === keys[a] && ranks[b] < ranks[a]) ? b : a;
    }
  }
  return { keys, set, least: () => winners[1] };
}

/**
 * Merges the nearest two clusters until one is left. Each cluster remembers its nearest, and looks again only if
 * that has changed by the time that its turn comes (Müllner, 2011). Of equally near pairs the earliest goes first, as in R.
 */
export function* agglomerate(count: number, clusters: Agglomeration): Running<Joins> {
  const joins = emptyJoins(count);
  const queue = tournamentTree(count);
  const [nearest, lookedAt, changedAt] = [0, 1, 2].map(() => new Int32Array(count));
  let merges = 0;
  function look(cluster: number) {
    const { other, apart } = clusters.nearest(cluster);
    nearest[cluster] = other;
    lookedAt[cluster] = merges;
    queue.set(cluster, apart, Math.min(cluster, other) * count + Math.max(cluster, other));
  }
  const shareDone = (step: number) => 1 - (1 - step / count) * (1 - step / count);
  for (let item = 0; item < count; item++) {
    look(item);
    yield shareDone(item) / 3;
  }
  while (merges < count - 1) {
    const cluster = queue.least();
    const other = nearest[cluster];
    if (changedAt[other] > lookedAt[cluster]) look(cluster);
    else {
      const earlier = (joins.a[merges] = Math.min(cluster, other));
      const later = (joins.b[merges] = Math.max(cluster, other));
      joins.heights[merges] = clusters.heightOf(queue.keys[cluster]);
      changedAt[earlier] = changedAt[later] = ++merges;
      clusters.merge(earlier, later);
      queue.set(later, Infinity, 0);
      look(earlier);
    }
    yield (1 + 2 * shareDone(merges)) / 3;
  }
  return joins;
}
