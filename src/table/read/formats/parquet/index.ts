import { bytesOf, markLasting } from '../../../../core/memory';
import { defineTask, runAll, type Work } from '../../../../core/work';
import { blocksOf } from '../../../../numeric/indices';
import { sumBy } from '../../../../numeric/summary';
import { arrayOf } from '../../../column';
import type { DataFile } from '../../data-file';
import type { DeclaredTable } from '../../declared';
import type { ParquetField, LoadedField, ByteRange } from './field';

/** The columns of a short table go to a worker several at a time. */
const CELLS_A_UNIT = 200_000;
/** Asking a file for a range costs about as much as reading this many bytes. */
const BYTES_A_REQUEST = 2 ** 16;
/** Rough nanoseconds. */
const [CELL_COST, BYTE_COST] = [15, 20];

const decodeTask = defineTask('decode parquet', async (fields: LoadedField[], fileName: string) =>
  (await import('./column')).decodeFields(fields, fileName),
);

const chunksOf = (fields: readonly ParquetField[]) =>
  fields.flatMap(({ groups }) => groups.flatMap(({ chunks }) => chunks));

/** Gives each range as a copy of its own. Many small ones are cut from one read. */
async function rangeReader(file: Blob, ranges: readonly ByteRange[]) {
  const last = ranges.reduce((most, { end }) => Math.max(most, end), 0);
  const whole = last < BYTES_A_REQUEST * ranges.length ? await bytesOf(file.slice(0, last)) : undefined;
  return async ({ start, end }: ByteRange) => whole?.slice(start, end) ?? bytesOf(file.slice(start, end));
}

/** Reads the footer here, and the columns on the pool. Only the columns under way are held as bytes. */
export async function openParquet(file: DataFile, isPreview: boolean, work: Work): Promise<DeclaredTable> {
  const { fields, rowCount, notes } = await (await import('./footer')).readFooter(file, isPreview);
  const ranges = chunksOf(fields);
  const bytesIn = await rangeReader(file.bytes, ranges);
  async function load(field: ParquetField): Promise<LoadedField> {
    const groups = [];
    for (const group of field.groups) {
      const chunks = await Promise.all(group.chunks.map(async (chunk) => ({ ...chunk, bytes: await bytesIn(chunk) })));
      groups.push({ ...group, chunks });
    }
    return { ...field, groups };
  }
  const blocks = blocksOf(fields.length, Math.ceil(CELLS_A_UNIT / (rowCount || 1)));
  async function* units() {
    for (const [start, end] of blocks) yield Promise.all(fields.slice(start, end).map(load));
  }
  const cost = CELL_COST * rowCount * fields.length + BYTE_COST * sumBy(ranges, ({ unpacked }) => unpacked);
  const batch = { units: units(), count: blocks.length, shared: file.name, cost, movesUnits: true };
  const decoded = (await runAll(work, decodeTask, batch)).flat();
  for (const { column } of decoded) markLasting(arrayOf(column));
  const remarks = [...notes, ...decoded.flatMap((each) => each.notes)].map((note) => ({ note }));
  return { facts: { format: 'parquet', remarks }, declared: decoded.map(({ column }) => column) };
}
