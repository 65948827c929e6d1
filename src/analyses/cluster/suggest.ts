import type { Table } from '../../table/table';
import { suggestColumns } from '../choose';
import { recogniseMatrix } from '../matrix';

/** For a method that takes a ready-made matrix: the matrix if the table is one, or else its sensible columns. */
export function suggestItems(table: Table, what: string, focus?: string) {
  const input = recogniseMatrix(table);
  return input ? { input } : { columns: suggestColumns(table, what, focus) };
}
