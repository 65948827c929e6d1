import type { Source } from '../../recipe/recipe';
import { writeTable, type BinaryFormat } from '../../table/write';
import type { Desk } from './query';

/** The prepared table as a workbook or a Parquet file. */
export async function tableFile(
  { source, format }: { source: Source; format: BinaryFormat },
  { workspace, work }: Desk,
) {
  return writeTable(await workspace.prepare(source, work), format, work);
}
