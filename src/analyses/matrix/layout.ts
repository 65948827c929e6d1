import { Problem } from '../../core/problem';
import { counted, quoted, quotedList } from '../../core/words';
import { cellAt, isEmpty, type Column } from '../../table/column';
import { columnNamed, dataColumns, findColumn, rowCountOf, type Table } from '../../table/table';

/** One of the things that a matrix compares. A triangle with no diagonal lacks one item's row or column, or both. */
export interface MatrixItem {
  name: string;
  row?: number;
  values?: Float64Array;
}

const namesIn = (table: Table, labels: Column) =>
  Array.from(table.rowNumbers, (number, row) => String(cellAt(labels, row) ?? `Row ${number}`));

/** The recipe's label, or else a first column of text, or of numbers that repeat the other columns' names. */
function labelColumn(table: Table): Column | undefined {
  if (table.label !== undefined) return findColumn(table, table.label);
  const [first] = table.columns;
  if (!first || isEmpty(first)) return undefined;
  if (first.type !== 'number') return first;
  const repeated = namesIn(table, first).filter((name) => findColumn(table, name));
  return new Set(repeated).size > Math.max(1, rowCountOf(table) - 2) ? first : undefined;
}

/** Rows and columns paired by name, in whatever order they stand. */
function byName(rowNames: string[], columns: MatrixItem[]): MatrixItem[] | undefined {
  const named = new Map(columns.map((column) => [column.name, column]));
  const items = rowNames.map((name, row): MatrixItem => ({ ...named.get(name), name, row }));
  const paired = items.filter(({ values }) => values).length;
  if (new Set(rowNames).size < rowNames.length || paired < 2) return undefined;
  const isShifted = (early: { name: string }[], late: { name: string }[]) =>
    early.length === late.length &&
    paired === early.length - 1 &&
    early.slice(1).every(({ name }, i) => name === late[i].name);
  // A triangle without its diagonal: rows B to Z under columns A to Y, or the reverse.
  if (isShifted(columns, items)) return [columns[0], ...items];
  if (isShifted(items, columns)) return [...items, columns[columns.length - 1]];
  const isOneShort = items.length === columns.length + 1 && paired === columns.length;
  if (isOneShort) return items;
  return paired === items.length || items.length !== columns.length ? items.filter(({ values }) => values) : undefined;
}

function byPlace(rowCount: number, rowNames: string[] | undefined, columns: MatrixItem[]): MatrixItem[] | undefined {
  if (columns.length === rowCount)
    return columns.map((column, row) => ({ ...column, name: rowNames?.[row] ?? column.name, row }));
  if (columns.length !== rowCount + 1) return undefined;
  // The reader skips the empty row of a triangle that has neither a diagonal nor labels.
  const [isUpper, isLower] = [0, rowCount].map((at) => columns[at].values?.every(Number.isNaN));
  if (isLower) return columns.map((column, at) => ({ ...column, row: at ? at - 1 : undefined }));
  return isUpper ? columns.map((column, at) => ({ ...column, row: at < rowCount ? at : undefined })) : undefined;
}

/** Which row and which column belong to each item. `chosen` defaults to every column of numbers. */
export function matrixLayoutOf(table: Table, chosen?: readonly string[]): { items: MatrixItem[]; notes: string[] } {
  const labels = labelColumn(table);
  const rowCount = rowCountOf(table);
  const offered = chosen?.map((name) => columnNamed(table, name)) ?? dataColumns(table);
  const columns = offered
    .filter((column) => column !== labels && (chosen || column.type === 'number' || isEmpty(column)))
    .map((column) => ({
      name: column.name,
      values: isEmpty(column) ? new Float64Array(rowCount).fill(NaN) : columnNamed(table, column.name, 'number').values,
    }));
  const rowNames = labels && namesIn(table, labels);
  const items = (rowNames && byName(rowNames, columns)) ?? byPlace(rowCount, rowNames, columns);
  if (!items)
    throw new Problem(
      `A matrix needs a row and a column for each item, but this has ${counted(rowCount, 'row')} and ${counted(columns.length, 'column')} of numbers. Choose the matrix’s columns, or treat the table as measurements.`,
    );
  const usedRows = new Set(items.map(({ row }) => row));
  const usedColumns = new Set(items.map(({ values }) => values));
  const spareRows = rowNames?.filter((_, row) => !usedRows.has(row)) ?? [];
  const spareColumns = columns.filter(({ values }) => !usedColumns.has(values)).map(({ name }) => name);
  const notes = [];
  if (spareRows.length) notes.push(`Left out, having a row but no column of numbers: ${quotedList(spareRows)}.`);
  if (spareColumns.length) notes.push(`Left out, having a column but no row: ${quotedList(spareColumns)}.`);
  return { items, notes };
}

/** The cell in one item's row and another's column, or NaN. */
export const cellBetween = ({ row }: MatrixItem, { values }: MatrixItem) =>
  values && row !== undefined ? values[row] : NaN;

export const pairWords = (a: MatrixItem, b: MatrixItem) => `${quoted(a.name)} and ${quoted(b.name)}`;
