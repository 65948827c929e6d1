import type { Recipe } from '../../recipe/recipe';
import { cellAt } from '../../table/column';
import { previewTable } from '../../table/read';
import { rowCountOf } from '../../table/table';
import type { Desk } from './query';

const PREVIEW_ROWS = 12;
const PREVIEW_COLUMNS = 300;

/** Reads the whole file, and tells what was guessed. */
export async function reading({ data }: { data: Recipe['data'] }, { workspace, work }: Desk) {
  const { table, notes, ambiguous, settings } = await workspace.read(data, work);
  return { notes, ambiguous, settings, columns: table.columns.map(({ name, type }) => ({ name, type })) };
}

/** The start of the file as these settings would read it. */
export async function preview({ data }: { data: Recipe['data'] }, { workspace, work }: Desk) {
  const { table, ...facts } = await previewTable(workspace.fileFor(data), data, work);
  const shown = { length: Math.min(PREVIEW_ROWS, rowCountOf(table)) };
  const columns = table.columns.slice(0, PREVIEW_COLUMNS).map((column) => ({
    name: column.name,
    type: column.type,
    cells: Array.from(shown, (_, row) => cellAt(column, row)),
  }));
  return { ...facts, columns, columnCount: table.columns.length };
}
