import { takeCodes } from '../numeric/indices';
import { GAP, type Column } from './column';
import { dropUnusedLevels } from './levels';
import { tableOf, type Table } from './table';

// Rows in any order and any number of times, as joins and reshaping need them. The index -1 gives a gap.

function gatherCodes(codes: Int32Array, indices: Int32Array): Int32Array {
  const gathered = new Int32Array(indices.length);
  for (let i = 0; i < indices.length; i++) gathered[i] = indices[i] < 0 ? GAP : codes[indices[i]];
  return gathered;
}

function gatherNumbers(values: Float64Array, indices: Int32Array): Float64Array {
  const gathered = new Float64Array(indices.length);
  for (let i = 0; i < indices.length; i++) gathered[i] = indices[i] < 0 ? NaN : values[indices[i]];
  return gathered;
}

/** A column for rows with new numbers. A category has only the levels that they use. */
export function gatherColumn(column: Column, indices: Int32Array): Column {
  if (column.type === 'category') return dropUnusedLevels({ ...column, codes: gatherCodes(column.codes, indices) });
  const values = gatherNumbers(column.values, indices);
  if (column.type === 'date') return { ...column, values };
  // That list counts in the old numbers.
  const { infiniteRows: _, ...traits } = column;
  return { ...traits, values };
}

/** A new table of the rows at `indices`, numbered from 1, which remembers the source row of each. */
export const gatherRows = (table: Table, indices: Int32Array): Table => ({
  ...tableOf(
    table.columns.map((column) => gatherColumn(column, indices)),
    indices.length,
  ),
  label: table.label,
  sourceRows: takeCodes(table.sourceRows ?? table.rowNumbers, indices),
});
