import { cellAt } from './column';
import { findColumn, type Table } from './table';

/** What to call each of some rows: its label, or failing that its number in the file. No two are alike. */
export function rowLabels(table: Table, rows: Int32Array, beforeNumber = ''): string[] {
  const column = table.label === undefined ? undefined : findColumn(table, table.label);
  const taken = new Set<string>();
  return Array.from(rows, (row) => {
    const number = table.rowNumbers[row];
    let label = String((column && cellAt(column, row)) ?? `${beforeNumber}${number}`);
    while (taken.has(label)) label += ` (row ${number})`;
    taken.add(label);
    return label;
  });
}
