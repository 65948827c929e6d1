import { placesIn, takeCodes } from '../../numeric/indices';
import type { Source } from '../../recipe/recipe';
import { rowsWhere } from '../../table/expression/evaluate';
import { namesIn, parse } from '../../table/expression/syntax';
import { takeRows, type Table } from '../../table/table';
import { relatedRows } from '../related-rows';
import type { QueryContext } from './query';

/** The places in the table of those ascending row numbers that it has. */
export const indicesOfRows = (table: Table, rows: Int32Array) =>
  placesIn(table.rowNumbers, rows).filter((place) => place >= 0);

/** The numbers of the rows that meet a condition. */
export async function rowsMeeting(
  { source, condition }: { source: Source; condition: string },
  { workspace, work }: QueryContext,
) {
  const table = await workspace.prepare(source, work);
  return takeCodes(table.rowNumbers, rowsWhere(condition, table));
}

/** How many of the given rows meet each condition. */
export async function countMeeting(
  { source, rows, conditions }: { source: Source; rows: Int32Array; conditions: string[] },
  { workspace, work }: QueryContext,
) {
  const table = await workspace.prepare(source, work);
  const needed = new Set(conditions.flatMap((condition) => namesIn(parse(condition))));
  const selected = takeRows(
    { ...table, columns: table.columns.filter(({ name }) => needed.has(name)) },
    indicesOfRows(table, rows),
  );
  const counts: number[] = [];
  for (const condition of conditions) {
    await work.pause();
    counts.push(rowsWhere(condition, selected).length);
  }
  return counts;
}

/** The rows of one table that belong with the selected rows of another. */
export const rowsRelated = (
  { from, to, rows }: { from: Source; to: Source; rows: Int32Array },
  { workspace, work }: QueryContext,
) => relatedRows(workspace, from, to, rows, work);
