import { listedOrder, type Rows } from '../table/sorted-rows';

const MOST_SENT = 10_000;

/** Whether a result lists a value for every row. The page gets none of a long table. */
export const isListed = (rowCount: number, viewed: boolean) => !viewed || rowCount <= MOST_SENT;

/** A value for each of a table's rows as it is listed, null for those not among `rows`. An item whose row is -1 has none. */
export function perRow<Value>(table: Rows, rows: Int32Array, valueOf: (item: number) => Value) {
  const values = Array<Value | null>(table.rowNumbers.length).fill(null);
  for (let item = 0; item < rows.length; item++) if (rows[item] >= 0) values[rows[item]] = valueOf(item);
  return table.sortRanks ? Array.from(listedOrder(table), (row) => values[row]) : values;
}
