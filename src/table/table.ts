import { closest, distance } from 'fastest-levenshtein';
import { Problem } from '../core/problem';
import { freeName, listed, quoted, quotedList } from '../core/words';
import { countBelow, sequence, takeCodes } from '../numeric/indices';
import { takeColumn, type Column, type ColumnType } from './column';
import { dropUnusedLevels } from './levels';
import { defaultInputs, roleNotes } from './role';

/** The values that a logarithm or a root could not take: those of the expression `subject`, which reads `columns`. */
export interface DomainError {
  scale: string;
  subject: string;
  columns: string[];
  byRowNumber: Map<number, number>;
}

export interface Table {
  /** Each row's number in the file, from 1 and ascending. It survives filters and splits. */
  rowNumbers: Int32Array;
  columns: readonly Column[];
  /** The name of the column that labels the rows. It is left out of `.` and of default column lists. */
  label?: string;
  /**
   * Each row's rank in the order that a sort asked for. The columns stay as they were, so a row keeps its number, its
   * corrections and its fold. Whatever depends on the order of rows asks `sorted-rows.ts`.
   */
  sortRanks?: Int32Array;
  /** Rows with the same number here came from one source row, so no random split parts them. */
  sourceRows?: Int32Array;
  /** Rows to predict collect these in place of an error, since one bad value must not stop the other rows. */
  domainErrors?: DomainError[];
}

export const rowCountOf = (table: Table) => table.rowNumbers.length;

/** A new table whose rows are numbered from 1. */
export const tableOf = (columns: readonly Column[], rowCount: number): Table => ({
  columns,
  rowNumbers: sequence(rowCount, 1),
});

/** The columns that default lists draw on. */
export const dataColumns = (table: Table) => table.columns.filter(({ name }) => name !== table.label);

const columnsByName = new WeakMap<readonly Column[], Map<string, Column>>();

export function findColumn({ columns }: Table, name: string): Column | undefined {
  let byName = columnsByName.get(columns);
  if (!byName) columnsByName.set(columns, (byName = new Map(columns.map((column) => [column.name, column]))));
  return byName.get(name);
}

export function noSuchColumn(name: string, names: readonly string[]): Problem {
  const lower = names.map((known) => known.toLowerCase());
  const nearest = names.length ? closest(name.toLowerCase(), lower) : undefined;
  const isNear = nearest !== undefined && distance(name.toLowerCase(), nearest) <= name.length / 3;
  const wayOut = isNear
    ? `Did you mean ${quoted(names[lower.indexOf(nearest)])}?`
    : names.length
      ? `Choose from ${quotedList(names)}.`
      : 'The table has no columns left.';
  return new Problem(`${name ? `There is no column ${quoted(name)}.` : 'No column is chosen.'} ${wayOut}`);
}

const HOLDS = { number: 'numbers', category: 'categories', date: 'dates' };

/** The named column, which must be of one of `types` if any are given. */
export function columnNamed<Type extends ColumnType = ColumnType>(table: Table, name: string, ...types: Type[]) {
  const column = findColumn(table, name);
  if (!column)
    throw noSuchColumn(
      name,
      table.columns.map((known) => known.name),
    );
  if (types.length && !types.includes(column.type as Type)) {
    const needed = listed(
      types.map((type) => HOLDS[type]),
      3,
      'or',
    );
    throw new Problem(
      `${quoted(name)} holds ${HOLDS[column.type]}, but this needs ${needed}. Choose another column or change its type.`,
    );
  }
  return column as Extract<Column, { type: Type }>;
}

/** The given rows of a column, without the levels that only the others have. */
export function keptIn(column: Column, indices: Int32Array): Column {
  const taken = takeColumn(column, indices);
  return taken.type === 'category' ? dropUnusedLevels(taken) : taken;
}

/** What a table knows of the rows at `indices`, besides their cells. */
export const rowFieldsAt = ({ rowNumbers, sortRanks, sourceRows }: Table, indices: Int32Array) => ({
  rowNumbers: takeCodes(rowNumbers, indices),
  ...(sortRanks && { sortRanks: takeCodes(sortRanks, indices) }),
  ...(sourceRows && { sourceRows: takeCodes(sourceRows, indices) }),
});

/** The rows at the ascending `indices`, with only the levels that they use. */
export function takeRows(table: Table, indices: Int32Array): Table {
  if (indices.length === rowCountOf(table)) return table;
  const columns = table.columns.map((column) => keptIn(column, indices));
  return { ...table, columns, ...rowFieldsAt(table, indices) };
}

/** Each given column replaces the one of its name, and stays a result if that was one, or is added at the end. */
export function withColumns(table: Table, changed: readonly Column[]): Table {
  const byName = new Map(changed.map((column) => [column.name, column]));
  const added = changed.filter(({ name }) => !findColumn(table, name));
  const kept = table.columns.map((old): Column => {
    const column = byName.get(old.name) ?? old;
    return old.isResult && !column.isResult ? { ...column, isResult: true } : column;
  });
  return { ...table, columns: [...kept, ...added] };
}

export const unusedName = (table: Table, wanted: string) =>
  freeName(wanted, (name) => Boolean(findColumn(table, name)));

/** Each named column once. */
export const columnsNamed = <Type extends ColumnType = ColumnType>(
  table: Table,
  names: readonly string[],
  ...types: Type[]
) => [...new Set(names)].map((name) => columnNamed(table, name, ...types));

/** Every column of numbers but the label, whatever its role. */
export const allNumberColumns = (table: Table) => dataColumns(table).filter((column) => column.type === 'number');

/** The numbers that an analysis takes where it names none. */
export const numberColumns = (table: Table) => defaultInputs(allNumberColumns(table));

/** Notes on the numbers that `numberColumns` skips. */
export function skippedNumberNotes(table: Table): string[] {
  const taken = new Set(numberColumns(table));
  return roleNotes(allNumberColumns(table).filter((column) => !taken.has(column)));
}

/** Undefined where the row is not in this table: a filter or a split may have taken it. */
export function indexOfRow({ rowNumbers }: Table, row: number): number | undefined {
  const index = countBelow(rowNumbers, row);
  return rowNumbers[index] === row ? index : undefined;
}
