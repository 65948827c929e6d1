import { lowerMedian } from '../../../numeric/select';
import { sortedPresent } from '../../../numeric/sort';
import { indexOfMax, mean } from '../../../numeric/summary';
import { arrayOf, GAP, takeColumn, type Column } from '../../../table/column';
import { levelCounts } from '../../../table/levels';

const GRID_POINTS = 20;
const MOST_LEVELS = 20;

/** One row: the column's mean or median, or its commonest level. */
export function typicalColumn(column: Column, centre: 'mean' | 'median'): Column {
  if (column.type === 'category')
    return { ...column, codes: Int32Array.of(column.levels.length ? indexOfMax(levelCounts(column)) : GAP) };
  // The lower median is a value that occurs, so a count stays whole and a date stays on its day.
  const median = (present: Float64Array) => (present.length ? lowerMedian(present) : NaN);
  const value = centre === 'mean' ? mean(column.values) : median(column.values.filter((cell) => !Number.isNaN(cell)));
  return { type: column.type, name: column.name, values: Float64Array.of(value) };
}

/** A typical row. Its `keys` come from one training row, since a mean or a mix of keys would be found in no other table. */
export function typicalRow(columns: readonly Column[], keys: readonly string[], centre: 'mean' | 'median'): Column[] {
  const first = columns.find(({ name }) => keys.includes(name));
  const usual = first && arrayOf(typicalColumn(first, 'median'))[0];
  const row = Int32Array.of(first ? Math.max(0, arrayOf(first).indexOf(usual!)) : 0);
  return columns.map((column) =>
    keys.includes(column.name) ? takeColumn(column, row) : typicalColumn(column, centre),
  );
}

/** The values to try: a category's commonest levels in their order, or a number's quantiles from 2% to 98%. */
export function gridColumn(column: Column): Column {
  if (column.type === 'category') {
    const counts = levelCounts(column);
    return {
      ...column,
      codes: Int32Array.from(counts.keys())
        .sort((a, b) => counts[b] - counts[a])
        .slice(0, MOST_LEVELS)
        .sort(),
    };
  }
  const sorted = sortedPresent(column.values);
  const at = (point: number) => sorted[Math.round((0.02 + (0.96 * point) / (GRID_POINTS - 1)) * (sorted.length - 1))];
  const spread = new Set(Array.from({ length: sorted.length ? GRID_POINTS : 0 }, (_, point) => at(point)));
  // A rare flag has the same value at every quantile.
  return {
    type: column.type,
    name: column.name,
    values: Float64Array.from(spread.size === 1 ? new Set([sorted[0], sorted.at(-1)!]) : spread),
  };
}
