import { MEGABYTE } from '../../core/limits';
import { rScript } from '../../export/r';
import type { Recipe, Source } from '../../recipe/recipe';
import { takeRows } from '../../table/table';
import { writeTable, writingNotes, type TableFormat } from '../../table/write';
import type { QueryContext } from './query';
import { indicesOfRows } from './selection';

/** The prepared table, or the given rows of it, as a file. */
export async function tableFile(
  { source, format, rows }: { source: Source; format: TableFormat; rows?: Int32Array },
  { workspace, work }: QueryContext,
) {
  const table = await workspace.prepare(source, work);
  const chosen = rows ? takeRows(table, indicesOfRows(table, rows)) : table;
  return { file: await writeTable(chosen, format, work), notes: writingNotes(chosen, format) };
}

/** RStudio opens no script of over 5 MB. */
const MOST_IN_SCRIPT = 3 * MEGABYTE;

export const scriptInR = ({ recipe }: { recipe: Recipe }, { workspace, work }: QueryContext) =>
  rScript(workspace, recipe, work, MOST_IN_SCRIPT);
