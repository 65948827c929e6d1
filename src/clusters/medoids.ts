import { defineTask, type Running } from '../core/work';
import { randomStream } from '../numeric/random';
import { pairCost, rulerOf, type Distances, type Ruler } from './distances';
import { sumOf } from './partition';
import { spreadSeeds } from './seeds';

/** Up to this many items the search is PAM's own, and so is its answer. */
export const MOST_PAM_ITEMS = 2000;
/** Smaller changes than this share of the total distance are rounding. */
const NEGLIGIBLE = 1e-12;

/** Medoids, with each item's nearest two. Distances are measured when they are needed, so memory stays linear. */
class Medoids {
  readonly items: number[];
  readonly labels: Int32Array;
  total = 0;
  /** The medoid that the last item weighed would best replace. */
  leaving = 0;
  private readonly ruler: Ruler;
  private readonly toMedoids: Float64Array[];
  private readonly first: Float64Array;
  private readonly second: Float64Array;
  private readonly changes: Float64Array;

  constructor(ruler: Ruler, items: number[]) {
    [this.ruler, this.items] = [ruler, items];
    this.toMedoids = items.map((item) => ruler(item).slice());
    const count = this.toMedoids[0].length;
    this.labels = new Int32Array(count);
    [this.first, this.second, this.changes] = [count, count, items.length].map((length) => new Float64Array(length));
    this.assign();
  }

  /** The change in total distance from the best swap that brings `item` in: one pass weighs all (Schubert and Rousseeuw, 2021). */
  weigh(item: number): number {
    const { first, second, labels, changes } = this;
    const apart = this.ruler(item);
    changes.fill(0);
    let shared = 0;
    for (let i = 0; i < apart.length; i++) {
      const distance = apart[i];
      if (distance < first[i]) shared += distance - first[i];
      else changes[labels[i]] += (distance < second[i] ? distance : second[i]) - first[i];
    }
    this.leaving = 0;
    for (let c = 1; c < changes.length; c++) if (changes[c] < changes[this.leaving]) this.leaving = c;
    return shared + changes[this.leaving];
  }

  swap(leaving: number, item: number): void {
    this.items[leaving] = item;
    this.toMedoids[leaving].set(this.ruler(item));
    this.assign();
  }

  /** A tie goes to the earlier medoid in the table. */
  private assign(): void {
    const { first, second, labels, items } = this;
    first.fill(Infinity);
    second.fill(Infinity);
    for (const c of [...items.keys()].sort((a, b) => items[a] - items[b])) {
      const apart = this.toMedoids[c];
      for (let i = 0; i < apart.length; i++) {
        if (apart[i] < first[i]) {
          second[i] = first[i];
          first[i] = apart[i];
          labels[i] = c;
        } else if (apart[i] < second[i]) second[i] = apart[i];
      }
    }
    this.total = sumOf(first);
  }
}

function totalWith(apart: Float64Array, nearest: Float64Array): number {
  let total = 0;
  for (let i = 0; i < apart.length; i++) total += apart[i] < nearest[i] ? apart[i] : nearest[i];
  return total;
}

/** PAM's BUILD: each medoid in turn is the item that lowers the total distance most, or the last of equals. */
function* build(ruler: Ruler, count: number, k: number): Running<number[]> {
  const nearest = new Float64Array(count).fill(Infinity);
  const items: number[] = [];
  while (items.length < k) {
    let [least, best] = [Infinity, 0];
    for (let item = 0; item < count; item++) {
      const total = items.includes(item) ? NaN : totalWith(ruler(item), nearest);
      if (total <= least * (1 + NEGLIGIBLE)) [least, best] = [total, item];
      yield;
    }
    items.push(best);
    ruler(best).forEach((distance, i) => (nearest[i] = Math.min(nearest[i], distance)));
  }
  return items;
}

/** PAM's SWAP: the best of all swaps, again and again. */
function* swapBest(medoids: Medoids): Running<void> {
  for (;;) {
    let best: { change: number; leaving: number; item: number } | undefined;
    for (let item = 0; item < medoids.labels.length; item++) {
      const change = medoids.weigh(item);
      if (change < (best?.change ?? 0) - NEGLIGIBLE * medoids.total) best = { change, leaving: medoids.leaving, item };
      yield;
    }
    if (!best) return;
    medoids.swap(best.leaving, best.item);
  }
}

/** FasterPAM: any swap that helps is made at once, until a whole round finds none. */
function* swapEagerly(medoids: Medoids): Running<void> {
  const count = medoids.labels.length;
  for (let item = 0, idle = 0; idle < count; item = (item + 1) % count, idle++) {
    if (medoids.weigh(item) < -NEGLIGIBLE * medoids.total) {
      medoids.swap(medoids.leaving, item);
      idle = 0;
    }
    yield idle / count;
  }
}

export const medoidsTask = defineTask(
  'kmedoids',
  function* ({ distances, k, seed }: { distances: Distances; k: number; seed: number }) {
    const { count } = distances;
    const ruler = rulerOf(distances);
    const isSmall = count <= MOST_PAM_ITEMS;
    const start = isSmall
      ? build(ruler, count, k)
      : spreadSeeds(ruler, new Float64Array(count).fill(1), k, false, randomStream(seed));
    const medoids = new Medoids(ruler, yield* start);
    yield* isSmall ? swapBest(medoids) : swapEagerly(medoids);
    const { items, labels, total } = medoids;
    // Rows with gaps can be no distance from two medoids, which must not leave one of them without a cluster.
    items.forEach((item, c) => (labels[item] = c));
    return { medoids: Int32Array.from(items), labels, total };
  },
);

/** Rough nanoseconds for `count` items that are measured like `distances`. */
export const medoidsCost = (distances: Distances, count: number, k: number) =>
  count * count * (pairCost(distances) + 2) * (count <= MOST_PAM_ITEMS ? 2 * k : 3);
