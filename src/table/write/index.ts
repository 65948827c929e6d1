import { Problem } from '../../core/problem';
import { defineTask, runOne, type Work } from '../../core/work';
import { sumBy } from '../../numeric/summary';
import { guardNotes } from '../formula-guard';
import { inListedOrder } from '../sorted-rows';
import { rowCountOf, type Table } from '../table';
import { csvCost, csvTask, guardsAmong, guardsIn } from './csv';

const WRITERS = { xlsx: () => import('./xlsx'), parquet: () => import('./parquet') };
const NANOSECONDS_A_CELL = 1000;

type BinaryFormat = keyof typeof WRITERS;

export const TABLE_FORMATS = ['csv', 'xlsx', 'parquet'] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

const writeTask = defineTask('table.write', async ({ table, format }: { table: Table; format: BinaryFormat }) =>
  (await WRITERS[format]()).write(table),
);

/** A table as a file. A binary format's writer is loaded only now. */
export async function writeTable(given: Table, format: TableFormat, work: Work): Promise<Blob> {
  const table = inListedOrder(given);
  if (table.columns.length === 0) throw new Problem('The steps leave no columns to export. Switch one of them off.');
  if (format === 'csv') return runOne(work, csvTask, table, csvCost(table));
  return runOne(work, writeTask, { table, format }, NANOSECONDS_A_CELL * rowCountOf(table) * table.columns.length);
}

/** What the user must know about a table's file. */
export const writingNotes = ({ columns }: Table, format: TableFormat) =>
  format === 'csv' ? guardNotes(guardsAmong([columns.map(({ name }) => name)]) + sumBy(columns, guardsIn)) : [];
