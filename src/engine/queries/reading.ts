import type { Recipe } from '../../recipe/recipe';
import { appearanceOf } from '../../table/appearance';
import { cellAt } from '../../table/column';
import { previewTable, type Reading } from '../../table/read';
import { rowCountOf } from '../../table/table';
import { unlessProblem } from '../picks';
import type { QueryContext } from './query';

const SHOWN_ROWS = 10;
const SHOWN_COLUMNS = 60;

interface Request {
  data: Recipe['data'];
  /** Only the columns whose names hold this are shown. */
  search?: string;
}

function glimpse({ table, ...facts }: Reading, search = '') {
  const rows = { length: Math.min(SHOWN_ROWS, rowCountOf(table)) };
  const found = table.columns.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()));
  const columns = found.slice(0, SHOWN_COLUMNS).map((column) => ({
    name: column.name,
    type: column.type,
    ...appearanceOf(column),
    cells: Array.from(rows, (_, row) => cellAt(column, row)),
  }));
  return { ...facts, names: table.columns.map(({ name }) => name), columns, more: found.length - columns.length };
}

/** What was guessed, and the top left of the table. */
export type Glimpse = ReturnType<typeof glimpse>;

/** Reads the whole file. */
export async function reading({ data, search }: Request, { workspace, work }: QueryContext) {
  return glimpse(await workspace.read(data, work), search);
}

/** Reads only the start of the file. */
export async function preview({ data, search }: Request, { workspace, work }: QueryContext) {
  return glimpse(await previewTable(workspace.fileFor(data), data, work), search);
}

/** The names of each file's columns. One that cannot be read has none. */
export async function fileColumns({ data }: { data: Recipe['data'][] }, { workspace, work }: QueryContext) {
  const names: string[][] = [];
  for (const each of data) {
    const read = await workspace.read(each, work).catch(unlessProblem);
    names.push(read?.table.columns.map(({ name }) => name) ?? []);
  }
  return names;
}
