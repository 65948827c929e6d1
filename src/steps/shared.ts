import { checkLimit, LIMITS } from '../core/limits';
import { Problem } from '../core/problem';
import { counted, listed, quoted, whole } from '../core/words';
import type { Column } from '../table/column';
import { findColumn, rowCountOf, withColumns, type Table } from '../table/table';
import type { NewColumn } from './step';

/** The columns of a step, for its few words. */
export const named = (columns: readonly string[]) => listed(columns, 3) || 'columns';

/** Refuses new columns that would overwrite one of the table, or each other. */
export function requireNewNames(table: Table, names: readonly string[]): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name) || findColumn(table, name)) {
      throw new Problem(`There would be two columns named ${quoted(name)}. Rename or drop one of them.`);
    }
    seen.add(name);
  }
}

export function withNewColumns(table: Table, added: readonly Column[]): Table {
  requireNewNames(
    table,
    added.map(({ name }) => name),
  );
  return withColumns(table, added);
}

/** Refuses a table from its counted size, before any of it is made. */
export function checkNewSize(rows: number, columns: number, wayOut: string): void {
  const would = (things: string) => (count: string) => `The table would have ${count} ${things}`;
  checkLimit(rows, LIMITS.rows, would('rows'), wayOut);
  checkLimit(columns, LIMITS.columns, would('columns'), wayOut);
  checkLimit(rows * columns, LIMITS.cells, would('cells'), wayOut);
}

export const columnsAdded = (before: Table, after: Table) =>
  `${counted(after.columns.length - before.columns.length, 'column')} added`;

export const rowsRemoved = (before: Table, after: Table) =>
  `${counted(rowCountOf(before) - rowCountOf(after), 'row')} removed, ${whole(rowCountOf(after))} left`;

/** A new column under the user's name for it, or else under its source's with an ending. */
export const namedOrDerived = (name: string | undefined, source: string, ending: string): NewColumn =>
  name?.trim() ? { stem: name.trim() } : { stem: source, ending, isNamedAfterSource: true };

export const tableReshaped = (before: Table, after: Table) =>
  `${counted(rowCountOf(before), 'row')} became ${whole(rowCountOf(after))}, with ${counted(after.columns.length, 'column')}`;
