import { Problem } from '../core/problem';
import { quoted } from '../core/words';
import type { Column } from '../table/column';
import { distinctUpTo } from '../table/distinct';
import { columnNamed, columnsNamed, type Table } from '../table/table';
import type { BasketOptions } from './options';

/** How a column gives items: as they stand, as `column=value`, under its own name where it is set, or cut from a text. */
export type ItemSource = { column: string } & (
  { as: 'item' | 'level' | 'flag' | 'words' } | { as: 'list'; separator: string }
);

/** Where a table keeps its baskets, with nothing left to guess, so that other rows are read alike. */
export interface Layout {
  basket?: string;
  sources: ItemSource[];
}

/** With more different numbers than this, a column is a measure and no set of items. */
export const MOST_NUMBER_ITEMS = 20;

export const SET = /^(1|true|t|yes|y)$/i;
const BINARY = /^(0|1|true|false)$/i;
const BROAD = /^(0|1|true|false|t|f|yes|no|y|n)$/i;

export function isFlag(column: Column, flags: BasketOptions['flags']): boolean {
  if (flags === 'none' || column.type === 'date') return false;
  if (column.type === 'category')
    return column.levels.every((level) => (flags === 'broad' ? BROAD : BINARY).test(level));
  const most = flags === 'broad' ? Infinity : 1;
  return column.values.every(
    (value) => Number.isNaN(value) || (Number.isInteger(value) && value >= 0 && value <= most),
  );
}

const SEPARATORS = [';', '|', ','];
const LEVELS_LOOKED_AT = 2000;

/** The separator that most of a column's texts hold, with the share of them that do. */
export function likelySeparator(column: Column) {
  const texts = column.type === 'category' ? column.levels.slice(0, LEVELS_LOOKED_AT) : [];
  const shareWith = (separator: string) => texts.filter((text) => text.includes(separator)).length / texts.length || 0;
  return SEPARATORS.map((separator) => ({ separator, share: shareWith(separator) })).sort(
    (a, b) => b.share - a.share,
  )[0];
}

function itemSource(table: Table, column: string, { basket, separator }: BasketOptions): ItemSource {
  const items = columnNamed(table, column, 'category', 'number');
  if (column === basket)
    throw new Problem(`${quoted(column)} is both the basket and the item. Choose another for one.`);
  if (separator !== undefined) return { column, as: 'list', separator };
  return basket === undefined
    ? { column, as: 'list', separator: likelySeparator(items).separator }
    : { column, as: 'item' };
}

function columnSource(column: Column, flags: BasketOptions['flags']): ItemSource {
  if (isFlag(column, flags)) return { column: column.name, as: 'flag' };
  if (column.type === 'number' && distinctUpTo(column, MOST_NUMBER_ITEMS) > MOST_NUMBER_ITEMS) {
    throw new Problem(
      `${quoted(column.name)} has over ${MOST_NUMBER_ITEMS} different numbers, which make poor items. Cut it into bins with a step, or leave it out.`,
    );
  }
  return { column: column.name, as: 'level' };
}

/** The columns that the options ask for. */
export const basketColumns = ({ basket, item, columns = [] }: BasketOptions) => [
  ...new Set([...(basket === undefined ? [] : [basket]), ...(item === undefined ? columns : [item])]),
];

export function layoutOf(table: Table, options: BasketOptions): Layout {
  const { basket, item, columns = [], flags } = options;
  if (basket !== undefined) columnNamed(table, basket);
  if (item !== undefined) return { basket, sources: [itemSource(table, item, options)] };
  const chosen = columnsNamed(table, columns, 'category', 'number').filter(({ name }) => name !== basket);
  if (chosen.length === 0)
    throw new Problem('No items are chosen. Choose a column of items, or tick some categories or flags.');
  return { basket, sources: chosen.map((column) => columnSource(column, flags)) };
}
