import { parquetMetadata, parquetRead, parquetSchema, type SchemaTree } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { LIMITS } from '../../../core/limits';
import { isOutOfMemory, isProblem, Problem } from '../../../core/problem';
import { quoted } from '../../../core/words';
import { CellsBuilder } from '../cells';
import { checkBytes, checkShape } from '../limits';
import type { Loading, Sheet } from '../sheet';
import { headRows } from '../source';

const UNITS_A_MILLISECOND = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 };

/** A time of day arrives as a bare count, which would pass for a measurement. */
function converterFor({ element: { logical_type: logical } }: SchemaTree): (cell: unknown) => unknown {
  if (logical?.type !== 'TIME') return (cell) => cell;
  const clockOf = (count: unknown) =>
    new Date(Number(count) / UNITS_A_MILLISECOND[logical.unit]).toISOString().slice(11, 23);
  return (cell) => (cell === null || cell === undefined ? null : clockOf(cell).replace('.000', ''));
}

async function readParquet({ name, bytes: { buffer: file }, isPreview }: Loading): Promise<Sheet> {
  const metadata = parquetMetadata(file);
  const fields = parquetSchema(metadata).children;
  checkShape(Number(metadata.num_rows), fields.length);
  const chunks = metadata.row_groups.flatMap(({ columns }) => columns);
  const unpacked = chunks.reduce((sum, chunk) => sum + Number(chunk.meta_data?.total_uncompressed_size ?? 0), 0);
  checkBytes(`${quoted(name)} unpacks to`, unpacked, LIMITS.fileBytes);
  const rowCount = Math.min(Number(metadata.num_rows), isPreview ? headRows(fields.length) : Infinity);
  const columns = [];
  // One column at a time, so that only one is ever held as objects.
  for (const field of fields) {
    const builder = new CellsBuilder(rowCount);
    const convert = converterFor(field);
    await parquetRead({
      file,
      metadata,
      compressors,
      columns: [field.element.name],
      rowEnd: rowCount,
      onChunk({ columnData, rowStart }) {
        const count = Math.min(columnData.length, rowCount - rowStart);
        for (let at = 0; at < count; at++) builder.set(rowStart + at, convert(columnData[at]));
      },
    });
    columns.push(builder.finish());
  }
  return { facts: { format: 'parquet', names: fields.map(({ element }) => element.name), remarks: [] }, columns };
}

export const load = (loading: Loading) =>
  readParquet(loading).catch((error: unknown) => {
    if (isProblem(error) || isOutOfMemory(error)) throw error;
    throw new Problem(
      `The Parquet file ${quoted(loading.name)} is damaged, incomplete or encrypted. Get a fresh copy, or export it as CSV.`,
    );
  });
