import { indicesWhere } from '../../../numeric/indices';
import { lengthOf, type CategoryColumn, type Column, type NumberColumn } from '../../column';

const cellsOf = (column: Column) => (column.type === 'category' ? column.codes : column.values);

/**
 * The margins of a cross-classified table, such as a census's `Total, 2020` beside `Male, 2020` and `Female, 2020`.
 * For each row that `labels` calls a total, how many rows with its other keys add up to it, wherever they stand.
 */
export function marginTerms(
  columns: readonly Column[],
  labels: CategoryColumn,
  isTotal: readonly boolean[],
  tolerance: number,
): Map<number, number> {
  const rowCount = lengthOf(labels);
  const margins = indicesWhere(rowCount, (row) => isTotal[labels.codes[row]]);
  const parts = indicesWhere(rowCount, (row) => !isTotal[labels.codes[row]]);
  // A key, such as the year, has no value of its own in the margins. A sum has.
  const keys = columns.filter((column) => {
    const cells = cellsOf(column);
    const unseen = new Set(Array.from(margins, (row) => cells[row]));
    return parts.some((row) => unseen.delete(cells[row]) && unseen.size === 0);
  });
  const measures = columns.filter(
    (column): column is NumberColumn => column.type === 'number' && !keys.includes(column),
  );
  const keyOf = (row: number) => keys.map((column) => cellsOf(column)[row]).join();
  const groups = new Map(Array.from(margins, (row): [string, number[]] => [keyOf(row), []]));
  if (groups.size < margins.length) return new Map();
  for (const row of parts) groups.get(keyOf(row))?.push(row);

  function termsOf(margin: number): number {
    const rows = groups.get(keyOf(margin))!;
    const adding = measures.filter(({ values }) => {
      const sum = rows.reduce((total, row) => total + (values[row] || 0), 0);
      return Math.abs(sum - values[margin]) <= tolerance * Math.abs(sum);
    });
    return adding.length > 0 && 2 * adding.length >= measures.length ? rows.length : 0;
  }
  return new Map(Array.from(margins, (row) => [row, termsOf(row)]));
}
