import { runRecipe } from '../../src/engine/run';
import { Workspace } from '../../src/engine/workspace';
import { loadRecipe } from '../../src/recipe/load';
import { sourceFor } from '../../src/recipe/tables';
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

/** A recipe with a table for each entry of `files`: its columns, or the name of the table whose file it reads too. */
export function projectOf(files, { tables = {}, ...parts } = {}) {
  const workspace = workspaceOf(files.main);
  const fileOf = (name) =>
    typeof files[name] === 'string' ? fileOf(files[name]) : name === 'main' ? 'd.csv' : `${name}.csv`;
  const others = Object.keys(files).filter((name) => name !== 'main');
  for (const name of others.filter((each) => typeof files[each] !== 'string'))
    workspace.addFile(fileOf(name), { name: fileOf(name), bytes: new Blob([toCsv(files[name])]) });
  const read = Object.fromEntries(others.map((name) => [name, { data: { file: fileOf(name) } }]));
  const recipe = recipeOf({ ...parts, tables: { ...read, ...tables } });
  const parsed = (analysis) => recipeOf({ analyses: [{ id: 'it', ...analysis }] }).analyses[0];
  return {
    workspace,
    recipe,
    table: (name) => workspace.prepare(sourceFor(recipe, name), workspace.startJob()),
    analyse: (analysis) => workspace.analyse(recipe, parsed(analysis), workspace.startJob()),
    async contextFor(analysis) {
      const work = workspace.startJob();
      const { source } = await workspace.runnable(recipe, work);
      const { options, steps } = workspace.request(source, parsed(analysis));
      return { options, context: await workspace.contextFor(recipe.data, steps, work) };
    },
  };
}
