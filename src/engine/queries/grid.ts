import { defineTask, runOne, type Work } from '../../core/work';
import type { Source } from '../../recipe/recipe';
import { arrayOf, cellAt } from '../../table/column';
import { markMatches } from '../../table/search';
import { listedOrder, sortRowsBy } from '../../table/sorted-rows';
import { findColumn, rowCountOf, type Table } from '../../table/table';
import { tableKey } from '../planner';
import type { QueryContext } from './query';
import { indicesOfRows } from './selection';

/** Which rows the grid lists, in which order. */
export interface Arrangement {
  sort?: { column: string; descending: boolean };
  search?: string;
  /** Row numbers, under an id that stands for them in the cache. */
  only?: { id: number | string; rows: Int32Array };
}

const sortRows = defineTask(
  'grid.sort',
  ({ rows, cells, descending }: { rows: Int32Array; cells: Float64Array | Int32Array; descending: boolean }) =>
    sortRowsBy(rows, cells, descending),
);

async function arrange(table: Table, { sort, search, only }: Arrangement, work: Work): Promise<Int32Array> {
  const count = rowCountOf(table);
  const found = new Uint8Array(count).fill(search ? 0 : 1);
  for (const column of search ? table.columns : []) {
    await work.pause();
    markMatches(column, search!, found);
  }
  const chosen = new Uint8Array(count).fill(only ? 0 : 1);
  if (only) for (const index of indicesOfRows(table, only.rows)) chosen[index] = 1;
  const isListed = (row: number) => found[row] & chosen[row];

  const column = sort && findColumn(table, sort.column);
  const rows = search || only ? listedOrder(table).filter(isListed) : listedOrder(table);
  if (!column) return rows;
  return runOne(work, sortRows, { rows, cells: arrayOf(column), descending: sort.descending }, 60 * rows.length);
}

async function listed(source: Source, arrangement: Arrangement, { workspace, work }: QueryContext) {
  const table = await workspace.prepare(source, work);
  const key = ['grid', tableKey(source), { ...arrangement, only: arrangement.only?.id }];
  return { table, order: await workspace.cached(source.data, key, work, (own) => arrange(table, arrangement, own)) };
}

interface Range {
  source: Source;
  arrangement: Arrangement;
  start: number;
  end: number;
}

/** The cells that the grid has room for, row by row. */
export async function window(
  { source, arrangement, start, end, columns }: Range & { columns: string[] },
  context: QueryContext,
) {
  const { table, order } = await listed(source, arrangement, context);
  const shown = columns.flatMap((name) => findColumn(table, name) ?? []);
  const rows = Array.from(order.subarray(start, end), (row) => ({
    number: table.rowNumbers[row],
    cells: shown.map((column) => cellAt(column, row)),
  }));
  return { total: order.length, start, columns: shown.map(({ name }) => name), rows };
}

/** The numbers of a run of listed rows, ascending. */
export async function listedRows({ source, arrangement, start, end }: Range, context: QueryContext) {
  const { table, order } = await listed(source, arrangement, context);
  return order
    .slice(start, end)
    .map((row) => table.rowNumbers[row])
    .sort();
}
