import { Problem } from '../../core/problem';
import { defineTask, runOne, type Work } from '../../core/work';
import { rowCountOf, type Table } from '../table';

const WRITERS = { xlsx: () => import('./xlsx'), parquet: () => import('./parquet') };
const NANOSECONDS_A_CELL = 1000;

export type BinaryFormat = keyof typeof WRITERS;

const writeTask = defineTask('table.write', async ({ table, format }: { table: Table; format: BinaryFormat }) =>
  (await WRITERS[format]()).write(table),
);

/** A table as a file. The format's writer is loaded only now. */
export async function writeTable(table: Table, format: BinaryFormat, work: Work): Promise<Blob> {
  if (table.columns.length === 0) throw new Problem('The steps leave no columns to export. Switch one of them off.');
  return runOne(work, writeTask, { table, format }, NANOSECONDS_A_CELL * rowCountOf(table) * table.columns.length);
}
