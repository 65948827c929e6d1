import { denseCodes, type DenseCodes } from '../numeric/dense-codes';
import { byGroup } from '../numeric/groups';
import { sequence, takeCodes } from '../numeric/indices';
import { ascendingOrder } from '../numeric/sort';
import { GAP } from './column';
import { gatherRows } from './gather';
import type { Table } from './table';

/** A table's rows without their cells. */
export type Rows = Pick<Table, 'rowNumbers' | 'sortRanks'>;

/** The indices of a table's rows in the order that it is listed in. */
export const listedOrder = ({ rowNumbers: { length }, sortRanks }: Rows): Int32Array =>
  sortRanks ? sortRowsBy(sequence(length), sortRanks) : sequence(length);

/** The table with its cells in the order that it is listed in. After a sort, its rows have new numbers. */
export const inListedOrder = (table: Table): Table => (table.sortRanks ? gatherRows(table, listedOrder(table)) : table);

function sortByCounting(rows: Int32Array, { codes, count }: DenseCodes, descending: boolean): Int32Array {
  const keys = takeCodes(codes, rows);
  const gap = count - 1;
  if (descending) for (let i = 0; i < keys.length; i++) if (keys[i] !== gap) keys[i] = gap - 1 - keys[i];
  return takeCodes(rows, byGroup(keys, count).items);
}

/** The indices `rows`, sorted by their cells in a column. Gaps come last either way, and ties keep their order. */
export function sortRowsBy(rows: Int32Array, cells: Float64Array | Int32Array, descending = false): Int32Array {
  const dense = denseCodes(cells);
  if (dense) return sortByCounting(rows, dense, descending);
  const keys = new Float64Array(rows.length);
  const gap = cells instanceof Int32Array ? GAP : NaN;
  for (let i = 0; i < keys.length; i++) {
    const cell = cells[rows[i]];
    keys[i] = cell === gap || Number.isNaN(cell) ? Infinity : descending ? -cell : cell;
  }
  return takeCodes(rows, ascendingOrder(keys));
}
