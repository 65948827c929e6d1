import { Problem } from '../core/problem';
import { countGaps, type Column } from '../table/column';
import { distinctUpTo } from '../table/distinct';
import { countsRows, defaultInputs, roleOf } from '../table/role';
import { columnNamed, dataColumns, rowCountOf, type Table } from '../table/table';

// What a new analysis starts with. Every test here stops early on most columns, so that wide tables stay quick.

/** With no more values than this, a column of numbers can stand for groups. */
export const FEW_VALUES = 8;

/** Up to this many rows, numbers that count up from beyond 1 are more likely years than row numbers. */
const SHORT_SERIES = 30;

/** An identifier, or whole numbers that may be one: they count the rows, or have a name such as `key`. */
export function namesRows(column: Column): boolean {
  if (roleOf(column) === 'identifier') return true;
  if (column.type !== 'number' || !Number.isInteger(column.values[0])) return false;
  const { values, name } = column;
  return isNamedAsKey(name) || (values.length > (values[0] <= 1 ? FEW_VALUES : SHORT_SERIES) && countsRows(column));
}

const TARGET_WORDS =
  /^(target|class|label|outcome|response|y|bad|default|churn|survived|status|species|price|sales|units)$/i;

/** The column whose name, or else the last word of it, says that it is what the table is about. */
export const namedAsTarget = <Named extends { name: string }>(columns: readonly Named[]) =>
  columns.find(({ name }) => TARGET_WORDS.test(name)) ??
  columns.find(({ name }) => TARGET_WORDS.test(name.split(/[\W_]+/).at(-1)!));

/** The columns that vary, and are neither identifiers, added results nor the label. */
export const usefulColumns = (table: Table) =>
  defaultInputs(dataColumns(table)).filter((column) => distinctUpTo(column, 1) > 1 && !namesRows(column));

/** The useful columns, by what they can do. `focus` leads its lists, and then any likely target. */
export function candidates(table: Table, focus?: string) {
  const useful = new Set(usefulColumns(table));
  const sized = dataColumns(table)
    .filter((column) => column.name === focus || useful.has(column))
    .map((column) => ({ ...column, distinct: distinctUpTo(column, 50) }));
  const target = namedAsTarget(sized.filter(({ type, distinct }) => type === 'number' && distinct > FEW_VALUES));
  type Sized = (typeof sized)[number];
  const named = (fits: (column: Sized) => boolean, isSecondBest: (column: Sized) => boolean = () => false) => {
    const place = (column: Sized) =>
      column.name === focus ? -2 : column === target ? -1 : Number(isSecondBest(column));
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

export const isNamedAsKey = (name: string) =>
  /(^|[^a-z])(id|identifier|key|uuid|index|no|nr)$/i.test(name) || /[a-z](ID|Id|Identifier|Key)$/.test(name);

const MOST_COLUMNS = 30;

/** A column with more gaps than this share would cost too many rows. */
export const MOST_GAPS = 0.15;

/** Numbers that vary, name no rows and have few gaps. */
export function suggestColumns(table: Table, what: string, focus?: string): string[] {
  const { numbers } = candidates(table, focus);
  if (numbers.length === 0) throw nothingSuitable(what, 'a column of numbers that vary');
  const full = numbers.filter(
    (name) => name === focus || countGaps(columnNamed(table, name)) <= MOST_GAPS * rowCountOf(table),
  );
  const chosen = new Set((full.length ? full : numbers).slice(0, MOST_COLUMNS));
  return table.columns.map(({ name }) => name).filter((name) => chosen.has(name));
}

/** A column of text that names nearly every row differently, where the recipe has no label. */
export const suggestLabel = (table: Table) =>
  table.label === undefined
    ? table.columns.find((column) => column.type === 'category' && column.levels.length > 0.9 * rowCountOf(table))?.name
    : undefined;
