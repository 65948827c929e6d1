import { countBelow, sequence } from '../../numeric/indices';
import { distancesFrom, takeItems, type Distances, type DistancesFrom } from '../distances';
import type { Agglomeration } from './agglomerate';

type PairLinkage = 'complete' | 'average' | 'ward' | 'centroid';

/**
 * Clusters whose distances are updated as by Lance and Williams (1967). Lone items are measured again when needed.
 * A group, once merged, keeps a row of its distances to the lone items and the older groups.
 * That is a fraction of the table of all pairs, and spares most of the walks down its columns.
 */
export class LanceWilliams implements Agglomeration {
  private readonly distances: Distances;
  private readonly linkage: PairLinkage;
  private readonly isSquared: boolean;
  private readonly sizes: Float64Array;
  /** Room for as many rows as there can be groups. Memory that is never touched costs nothing. */
  private readonly cells: Float64Array;
  /** Where each group's row starts, and where unused rows do, the next to use last. */
  private readonly starts: Int32Array;
  private readonly spareStarts: number[];
  private readonly scratch: Float64Array;
  /** Oldest first. */
  private groups: Int32Array;
  /** What the ruler measures, ascending: the lone items, and a few that have since merged. */
  private items: Int32Array;
  private distanceFrom: DistancesFrom;
  private loneCount: number;

  constructor(distances: Distances, linkage: PairLinkage) {
    [this.distances, this.linkage, this.loneCount] = [distances, linkage, distances.count];
    this.isSquared = linkage === 'ward' || linkage === 'centroid';
    this.sizes = new Float64Array(distances.count).fill(1);
    const rowCount = Math.floor(distances.count / 2) + 3;
    this.cells = new Float64Array(rowCount * distances.count);
    this.scratch = new Float64Array(distances.count);
    this.starts = new Int32Array(distances.count);
    this.spareStarts = Array.from({ length: rowCount }, (_, row) => row * distances.count).reverse();
    this.groups = new Int32Array(rowCount).subarray(0, 0);
    this.items = sequence(distances.count);
    this.distanceFrom = distancesFrom(distances);
  }

  nearest(cluster: number) {
    const found = { other: -1, apart: Infinity };
    const isLone = this.sizes[cluster] === 1;
    if (isLone) {
      this.approach(found, cluster, this.items, this.distanceFrom(countBelow(this.items, cluster)), false);
      if (this.isSquared) found.apart *= found.apart;
    }
    const row = isLone ? this.scratch : this.storedRow(cluster);
    if (!isLone) this.approach(found, cluster, this.items, row, true);
    this.gatherNewer(cluster, row);
    this.approach(found, cluster, this.groups, row, true);
    return found;
  }

  merge(a: number, b: number): void {
    const { sizes, starts, spareStarts } = this;
    const [toA, toB] = [this.fullRow(a), this.fullRow(b)];
    for (const cluster of [a, b]) {
      if (sizes[cluster] === 1) this.loneCount--;
      else {
        const place = this.groups.indexOf(cluster);
        this.groups = this.groups.copyWithin(place, place + 1).subarray(0, -1);
      }
    }
    const freed = [starts[a], starts[b]];
    starts[a] = spareStarts.pop()!;
    spareStarts.push(...freed);
    for (const others of [this.items, this.groups])
      this.combine(others, toA, toB, toA[b], sizes[a], sizes[b], this.storedRow(a));
    [sizes[a], sizes[b]] = [sizes[a] + sizes[b], 0];
    this.groups = new Int32Array(this.groups.buffer, 0, this.groups.length + 1).fill(a, -1);
    if (this.loneCount < 0.85 * this.items.length) {
      this.items = this.items.filter((item) => sizes[item] === 1);
      this.distanceFrom = distancesFrom(takeItems(this.distances, this.items));
    }
  }

  heightOf(apart: number): number {
    return this.isSquared ? Math.sqrt(Math.max(0, apart)) : apart;
  }

  private storedRow(cluster: number): Float64Array {
    return this.cells.subarray(this.starts[cluster], this.starts[cluster] + this.sizes.length);
  }

  /** Notes any of `others` that is nearer than what was found. `values` run by cluster, or else beside `others`. */
  private approach(
    found: { other: number; apart: number },
    cluster: number,
    others: Int32Array,
    values: Float64Array,
    byCluster: boolean,
  ) {
    const areLone = others === this.items;
    for (let i = 0, { apart } = found; i < others.length; i++) {
      const value = values[byCluster ? others[i] : i];
      if (value > apart) continue;
      const other = others[i];
      if (other === cluster || (areLone && this.sizes[other] !== 1) || (value === apart && other > found.other))
        continue;
      found.apart = apart = value;
      found.other = other;
    }
  }

  /** Copies a cluster's distances from the rows of the groups that were made after it. */
  private gatherNewer(cluster: number, row: Float64Array): void {
    const { groups, cells, starts } = this;
    const first = this.sizes[cluster] === 1 ? 0 : groups.lastIndexOf(cluster) + 1;
    for (let g = first; g < groups.length; g++) row[groups[g]] = cells[starts[groups[g]] + cluster];
  }

  /** A cluster's distances to all the others. */
  private fullRow(cluster: number): Float64Array {
    const { items, isSquared } = this;
    const isLone = this.sizes[cluster] === 1;
    if (isLone) this.starts[cluster] = this.spareStarts.pop()!;
    const row = this.storedRow(cluster);
    if (isLone) {
      const apart = this.distanceFrom(countBelow(items, cluster));
      for (let i = 0; i < items.length; i++) row[items[i]] = isSquared ? apart[i] * apart[i] : apart[i];
    }
    this.gatherNewer(cluster, row);
    return row;
  }

  private combine(
    others: Int32Array,
    toA: Float64Array,
    toB: Float64Array,
    apart: number,
    a: number,
    b: number,
    out: Float64Array,
  ) {
    const [isComplete, isWard] = [this.linkage === 'complete', this.linkage === 'ward'];
    const inside = this.linkage === 'centroid' ? (a * b * apart) / (a + b) : 0;
    for (let i = 0; i < others.length; i++) {
      const other = others[i];
      if (isComplete) out[other] = Math.max(toA[other], toB[other]);
      else if (isWard) {
        const size = this.sizes[other];
        out[other] = ((a + size) * toA[other] + (b + size) * toB[other] - size * apart) / (a + b + size);
      } else out[other] = (a * toA[other] + b * toB[other] - inside) / (a + b);
    }
  }
}
