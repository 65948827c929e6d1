import { isFlag, likelySeparator } from '../../../baskets/layout';
import type { BasketOptions } from '../../../baskets/options';
import { arrayOf, type Column } from '../../../table/column';
import { distinctUpTo } from '../../../table/distinct';
import { wordsOfName } from '../../../table/role';
import { dataColumns, type Table } from '../../../table/table';
import { FEW_VALUES, usefulColumns } from '../../choose';

type Recognised = Partial<BasketOptions>;

/** The likeliest first: a file of order lines may name the customer too. */
const BASKET_NAMES = [
  /\b(basket|cart|transaction|trans|tid|receipt|invoice|bill|ticket|order)s?( ?(id|no|nr|number|key))?$/,
  /\b(session|visit|customer|client|member|user)s?( ?(id|no|nr|number|key))?$/,
];
const ITEM_NAME = /\b(item|product|article|sku|stock|description|title|page|tag)/;
const ROWS_LOOKED_AT = 5000;
const LEAST_BASKETS = 10;
const MOST_LEVELS = 50;

/** Its rows come in many short runs of one value, and no value comes back. */
function comesInRuns(column: Column): boolean {
  const cells = arrayOf(column).subarray(0, ROWS_LOOKED_AT);
  const runs = cells.filter((cell, row) => cell !== cells[row - 1]).length;
  return (
    runs >= Math.max(LEAST_BASKETS, cells.length / 100) && runs < 0.8 * cells.length && new Set(cells).size === runs
  );
}

/** In the first rows, some basket has two different items. */
function variesWithin(basket: Column, item: Column): boolean {
  const [keys, items] = [basket, item].map((column) => arrayOf(column).subarray(0, 10 * ROWS_LOOKED_AT));
  const firsts = new Map<number, number>();
  return keys.some((key, row) => (firsts.get(key) ?? firsts.set(key, items[row]).get(key)) !== items[row]);
}

function asLines(columns: readonly Column[]): Recognised | undefined {
  const isNamed = (pattern: RegExp) => (column: Column) => pattern.test(wordsOfName(column.name));
  const levelCount = (column: Column) => (column.type === 'category' ? column.levels.length : 0);
  const keys = [
    ...BASKET_NAMES.flatMap((name) => columns.filter(isNamed(name))),
    ...columns.slice(0, 3).filter(comesInRuns),
  ];
  const others = columns.filter((column) => column.type !== 'date' && !keys.includes(column));
  const items = [
    ...others.filter(isNamed(ITEM_NAME)).sort((a, b) => Math.sign(levelCount(b)) - Math.sign(levelCount(a))),
    ...others.filter((column) => levelCount(column) > FEW_VALUES || columns.length === 2),
  ];
  for (const basket of keys) {
    const item = items.find((column) => variesWithin(basket, column));
    if (item) return { basket: basket.name, item: item.name };
  }
  return undefined;
}

/** The parts of a list come back in other lists, as those of an address or a sentence do not. */
function holdsLists(column: Column): boolean {
  const { separator, share } = likelySeparator(column);
  if (column.type !== 'category' || share < 0.3) return false;
  const parts = column.levels
    .slice(0, ROWS_LOOKED_AT)
    .flatMap((text) => text.split(separator).map((part) => part.trim()));
  return new Set(parts).size < 0.5 * parts.length;
}

function asColumns(table: Table): Recognised | undefined {
  const few = usefulColumns(table).filter((column) => {
    const most = column.type === 'category' ? MOST_LEVELS : FEW_VALUES;
    return column.type !== 'date' && distinctUpTo(column, most) <= most;
  });
  const areFlags = few.every((column) => isFlag(column, 'broad') && distinctUpTo(column, 2) <= 2);
  return few.length < 2 ? undefined : { columns: few.map(({ name }) => name), flags: areFlags ? 'broad' : undefined };
}

/** How a table seems to hold baskets: as a row for each item, as lists, or as categories and flags. */
export function recogniseBaskets(table: Table): Recognised | undefined {
  const lists = dataColumns(table).find(holdsLists);
  return lists ? { item: lists.name } : (asLines(table.columns) ?? asColumns(table));
}
