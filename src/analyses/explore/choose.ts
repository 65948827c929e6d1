import { Problem } from '../../core/problem';
import { GAP, type Column } from '../../table/column';
import { dataColumns, type Table } from '../../table/table';
import { isNamedAsKey } from './profile/column-checks';

// What a new analysis starts with. Every test here stops early on most columns, so that wide tables stay quick.

/** With no more values than this, a column of numbers can stand for groups. */
export const FEW_VALUES = 8;

/** How many different values a column has, counted no further than `most` + 1. */
export function distinctUpTo(column: Column, most: number): number {
  const isCategory = column.type === 'category';
  const cells = isCategory ? column.codes : column.values;
  const enough = isCategory ? Math.min(most + 1, column.levels.length) : most + 1;
  const seen = new Set<number>();
  for (let i = 0; i < cells.length && seen.size < enough; i++) {
    if (isCategory ? cells[i] !== GAP : !Number.isNaN(cells[i])) seen.add(cells[i]);
  }
  return seen.size;
}

/** Text that hardly repeats, numbers that count the rows, or whole numbers under a name such as `customer_id`. */
function namesRows(column: Column): boolean {
  if (column.type === 'category') return column.levels.length > Math.max(2, 0.9 * column.codes.length);
  const { values, name, type } = column;
  if (type === 'date' || !Number.isInteger(values[0])) return false;
  return isNamedAsKey(name) || (values.length > FEW_VALUES && values.every((value, row) => value === values[0] + row));
}

/** The columns that vary and are neither identifiers nor the label, by what they can do. `focus` leads its lists. */
export function candidates(table: Table, focus?: string) {
  const sized = dataColumns(table)
    .map((column) => ({ ...column, distinct: distinctUpTo(column, 50) }))
    .filter((column) => column.name === focus || (column.distinct > 1 && !namesRows(column)));
  type Sized = (typeof sized)[number];
  const named = (fits: (column: Sized) => boolean, isSecondBest: (column: Sized) => boolean = () => false) => {
    const place = (column: Sized) => (column.name === focus ? -1 : Number(isSecondBest(column)));
    return sized
      .filter(fits)
      .sort((a, b) => place(a) - place(b))
      .map(({ name }) => name);
  };
  return {
    numbers: named(
      ({ type }) => type === 'number',
      ({ distinct }) => distinct <= FEW_VALUES,
    ),
    dates: named(({ type }) => type === 'date'),
    categories: named(({ type }) => type === 'category'),
    groupings: named(
      ({ type, distinct }) => distinct > 1 && distinct <= (type === 'category' ? 50 : FEW_VALUES),
      ({ type, distinct }) => type !== 'category' || distinct > FEW_VALUES,
    ),
  };
}

export const nothingSuitable = (what: string, needs: string) =>
  new Problem(`${what} needs ${needs}. Identifiers and constants do not count. Check the columns’ types in the data.`);
