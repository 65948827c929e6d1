import { defineTask, runOne, type Running, type Work } from '../core/work';
import { denseCodes } from '../numeric/dense-codes';
import { sizesOf } from '../numeric/groups';
import { indicesWhere, sequence, takeCodes } from '../numeric/indices';
import { NumberIndex } from '../numeric/number-index';
import { ascendingOrder } from '../numeric/sort';
import { arrayOf, type Column } from '../table/column';
import { columnNamed, rowCountOf, type Table } from '../table/table';
import { checkEntries, entriesOf, type Entries } from './entries';
import type { Layout } from './layout';

/** Stands before each basket's items, and after the last's. */
export const BREAK = -1;

/** Items are numbered from the commonest, so those that reach any support come first, here and in each basket. */
export interface Baskets {
  count: number;
  items: string[];
  /** For each item: the baskets that hold it, its mentions, and its source in the layout. */
  counts: Int32Array;
  mentions: Int32Array;
  sourceOf: Int32Array;
  /** Each basket's items, once each and ascending, between breaks. */
  held: Int32Array;
  /** Where the break before each basket is, with the final one last. */
  breaks: Int32Array;
  /** Each row's basket, or -1. */
  basketOf: Int32Array;
}

export const itemsIn = ({ held, breaks }: Baskets, basket: number) =>
  held.subarray(breaks[basket] + 1, breaks[basket + 1]);

/** Numbers the runs of keys that never fall, as a file's often do. Returns how many there are, or 0 for other keys. */
function numberRuns(keys: Float64Array, runs: Int32Array): number {
  let count = 0;
  for (let row = 0, last = -Infinity; row < keys.length; last = keys[row++]) {
    if (!(keys[row] >= last)) return 0;
    count += Number(keys[row] > last);
    runs[row] = count - 1;
  }
  return count;
}

/** A row with a gap for its key is in no basket. */
function numberBaskets(key: Column): { basketOf: Int32Array; count: number } {
  if (key.type !== 'category') {
    const basketOf = new Int32Array(key.values.length);
    const count = numberRuns(key.values, basketOf);
    if (count > 0) return { basketOf, count };
  }
  const cells = arrayOf(key);
  const dense = denseCodes(cells);
  if (!dense) {
    const index = new NumberIndex(cells.length);
    const basketOf = index.codesOf(
      cells instanceof Int32Array ? Float64Array.from(cells, (code) => (code < 0 ? NaN : code)) : cells,
      true,
    );
    return { basketOf, count: index.count };
  }
  const sizes = sizesOf(dense.codes, dense.count);
  const used = indicesWhere(dense.count - 1, (code) => sizes[code]);
  return { basketOf: takeCodes(placesOf(used, dense.count), dense.codes), count: used.length };
}

/** For each number below `count`, its place in the list, or -1. */
function placesOf(list: Int32Array, count: number): Int32Array {
  const places = new Int32Array(count).fill(-1);
  for (let place = 0; place < list.length; place++) places[list[place]] = place;
  return places;
}

function addSizes(baskets: Int32Array, codes: Int32Array, sizes: Int32Array): void {
  for (let i = 0; i < codes.length; i++) if (codes[i] >= 0 && baskets[i] >= 0) sizes[baskets[i]]++;
}

function deal(baskets: Int32Array, codes: Int32Array, firstItem: number, ends: Int32Array, held: Int32Array): void {
  for (let i = 0; i < codes.length; i++)
    if (codes[i] >= 0 && baskets[i] >= 0) held[++ends[baskets[i]]] = firstItem + codes[i];
}

/** Closes up `held` without the repeats within a basket, and counts the baskets and the repeats of each item. */
function dropRepeats(held: Int32Array, breaks: Int32Array, counts: Int32Array, repeats: Int32Array): void {
  const lastSeen = new Int32Array(counts.length).fill(-1);
  for (let from = 0, to = 0, basket = -1; from < held.length; from++) {
    const item = held[from];
    if (item === BREAK) breaks[++basket] = to;
    else if (lastSeen[item] === basket) {
      repeats[item]++;
      continue;
    } else {
      lastSeen[item] = basket;
      counts[item]++;
    }
    held[to++] = item;
  }
}

const short = new Int32Array(32);

/** In a short basket an item's place is the number of lesser items, which can be counted without a branch. */
function renumberAndSort(held: Int32Array, start: number, end: number, numbers: Int32Array): void {
  const length = end - start;
  if (length > short.length) return held.set(takeCodes(numbers, held.subarray(start, end)).sort(), start);
  for (let i = 0; i < length; i++) short[i] = numbers[held[start + i]];
  for (let i = 0; i < length; i++) {
    const item = short[i];
    let place = start;
    for (let j = 0; j < length; j++) place += (short[j] - item) >>> 31;
    held[place] = item;
  }
}

function sortBaskets(held: Int32Array, breaks: Int32Array, numbers: Int32Array): void {
  for (let basket = 1; basket < breaks.length; basket++)
    renumberAndSort(held, breaks[basket - 1] + 1, breaks[basket], numbers);
}

function breaksFor(sizes: Int32Array): Int32Array {
  const breaks = new Int32Array(sizes.length + 1);
  for (let basket = 0; basket < sizes.length; basket++) breaks[basket + 1] = breaks[basket] + sizes[basket] + 1;
  return breaks;
}

interface Unit {
  layout: Layout;
  key?: Column;
  columns: Column[];
  rowCount: number;
}

const gatherTask = defineTask('baskets.gather', function* ({ layout, key, columns, rowCount }: Unit): Running<Baskets> {
  const { basketOf, count } = key ? numberBaskets(key) : { basketOf: sequence(rowCount), count: rowCount };
  const sizes = new Int32Array(count);
  const all: (Entries & { baskets: Int32Array })[] = [];
  let entryCount = 0;
  for (const [at, source] of layout.sources.entries()) {
    yield;
    const { names, codes, rows } = yield* entriesOf(columns[at], source);
    checkEntries((entryCount += codes.length));
    all.push({ names, codes, baskets: rows ? takeCodes(basketOf, rows) : basketOf });
    addSizes(all[at].baskets, codes, sizes);
  }
  const names = all.flatMap((entries) => entries.names);
  const sources = new Int32Array(names.length);
  const breaks = breaksFor(sizes);
  const held = new Int32Array(breaks[count] + 1).fill(BREAK);
  const ends = breaks.slice();
  let firstItem = 0;
  for (const [at, entries] of all.entries()) {
    yield;
    deal(entries.baskets, entries.codes, firstItem, ends, held);
    sources.fill(at, firstItem, (firstItem += entries.names.length));
  }
  yield;
  const repeats = new Int32Array(names.length);
  const counts = new Int32Array(names.length);
  dropRepeats(held, breaks, counts, repeats);
  yield;
  const order = ascendingOrder(Float64Array.from(counts, (baskets) => (baskets ? -baskets : NaN)));
  sortBaskets(held, breaks, placesOf(order, names.length));
  return {
    count,
    items: Array.from(order, (item) => names[item]),
    counts: takeCodes(counts, order),
    mentions: order.map((item) => counts[item] + repeats[item]),
    sourceOf: takeCodes(sources, order),
    held: held.subarray(0, breaks[count] + 1),
    breaks,
    basketOf,
  };
});

/** Nanoseconds a row. Columns that need no cutting are gathered in about the time that it would take to send them. */
const ROW_COSTS = { item: 2, level: 2, flag: 2, list: 1500, words: 8000 };

export function gatherBaskets(table: Table, layout: Layout, work: Work): Promise<Baskets> {
  const { basket, sources } = layout;
  const unit = {
    layout,
    key: basket === undefined ? undefined : columnNamed(table, basket),
    columns: sources.map(({ column }) => columnNamed(table, column)),
    rowCount: rowCountOf(table),
  };
  return runOne(
    work,
    gatherTask,
    unit,
    sources.reduce((sum, { as }) => sum + ROW_COSTS[as] * unit.rowCount, 0),
  );
}

/** Finds items by name. One that no basket holds is -1. */
export function itemFinder({ items }: Pick<Baskets, 'items'>) {
  const numbers = new Map(items.map((name, item) => [name, item]));
  return (name: string) => numbers.get(name) ?? -1;
}

/** Marks the baskets that hold all the items of any of the sets. */
export function basketsHolding(baskets: Baskets, itemsets: readonly (readonly number[])[]): Uint8Array {
  // A set is tried only on the baskets that hold its rarest item.
  const byRarest = new Map<number, (readonly number[])[]>();
  for (const items of itemsets) {
    const rarest = Math.max(...items);
    if (!items.includes(-1) && !byRarest.get(rarest)?.push(items)) byRarest.set(rarest, [items]);
  }
  const lastSeen = new Int32Array(baskets.items.length).fill(-1);
  const marks = new Uint8Array(baskets.count);
  for (let basket = 0; basket < baskets.count; basket++) {
    for (const item of itemsIn(baskets, basket)) {
      lastSeen[item] = basket;
      if (byRarest.get(item)?.some((items) => items.every((other) => lastSeen[other] === basket))) marks[basket] = 1;
      if (marks[basket]) break;
    }
  }
  return marks;
}
