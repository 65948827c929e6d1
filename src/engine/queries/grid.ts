import { defineTask, runOne, type Work } from '../../core/work';
import { indicesWhere } from '../../numeric/indices';
import { ascendingOrder } from '../../numeric/sort';
import type { Source } from '../../recipe/recipe';
import { arrayOf, cellAt, GAP } from '../../table/column';
import { markMatches } from '../../table/search';
import { findColumn, rowCountOf, type Table } from '../../table/table';
import type { Desk } from './query';
import { indicesOfRows } from './selection';

/** Which rows the grid lists, in which order. */
export interface Arrangement {
  sort?: { column: string; descending: boolean };
  search?: string;
  /** Row numbers, under an id that stands for them in the cache. */
  only?: { id: number; rows: Int32Array };
}

/** Gaps come last either way, and equal values keep the file's order. */
const sortRows = defineTask(
  'grid.sort',
  ({ cells, descending }: { cells: Float64Array | Int32Array; descending: boolean }) => {
    const keys = new Float64Array(cells.length);
    const gap = cells instanceof Int32Array ? GAP : NaN;
    for (let row = 0; row < keys.length; row++) {
      keys[row] = cells[row] === gap || Number.isNaN(cells[row]) ? Infinity : descending ? -cells[row] : cells[row];
    }
    return ascendingOrder(keys);
  },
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
  if (!column) return indicesWhere(count, isListed);

  const order = await runOne(work, sortRows, { cells: arrayOf(column), descending: sort.descending }, 60 * count);
  return search || only ? order.filter(isListed) : order;
}

async function listed(source: Source, arrangement: Arrangement, { workspace, work }: Desk) {
  const table = await workspace.prepare(source, work);
  const key = ['grid', source.steps, source.analyses, { ...arrangement, only: arrangement.only?.id }];
  return { table, order: await workspace.cached(source.data, key, work, (own) => arrange(table, arrangement, own)) };
}

interface Range {
  source: Source;
  arrangement: Arrangement;
  start: number;
  end: number;
}

/** The cells that the grid has room for, row by row. */
export async function window({ source, arrangement, start, end, columns }: Range & { columns: string[] }, desk: Desk) {
  const { table, order } = await listed(source, arrangement, desk);
  const shown = columns.flatMap((name) => findColumn(table, name) ?? []);
  const rows = Array.from(order.subarray(start, end), (row) => ({
    number: table.rowNumbers[row],
    cells: shown.map((column) => cellAt(column, row)),
  }));
  return { total: order.length, start, columns: shown.map(({ name }) => name), rows };
}

/** The numbers of a run of listed rows, ascending. */
export async function listedRows({ source, arrangement, start, end }: Range, desk: Desk) {
  const { table, order } = await listed(source, arrangement, desk);
  return order
    .slice(start, end)
    .map((row) => table.rowNumbers[row])
    .sort();
}
