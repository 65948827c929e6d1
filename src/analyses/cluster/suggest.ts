import { countGaps } from '../../table/column';
import { columnNamed, rowCountOf, type Table } from '../../table/table';
import { candidates, nothingSuitable } from '../explore/choose';
import { recogniseMatrix } from '../matrix';

const MOST_COLUMNS = 30;
/** A column with more gaps than this share would cost too many rows. */
const MOST_GAPS = 0.15;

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

/** For a method that takes a ready-made matrix: the matrix if the table is one, or else its sensible columns. */
export function suggestItems(table: Table, what: string, focus?: string) {
  const input = recogniseMatrix(table);
  return input ? { input } : { columns: suggestColumns(table, what, focus) };
}
