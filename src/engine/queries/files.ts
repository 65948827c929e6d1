import { MEGABYTE } from '../../core/limits';
import { runOne } from '../../core/work';
import { rScript } from '../../export/r';
import type { Recipe, Source } from '../../recipe/recipe';
import { takeRows } from '../../table/table';
import { writeTable, type BinaryFormat } from '../../table/write';
import { csvCost, csvTask } from '../../table/write/csv';
import type { Desk } from './query';
import { indicesOfRows } from './selection';

/** The prepared table as a workbook or a Parquet file. */
export async function tableFile(
  { source, format }: { source: Source; format: BinaryFormat },
  { workspace, work }: Desk,
) {
  return writeTable(await workspace.prepare(source, work), format, work);
}

/** The prepared table, or the given rows of it, as a CSV file. */
export async function csv({ source, rows }: { source: Source; rows?: Int32Array }, { workspace, work }: Desk) {
  const table = await workspace.prepare(source, work);
  const chosen = rows ? takeRows(table, indicesOfRows(table, rows)) : table;
  return runOne(work, csvTask, chosen, csvCost(chosen));
}

/** RStudio opens no script of over 5 MB. */
const MOST_IN_SCRIPT = 3 * MEGABYTE;

export const scriptInR = ({ recipe }: { recipe: Recipe }, { workspace, work }: Desk) =>
  rScript(workspace, recipe, work, MOST_IN_SCRIPT);
