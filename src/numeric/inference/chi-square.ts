import { chiSquareUpperTail } from '../distributions';
import { square } from '../portable';

/** Counts by row and then column. No row or column is empty. */
export type CrossTable = readonly (readonly number[])[];

const add = (sum: number, count: number) => sum + count;

export function marginsOf(table: CrossTable) {
  const rows = table.map((row) => row.reduce(add));
  const columns = table[0].map((_, j) => table.reduce((sum, row) => sum + row[j], 0));
  return { rows, columns, total: rows.reduce(add) };
}

/** Pearson's test of independence in at least two rows and columns, without a continuity correction. */
export function chiSquareTest(table: CrossTable) {
  const { rows, columns, total } = marginsOf(table);
  const expected = rows.map((row) => columns.map((column) => (row * column) / total));
  const statistic = table
    .flatMap((row, i) => row.map((n, j) => square(n - expected[i][j]) / expected[i][j]))
    .reduce(add);
  const df = (rows.length - 1) * (columns.length - 1);
  return {
    statistic,
    df,
    pValue: chiSquareUpperTail(statistic, df),
    cramersV: Math.min(1, Math.sqrt(statistic / total / (Math.min(rows.length, columns.length) - 1))),
    expected,
    /** Haberman's adjusted residuals, R's `stdres`. */
    residuals: table.map((row, i) =>
      row.map(
        (n, j) => (n - expected[i][j]) / Math.sqrt(expected[i][j] * (1 - rows[i] / total) * (1 - columns[j] / total)),
      ),
    ),
  };
}
