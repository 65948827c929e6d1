import { countBelow, sequence } from '../../numeric/indices';
import { rulerOf, takeItems, type Distances, type Ruler } from '../distances';
import type { Agglomeration } from './agglomerate';

type PairLinkage = 'complete' | 'average' | 'ward' | 'centroid';

/**
 * Clusters whose distances are updated as by Lance and Williams (1967). Lone items are measured again when needed.
 * A group, once merged, keeps a row of its distances to the lone items and the older groups.
 * That is a fraction of the table of all pairs, and spares most of the walks down its columns.
 */
export class LinkedPairs implements Agglomeration {
  private readonly distances: Distances;
  private readonly linkage: PairLinkage;
  private readonly isSquared: boolean;
  private readonly sizes: Float64Array;
  /** Room for as many rows as there can be groups. Memory that is never touched costs nothing. */
  private readonly cells: Float64Array;
  /** Where each group's row starts, and where unused rows do, the next to use last. */
  private readonly starts: Int32Array;
  private readonly spareStarts: number[];
  /** Oldest first. */
  private groups: Int32Array;
  /** What the ruler measures, ascending: the lone items, and a few that have since merged. */
  private items: Int32Array;
  private ruler: Ruler;
  private loneCount: number;

  constructor(distances: Distances, linkage: PairLinkage) {
    [this.distances, this.linkage, this.loneCount] = [distances, linkage, distances.count];
    this.isSquared = linkage === 'ward' || linkage === 'centroid';
    this.sizes = new Float64Array(distances.count).fill(1);
    const rowCount = Math.floor(distances.count / 2) + 3;
    this.cells = new Float64Array(rowCount * distances.count);
    this.starts = new Int32Array(distances.count);
    this.spareStarts = Array.from({ length: rowCount }, (_, row) => row * distances.count).reverse();
    this.groups = new Int32Array(rowCount).subarray(0, 0);
    this.items = sequence(distances.count);
    this.ruler = rulerOf(distances);
  }

  nearest(cluster: number) {
    const { items, sizes, groups } = this;
    const row = this.fullRow(cluster);
    let other = -1;
    let apart = Infinity;
    for (const others of [items, groups]) {
      for (let i = 0; i < others.length; i++) {
        const item = others[i];
        if (row[item] > apart || sizes[item] === 0 || item === cluster || (row[item] === apart && item > other))
          continue;
        apart = row[item];
        other = item;
      }
    }
    if (sizes[cluster] === 1) this.spareStarts.push(this.starts[cluster]);
    return { other, apart };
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
      this.ruler = rulerOf(takeItems(this.distances, this.items));
    }
  }

  heightOf(apart: number): number {
    return this.isSquared ? Math.sqrt(Math.max(0, apart)) : apart;
  }

  private storedRow(cluster: number): Float64Array {
    return this.cells.subarray(this.starts[cluster], this.starts[cluster] + this.sizes.length);
  }

  /** A cluster's distances to all the others. */
  private fullRow(cluster: number): Float64Array {
    const { items, groups, cells, starts, isSquared } = this;
    const isLone = this.sizes[cluster] === 1;
    if (isLone) starts[cluster] = this.spareStarts.pop()!;
    const row = this.storedRow(cluster);
    if (isLone) {
      const apart = this.ruler(countBelow(items, cluster));
      for (let i = 0; i < items.length; i++) row[items[i]] = isSquared ? apart[i] * apart[i] : apart[i];
    }
    const newer = groups.subarray(groups.indexOf(cluster) + 1);
    for (let g = 0; g < newer.length; g++) row[newer[g]] = cells[starts[newer[g]] + cluster];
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
