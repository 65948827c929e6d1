import { defineTask, unmetered, type Work } from '../core/work';
import { indicesWhere, sequence } from '../numeric/indices';
import type { Baskets } from './baskets';
import { projectionOf, Search, type Bounds, type Projection } from './search';

/** The parent of a single item. */
export const EMPTY = -1;

/** A prefix tree: each itemset is its parent and one commoner item. The single items come first, under their own numbers. */
export interface Itemsets {
  singles: number;
  parents: Int32Array;
  items: Int32Array;
  counts: Int32Array;
  /** Where each one's children start and end. Their items ascend. */
  childStarts: Int32Array;
  childEnds: Int32Array;
}

/** The itemset with one more item, which is commoner than all of its own, or -1 if that is not frequent. */
export function childOf({ singles, items, childStarts, childEnds }: Itemsets, itemset: number, item: number): number {
  if (itemset === EMPTY) return item < singles ? item : -1;
  for (let low = childStarts[itemset], high = childEnds[itemset]; low < high;) {
    const middle = (low + high) >>> 1;
    if (items[middle] === item) return middle;
    if (items[middle] < item) low = middle + 1;
    else high = middle;
  }
  return -1;
}

/** From the commonest. */
export function itemsOf({ parents, items }: Itemsets, itemset: number): number[] {
  const all = [];
  for (let at = itemset; at !== EMPTY; at = parents[at]) all.push(items[at]);
  return all;
}

/** The fewest baskets that are at least this share of them. */
export function countForSupport(support: number, baskets: number): number {
  const near = Math.ceil(support * baskets);
  return Math.max(1, (near - 1) / baskets >= support ? near - 1 : near);
}

interface Shared extends Bounds {
  projection: Projection;
  singles: number;
  units: number;
}

/** A unit takes every so-manyth item as the rarest of its itemsets, so that all have about the same to do. */
const searchTask = defineTask(
  'baskets.search',
  function* (unit: number, { projection, singles, units, ...bounds }: Shared) {
    const search = new Search(bounds, singles);
    for (let item = unit; item < singles && !search.isFull; item += units) {
      yield item / singles;
      yield* search.extend(projection, item, ~item, 1);
    }
    const [parents, items, counts] = [search.parents, search.items, search.counts].map((list) => new Int32Array(list));
    return { parents, items, counts };
  },
);

type Found = Pick<Itemsets, 'parents' | 'items' | 'counts'>;

function joined(singleCounts: Int32Array, parts: readonly Found[], total: number): Itemsets {
  const singles = singleCounts.length;
  const [parents, items, counts, childStarts, childEnds] = Array.from({ length: 5 }, () => new Int32Array(total));
  parents.fill(EMPTY, 0, singles);
  items.set(sequence(singles));
  counts.set(singleCounts);
  let offset = singles;
  for (const part of parts) {
    items.set(part.items, offset);
    counts.set(part.counts, offset);
    for (let i = 0; i < part.parents.length; i++) {
      const parent = part.parents[i] < 0 ? ~part.parents[i] : offset + part.parents[i];
      parents[offset + i] = parent;
      childStarts[parent] ||= offset + i;
      childEnds[parent] = offset + i + 1;
    }
    offset += part.items.length;
  }
  return { singles, parents, items, counts, childStarts, childEnds };
}

const UNITS = 16;
const LEAST_QUARTER = 2000;
/** The share of all items that a dense basket holds. */
const DENSE = 0.1;
/** For each pair of items in a basket. */
const PAIR_COST = 12;

/** Finds the frequent itemsets for any bounds, or nothing where there are more than they allow. */
export type Miner = (bounds: Bounds, work: Work) => Promise<Itemsets | undefined>;

/**
 * Dense baskets are slow to search. What is frequent in the first quarter of them is so in all, so far too many itemsets
 * can be told from that quarter alone.
 */
function quarterMinerOf(baskets: Baskets): Miner | undefined {
  const { held, breaks, items } = baskets;
  const count = baskets.count >> 2;
  if (count < LEAST_QUARTER || held.length < DENSE * baskets.count * items.length) return undefined;
  return minerOf({ ...baskets, count, held: held.slice(0, breaks[count] + 1) });
}

export function minerOf(baskets: Baskets): Miner {
  const mineQuarter = quarterMinerOf(baskets);
  const projection = projectionOf(baskets.held, baskets.items.length);
  return async (bounds, work) => {
    const singles = indicesWhere(baskets.counts.length, (item) => baskets.counts[item] >= bounds.minCount).length;
    if (singles > bounds.most) return undefined;
    if (mineQuarter && !(await mineQuarter(bounds, unmetered(work)))) return undefined;
    const units = Math.min(UNITS, singles);
    const entries = projection.starts[singles];
    const cost = (PAIR_COST * entries * entries) / Math.max(1, baskets.count) / 2;
    const shared = { ...bounds, most: bounds.most - singles, projection, singles, units };
    const parts: Found[] = [];
    let total = singles;
    for await (const part of work.stream(searchTask, { units: sequence(units), count: units, shared, cost })) {
      if ((total += part.items.length) > bounds.most) return undefined;
      parts.push(part);
    }
    return joined(baskets.counts.subarray(0, singles), parts, total);
  };
}
