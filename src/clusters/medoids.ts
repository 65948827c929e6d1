import { defineTask, type Running } from '../core/work';
import { byGroup } from '../numeric/groups';
import { kernelSpace, type KernelSpace } from '../numeric/kernels';
import { randomStream } from '../numeric/random';
import { ascendingOrder } from '../numeric/sort';
import { sumOf } from '../numeric/vectors';
import { LOOKUP_COST, pairCost, distancesFrom, takeItems, type Distances, type DistancesFrom } from './distances';
import { renumber } from './partition';
import { kmeansPlusPlus } from './kmeans-plus-plus';

/** Up to this many items the search is PAM's own, and so is its answer. */
export const MOST_PAM_ITEMS = 2000;
const SEEDINGS = 5;
/** Smaller changes than this share of the total distance are rounding. */
const NEGLIGIBLE = 1e-12;

/** Medoids, with each item's nearest two. Distances are measured when they are needed, so memory stays linear. */
class Medoids {
  readonly items: number[];
  readonly labels: Int32Array;
  total = 0;
  /** The medoid that the last item weighed would best replace. */
  leaving = 0;
  private readonly distanceFrom: DistancesFrom;
  private readonly toMedoids: Float64Array[];
  private readonly kernels: KernelSpace['kernels'];
  private readonly apart: Float64Array;
  private readonly first: Float64Array;
  private readonly second: Float64Array;
  /** What the total would rise by if each medoid were simply removed. */
  private readonly losses: Float64Array;
  private readonly changes: Float64Array;

  constructor(distanceFrom: DistancesFrom, items: number[]) {
    [this.distanceFrom, this.items] = [distanceFrom, items];
    this.toMedoids = items.map((item) => distanceFrom(item).slice());
    const count = this.toMedoids[0].length;
    const { kernels, arrays } = kernelSpace(count, count, count, items.length, Math.ceil(count / 2));
    [this.apart, this.first, this.second, this.changes] = arrays;
    this.labels = new Int32Array(this.first.buffer, arrays[4].byteOffset, count);
    this.losses = new Float64Array(items.length);
    this.kernels = kernels;
    this.assign();
  }

  /** The change in total distance from the best swap that brings `item` in: one pass weighs all (Schubert and Rousseeuw, 2021). */
  bestSwapChange(item: number): number {
    const { apart, first, second, labels, changes } = this;
    apart.set(this.distanceFrom(item));
    changes.set(this.losses);
    const shared = this.kernels.weighNewcomer(
      apart.byteOffset,
      first.byteOffset,
      second.byteOffset,
      labels.byteOffset,
      labels.length,
      changes.byteOffset,
    );
    this.leaving = 0;
    for (let c = 1; c < changes.length; c++) if (changes[c] < changes[this.leaving]) this.leaving = c;
    return shared + changes[this.leaving];
  }

  /**
   * Makes the swap. If the total does not really fall, the predicted gain was rounding: it is undone, and false is
   * returned, so that no search can cycle.
   */
  swap(leaving: number, item: number): boolean {
    const [before, old] = [this.total, this.items[leaving]];
    this.replace(leaving, item);
    if (this.total < before) return true;
    this.replace(leaving, old);
    return false;
  }

  private replace(leaving: number, item: number): void {
    this.items[leaving] = item;
    this.toMedoids[leaving].set(this.distanceFrom(item));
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
    this.losses.fill(0);
    for (let i = 0; i < labels.length; i++) this.losses[labels[i]] += second[i] - first[i];
  }
}

function totalWith(apart: Float64Array, nearest: Float64Array): number {
  let total = 0;
  for (let i = 0; i < apart.length; i++) total += apart[i] < nearest[i] ? apart[i] : nearest[i];
  return total;
}

/** PAM's BUILD: each medoid in turn is the item that lowers the total distance most, or the last of equals. */
function* pamBuild(distanceFrom: DistancesFrom, count: number, k: number): Running<number[]> {
  const nearest = new Float64Array(count).fill(Infinity);
  const items: number[] = [];
  while (items.length < k) {
    let [least, best] = [Infinity, 0];
    for (let item = 0; item < count; item++) {
      const total = items.includes(item) ? NaN : totalWith(distanceFrom(item), nearest);
      if (total <= least * (1 + NEGLIGIBLE)) [least, best] = [total, item];
      yield;
    }
    items.push(best);
    distanceFrom(best).forEach((distance, i) => (nearest[i] = Math.min(nearest[i], distance)));
  }
  return items;
}

/** PAM's SWAP: the best of all swaps, again and again. */
function* pamSwap(medoids: Medoids): Running<void> {
  for (;;) {
    let best: { change: number; leaving: number; item: number } | undefined;
    for (let item = 0; item < medoids.labels.length; item++) {
      const change = medoids.bestSwapChange(item);
      if (change < (best?.change ?? 0) - NEGLIGIBLE * medoids.total) best = { change, leaving: medoids.leaving, item };
      yield;
    }
    if (!best || !medoids.swap(best.leaving, best.item)) return;
  }
}

/** FasterPAM: any swap that helps is made at once, until a whole round of `order` finds none. */
function* fasterPam(medoids: Medoids, order: Int32Array): Running<void> {
  for (let at = 0, idle = 0; idle < order.length; at = (at + 1) % order.length, idle++) {
    if (medoids.bestSwapChange(order[at]) < -NEGLIGIBLE * medoids.total && medoids.swap(medoids.leaving, order[at]))
      idle = 0;
    yield idle / order.length;
  }
}

/** For clusters that lie in the given ranges: each one's most central member, then each one's next, and so on. */
function* byCentrality(distanceFrom: DistancesFrom, starts: Int32Array): Running<Int32Array> {
  const ranks = new Float64Array(starts.at(-1)!);
  for (let c = 0; c < starts.length - 1; c++) {
    const [start, end] = [starts[c], starts[c + 1]];
    const totals = new Float64Array(end - start);
    for (let item = start; item < end; item++) {
      totals[item - start] = sumOf(distanceFrom(item, start, end), start, end);
      yield;
    }
    ascendingOrder(totals).forEach((member, rank) => (ranks[start + member] = rank));
  }
  return ascendingOrder(ranks);
}

/**
 * The best of several k-means++ seedings. Each is cheap, and one that misses a cluster costs a further round of swaps.
 */
function* bestSeeding(distanceFrom: DistancesFrom, count: number, k: number, seed: number): Running<Medoids> {
  const [weights, random] = [new Float64Array(count).fill(1), randomStream(seed)];
  let best: Medoids | undefined;
  for (let tries = 0; tries < SEEDINGS; tries++) {
    const seeded = new Medoids(distanceFrom, yield* kmeansPlusPlus(distanceFrom, weights, k, random));
    if (!best || seeded.total < best.total) best = seeded;
  }
  return best!;
}

/**
 * Starts from the central members of clusters around spread-out seeds, which leaves few swaps to find. The next most
 * central are tried first, since a late swap costs a further round. Items lie cluster by cluster, so that the
 * processor foresees which of them are near.
 */
function* searchLarge(distances: Distances, distanceFrom: DistancesFrom, k: number, seed: number): Running<number[]> {
  const { labels } = yield* bestSeeding(distanceFrom, distances.count, k, seed);
  const { items, starts } = byGroup(labels, renumber(labels).length);
  const sorted = distancesFrom(takeItems(distances, items));
  const order = yield* byCentrality(sorted, starts);
  const medoids = new Medoids(sorted, [...order.subarray(0, starts.length - 1)]);
  if (medoids.items.length > 1) yield* fasterPam(medoids, order);
  return medoids.items.map((place) => items[place]);
}

/** PAM reads every distance many times, so those that are slow to measure are best given as pairs. */
export const keepsPairs = (distances: Distances, count: number) =>
  count <= MOST_PAM_ITEMS && pairCost(distances) > 3 * LOOKUP_COST;

export const medoidsTask = defineTask(
  'kmedoids',
  function* ({ distances, k, seed }: { distances: Distances; k: number; seed: number }) {
    const { count } = distances;
    const isSmall = count <= MOST_PAM_ITEMS;
    const distanceFrom = distancesFrom(distances);
    const medoids = new Medoids(
      distanceFrom,
      yield* isSmall ? pamBuild(distanceFrom, count, k) : searchLarge(distances, distanceFrom, k, seed),
    );
    // One medoid is the most central item already, and has no second nearest to weigh swaps by.
    if (isSmall && k > 1) yield* pamSwap(medoids);
    const { items, total } = medoids;
    const labels = medoids.labels.slice();
    // Rows with gaps can be no distance from two medoids, which must not leave one of them without a cluster.
    items.forEach((item, c) => (labels[item] = c));
    return { medoids: Int32Array.from(items), labels, total };
  },
);

/** Rough nanoseconds for `count` items that are measured like `distances`. */
export function medoidsCost(distances: Distances, count: number, k: number): number {
  const [once, each] = keepsPairs(distances, count) ? [pairCost(distances) / 2, LOOKUP_COST] : [0, pairCost(distances)];
  return count * count * (once + (each + 2) * (count <= MOST_PAM_ITEMS ? 2 * k : 1.5));
}
