import { parquetMetadata, parquetSchema, type ColumnChunk, type FileMetaData, type SchemaTree } from 'hyparquet';
import { LIMITS } from '../../../../core/limits';
import { bytesOf } from '../../../../core/memory';
import { quoted, quotedList } from '../../../../core/words';
import { sumBy } from '../../../../numeric/summary';
import { ARROW_SCHEMA_KEY } from '../../../arrow';
import type { DataFile } from '../../data-file';
import { checkBytes, checkShape } from '../../limits';
import { headRows } from '../../source';
import { arrowFields } from './arrow-schema';
import { demand, explained, refusal } from './faults';
import type { LeafChunk, ParquetField } from './field';
import { pandasFacts } from './pandas';

/** The footer's length, and then the same four letters as at the start. */
const TAIL_BYTES = 8;
const MAGIC_BYTES = 4;

const encrypted = (name: string) =>
  refusal(name, 'is encrypted. Save it without encryption in a program that has its key, and open that.');

async function metadataOf({ name, bytes }: DataFile): Promise<FileMetaData> {
  const tail = await bytesOf(bytes.slice(Math.max(MAGIC_BYTES, bytes.size - TAIL_BYTES)));
  const magic = String.fromCharCode(...tail.subarray(MAGIC_BYTES));
  if (magic === 'PARE') throw encrypted(name);
  if (magic !== 'PAR1')
    throw refusal(name, 'is cut short: its end is missing. Copy or download it again, once it is written in full.');
  const start = bytes.size - TAIL_BYTES - new DataView(tail.buffer).getUint32(0, true);
  demand(start >= MAGIC_BYTES);
  const metadata = parquetMetadata((await bytesOf(bytes.slice(start))).buffer);
  const chunks = metadata.row_groups.flatMap(({ columns }) => columns);
  if (chunks.some((chunk) => chunk.crypto_metadata)) throw encrypted(name);
  if (chunks.some(({ file_path }) => file_path && !file_path.endsWith(name)))
    throw refusal(name, 'only lists the parts of a data set, whose rows are in other files. Open one of those.');
  const unpacked = sumBy(chunks, (chunk) => Number(chunk.meta_data?.total_uncompressed_size));
  demand(unpacked >= 0);
  checkBytes(`${quoted(name)} unpacks to`, unpacked, LIMITS.fileBytes);
  return metadata;
}

function chunkOf({ meta_data: meta }: ColumnChunk, fileSize: number): LeafChunk {
  demand(meta);
  // Writers give no dictionary's place as nothing or as 0, and some give that of the data as 0 where there are none.
  const places = [meta.dictionary_page_offset, meta.data_page_offset].map(Number).filter((place) => place > 0);
  const start = Math.min(...places);
  const end = start + Number(meta.total_compressed_size);
  const [valueCount, unpacked] = [Number(meta.num_values), Number(meta.total_uncompressed_size)];
  demand(start <= end && end <= fileSize && valueCount >= 0 && unpacked >= 0);
  return { start, end, codec: meta.codec, valueCount, unpacked };
}

function leavesUnder(path: SchemaTree[]): SchemaTree[][] {
  const { children, element } = path.at(-1)!;
  return element.type && children.length === 0 ? [path] : children.flatMap((child) => leavesUnder([...path, child]));
}

/** The row groups that hold the first rows, each with how many of them. */
function groupsFor({ row_groups: groups }: FileMetaData, most: number) {
  let left = most;
  return groups.flatMap(({ num_rows: count, columns }) => {
    demand(count >= 0);
    const rows = Math.min(left, Number(count));
    left -= rows;
    return rows ? [{ rows, columns }] : [];
  });
}

function zoneNotes(fields: readonly ParquetField[]): string[] {
  const zoned = fields.filter(({ zone }) => zone && !/^((Etc\/)?(UTC|GMT)|Z|[+-]00:?00)$/i.test(zone));
  const names = zoned.map(({ name }) => name);
  return names.length ? [`The times in ${quotedList(names)} have a time zone, and are read in UTC.`] : [];
}

function contentsOf(metadata: FileMetaData, fileSize: number, isPreview: boolean) {
  const root = parquetSchema(metadata);
  const held = sumBy(metadata.row_groups, (group) => Number(group.num_rows));
  demand(held >= 0 && (held === Number(metadata.num_rows) || !metadata.num_rows));
  checkShape(held, root.children.length);
  const groups = groupsFor(metadata, isPreview ? headRows(root.children.length) : held);
  const valueOf = (wanted: string) => metadata.key_value_metadata?.find(({ key }) => key === wanted)?.value;
  const [arrow, pandas] = [arrowFields(valueOf(ARROW_SCHEMA_KEY)), pandasFacts(valueOf('pandas'))];
  let leafCount = 0;
  const all = root.children.map((child): ParquetField => {
    const name = child.element.name;
    demand(typeof name === 'string');
    const leaves = leavesUnder([root, child]);
    const [first, last] = [leafCount, (leafCount += leaves.length)];
    const chunksIn = (columns: ColumnChunk[]) => columns.slice(first, last).map((chunk) => chunkOf(chunk, fileSize));
    return {
      ...arrow.get(name),
      name,
      leaves,
      isCategorical: pandas.isCategorical(name),
      frequency: pandas.frequencyOf(name),
      groups: groups.map(({ rows, columns }) => ({ rows, chunks: chunksIn(columns) })),
    };
  });
  demand(groups.every(({ columns }) => columns.length === leafCount) && all.every(({ leaves }) => leaves.length));
  const named = all.filter(({ name }) => !pandas.isUnnamedIndex(name));
  const fields = named.length ? named : all;
  const notes = zoneNotes(fields);
  if (fields.length < all.length)
    notes.unshift('The data frame’s unnamed index is left out. To keep it, give it a name in pandas.');
  return { fields, rowCount: sumBy(groups, ({ rows }) => rows), notes };
}

/** What the file holds, and where. Nothing of a file that is past the limits is unpacked. */
export async function readFooter(file: DataFile, isPreview: boolean) {
  try {
    return contentsOf(await metadataOf(file), file.bytes.size, isPreview);
  } catch (error) {
    throw explained(error, file.name);
  }
}
