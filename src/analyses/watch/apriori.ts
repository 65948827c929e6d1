import { apriori, counterFor, latticeOf, membersOf, sizeOf } from '../../baskets/apriori';
import { gatherBaskets, itemFinder, type Baskets } from '../../baskets/baskets';
import { countForSupport } from '../../baskets/itemsets';
import { layoutOf } from '../../baskets/layout';
import { Problem } from '../../core/problem';
import { quotedList } from '../../core/words';
import type { Work } from '../../core/work';
import { numberColumn } from '../../table/column';
import { categoryOf } from '../../table/levels';
import { tableOf, type Table } from '../../table/table';
import { recogniseBaskets } from '../patterns/associations/recognise';
import { MOST_WATCHED_ITEMS, type WatchOptions } from './options';
import type { WatchedPoints } from './stage';

const MADE_UP = [
  'bread,butter,milk',
  'bread,butter,jam',
  'milk,tea',
  'bread,milk',
  'bread,butter,jam,milk',
  'bread,butter,milk,tea',
  'bread,jam',
  'milk,tea',
  'butter,milk',
  'bread,butter,jam',
];

function basketsToWatch(table: Table, given: WatchOptions['baskets'], work: Work) {
  const isGiven = given?.item !== undefined || Boolean(given?.columns?.length);
  const found = isGiven ? given : recogniseBaskets(table);
  const own = found ? table : tableOf([categoryOf('list', MADE_UP.length, (row) => MADE_UP[row])], MADE_UP.length);
  const layout = layoutOf(own, { ...(found ?? { item: 'list' }), flags: found?.flags ?? 'binary' });
  return { isMadeUp: !found, gathered: gatherBaskets(own, layout, work) };
}

/** The named items, or else the commonest. */
function itemsToWatch(baskets: Baskets, named: readonly string[] = []): number[] {
  const distinct = [...new Set(named)];
  const numbers = distinct.map(itemFinder(baskets));
  const unknown = distinct.filter((_, at) => numbers[at] < 0);
  if (unknown.length) throw new Problem(`No basket holds ${quotedList(unknown)}. Choose other items.`);
  const commonest = [...baskets.items.slice(0, MOST_WATCHED_ITEMS).keys()];
  const items = [...new Set([...numbers, ...commonest])].slice(0, MOST_WATCHED_ITEMS);
  if (items.length < 2) throw new Problem('Apriori needs at least two different items. Choose other columns.');
  return items;
}

/** A count that about two thirds of the pairs reach, so that some itemsets are ruled out and some are not. */
function tellingCount(lattice: readonly number[], countOf: (itemset: number) => number): number {
  const pairs = lattice
    .filter((itemset) => sizeOf(itemset) === 2)
    .map(countOf)
    .sort((a, b) => a - b);
  return Math.max(1, pairs[Math.floor(0.35 * pairs.length)]);
}

/** Its points are no rows but the itemsets of a few items, with the single items at the top. */
export async function recordApriori(table: Table, options: WatchOptions, work: Work) {
  const { isMadeUp, gathered } = basketsToWatch(table, options.baskets, work);
  const baskets = await gathered;
  const numbers = itemsToWatch(baskets, options.baskets?.items);
  const items = numbers.map((item) => baskets.items[item]);
  const lattice = latticeOf(items.length);
  const countOf = counterFor(baskets, numbers);
  const minCount =
    options.minSupport === undefined
      ? tellingCount(lattice, countOf)
      : countForSupport(options.minSupport, baskets.count);
  const counted = apriori(items.length, countOf, minCount);
  const across = (itemset: number) => {
    const level = lattice.filter((other) => sizeOf(other) === sizeOf(itemset));
    return (level.indexOf(itemset) + 0.5) / level.length;
  };
  const stage: WatchedPoints = {
    x: numberColumn('', Float64Array.from(lattice, across)),
    y: numberColumn(
      '',
      Float64Array.from(lattice, (itemset) => -sizeOf(itemset)),
    ),
    ranges: [
      [0, 1],
      [-items.length - 0.3, -0.6],
    ],
    rowNumbers: isMadeUp ? new Int32Array() : table.rowNumbers,
    isPainted: false,
    notes: isMadeUp ? [`The table seems to hold no baskets, so these are ${MADE_UP.length} made-up ones.`] : [],
  };
  const itemsets = counted.flatMap(({ itemset, count, isFrequent }) =>
    isFrequent ? { items: membersOf(itemset, items), count } : [],
  );
  return {
    ...stage,
    names: lattice.map((itemset) => membersOf(itemset, ['A', 'B', 'C', 'D', 'E']).join('')),
    film: { items, lattice, counted, minCount, baskets: baskets.count },
    outcome: { items, baskets: baskets.count, minCount, counted: counted.length, itemsets },
  };
}
