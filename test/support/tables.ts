import { runRecipe } from '../../src/engine/run';
import { Workspace } from '../../src/engine/workspace';
import { loadRecipe } from '../../src/recipe/load';
import { cellAt, numberColumn } from '../../src/table/column';
import { categoryOf } from '../../src/table/levels';
import { rowCountOf, tableOf } from '../../src/table/table';

/** A column from plain cells: text makes a category, Dates a date column, and null a gap. */
export function makeColumn(name, cells) {
  if (cells.some((cell) => typeof cell === 'string')) return categoryOf(name, cells.length, (row) => cells[row]);
  const column = numberColumn(
    name,
    Float64Array.from(cells, (cell) => cell ?? NaN),
  );
  return cells.some((cell) => cell instanceof Date) ? { ...column, type: 'date' } : column;
}

export function makeTable(columns) {
  const entries = Object.entries(columns);
  return tableOf(
    entries.map(([name, cells]) => makeColumn(name, cells)),
    entries[0][1].length,
  );
}

export const cellsOf = (table) =>
  Object.fromEntries(
    table.columns.map((column) => [
      column.name,
      Array.from({ length: rowCountOf(table) }, (_, row) => cellAt(column, row)),
    ]),
  );

export function toCsv(columns) {
  const cell = (value) => (typeof value === 'string' ? `"${value.replaceAll('"', '""')}"` : (value ?? ''));
  const cells = Object.values(columns);
  const rows = [Object.keys(columns), ...cells[0].map((_, row) => cells.map((column) => column[row]))];
  return rows.map((row) => `${row.map(cell).join(',')}\n`).join('');
}

/** A workspace whose `d.csv` holds a CSV text or plain columns. */
export function workspaceOf(data) {
  const workspace = new Workspace();
  workspace.addFile('d.csv', { name: 'd.csv', bytes: new Blob([typeof data === 'string' ? data : toCsv(data)]) });
  return workspace;
}

/** A recipe for `d.csv`, loaded as a user's is. */
export const recipeOf = ({ data, ...parts }) =>
  loadRecipe(JSON.stringify({ format: 1, data: { file: 'd.csv', ...data }, ...parts }), 'r.json');

/** One analysis, through the whole engine on this thread. */
export async function analyse(data, analysis, { steps = [], read = {} } = {}) {
  const recipe = recipeOf({ data: read, steps, analyses: [{ id: 'it', ...analysis }] });
  return (await runRecipe(workspaceOf(data), recipe)).results.it;
}
