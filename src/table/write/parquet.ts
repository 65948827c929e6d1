import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import { writeColumn } from 'hyparquet-writer/src/column.js';
import { writeDataPageV2 } from 'hyparquet-writer/src/datapage.js';
import { writeDictionaryPage } from 'hyparquet-writer/src/dictionary.js';
import type { Running } from '../../core/work';
import { blocksOf } from '../../numeric/indices';
import { sumBy } from '../../numeric/summary';
import { ARROW_SCHEMA_KEY, TIMESTAMP, TYPES, UNITS } from '../arrow';
import { DAY } from '../calendar';
import { isGap, type CategoryColumn, type Column } from '../column';
import { levelOrder } from '../levels';
import { rowCountOf, type Table } from '../table';
import { textOrder } from '../text-order';
import { arrowSchema, type ArrowField } from './arrow-schema';

const ROWS_A_GROUP = 2 ** 18;
const PAGE_BYTES = 2 ** 20;
/** Every row group repeats the dictionary. More levels than this are identifiers or free text, with no order to keep. */
const MOST_LEVELS = 10_000;
const [DOUBLE_PRECISION, DAY_UNIT] = [2, 0];

// The writer has its own version of hyparquet, and so of these types.
type Encoder = Parameters<typeof writeColumn>[0]['column'];
type PageData = Parameters<typeof writeColumn>[0]['pageData'];
type SchemaElement = Encoder['element'];
type ColumnChunk = ReturnType<typeof writeColumn>['chunk'];

/** How a column is stored. */
interface Storage extends Pick<ArrowField, 'type' | 'dictionary'> {
  element: Omit<SchemaElement, 'name'>;
  /** For a row that is no gap. */
  valueAt: (row: number) => number | bigint | string;
  /** Where the values are indices into these. */
  levels?: readonly string[];
}

const isAscending = (order: Int32Array) => order.every((code, at) => code === at);

function categoryStorage({ codes, levels }: CategoryColumn): Storage {
  const element = { type: 'BYTE_ARRAY', converted_type: 'UTF8', logical_type: { type: 'STRING' } } as const;
  const type: Storage['type'] = [TYPES.utf8, {}];
  if (levels.length === 0 || (levels.length > MOST_LEVELS && isAscending(levelOrder(levels))))
    return { element, type, valueAt: (row) => levels[codes[row]] };
  const dictionary = { isOrdered: !isAscending(textOrder(levels)) };
  return { element, type, dictionary, levels, valueAt: (row) => codes[row] };
}

function dateStorage(times: Float64Array): Storage {
  if (!times.some((time) => time % DAY))
    return {
      element: { type: 'INT32', converted_type: 'DATE', logical_type: { type: 'DATE' } },
      type: [TYPES.date, { [TIMESTAMP.unit]: DAY_UNIT }],
      valueAt: (row) => times[row] / DAY,
    };
  // The older converted type would say UTC.
  return {
    element: { type: 'INT64', logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: false, unit: 'MILLIS' } },
    type: [TYPES.timestamp, { [TIMESTAMP.unit]: UNITS.millisecond }],
    valueAt: (row) => BigInt(Math.round(times[row])),
  };
}

const microseconds = (seconds: number) => Math.round(1e6 * seconds);

const fitsMicroseconds = (seconds: number) =>
  Number.isNaN(seconds) || (Number.isSafeInteger(microseconds(seconds)) && microseconds(seconds) / 1e6 === seconds);

function storageOf(column: Column): Storage {
  if (column.type === 'category') return categoryStorage(column);
  const { values } = column;
  if (column.type === 'date') return dateStorage(values);
  // Durations that would lose digits stay numbers of seconds.
  if (column.isDuration && values.every(fitsMicroseconds))
    return {
      element: { type: 'INT64' },
      type: [TYPES.duration, { [TIMESTAMP.unit]: UNITS.microsecond }],
      valueAt: (row) => BigInt(microseconds(values[row])),
    };
  return {
    element: { type: 'DOUBLE' },
    type: [TYPES.floatingPoint, { 0: DOUBLE_PRECISION }],
    valueAt: (row) => values[row],
  };
}

/** The library's own dictionary is in order of arrival. This one has all the levels, in their order. */
function writeIndexed(writer: ByteWriter, column: Encoder, levels: readonly string[], pageData: PageData): ColumnChunk {
  const start = BigInt(writer.offset);
  const encoder = new TextEncoder();
  const dictionary = levels.map((level) => encoder.encode(level));
  const dictionarySize = writeDictionaryPage(writer, column, dictionary);
  const dataStart = BigInt(writer.offset);
  const dataSize = writeDataPageV2({ writer, column, encoding: 'RLE_DICTIONARY', pageData });
  return {
    file_offset: start,
    meta_data: {
      type: 'BYTE_ARRAY',
      encodings: ['PLAIN', 'RLE_DICTIONARY'],
      path_in_schema: [column.columnName],
      codec: column.codec,
      num_values: BigInt(pageData.values.length),
      total_compressed_size: BigInt(writer.offset) - start,
      total_uncompressed_size: BigInt(dictionarySize + dataSize),
      dictionary_page_offset: start,
      data_page_offset: dataStart,
    },
  };
}

function pageDataOf(column: Column, { valueAt }: Storage, start: number, end: number): PageData {
  const values = Array.from({ length: end - start }, (_, at) =>
    isGap(column, start + at) ? null : valueAt(start + at),
  );
  const definitionLevels = values.map((value) => (value === null ? 0 : 1));
  return { values, definitionLevels, repetitionLevels: [], maxDefinitionLevel: 1 };
}

export function* write(table: Table): Running<Blob> {
  const { columns } = table;
  const storages = columns.map(storageOf);
  const root: SchemaElement = { name: 'root', num_children: columns.length };
  const elements = columns.map(({ name }, at): SchemaElement => ({
    ...storages[at].element,
    name,
    repetition_type: 'OPTIONAL',
  }));
  const fields = columns.map(({ name, description }, at) => ({ ...storages[at], name, description }));
  const writer = new ByteWriter();
  const kvMetadata = [{ key: ARROW_SCHEMA_KEY, value: arrowSchema(fields) }];
  const file = new ParquetWriter({ writer, schema: [root, ...elements], kvMetadata });
  const { codec, compressors } = file;
  const settings = { codec, compressors, stats: true, pageSize: PAGE_BYTES, columnIndex: false, offsetIndex: false };
  for (const [start, end] of blocksOf(rowCountOf(table), ROWS_A_GROUP)) {
    const chunks: ColumnChunk[] = [];
    // One column at a time, so that only one is ever held as a list.
    for (const [at, element] of elements.entries()) {
      const column = { ...settings, columnName: element.name, element, schemaPath: [root, element] };
      const [pageData, { levels }] = [pageDataOf(columns[at], storages[at], start, end), storages[at]];
      chunks.push(
        levels ? writeIndexed(writer, column, levels, pageData) : writeColumn({ writer, column, pageData }).chunk,
      );
      yield (start + ((end - start) * chunks.length) / columns.length) / rowCountOf(table);
    }
    const size = sumBy(chunks, (chunk) => Number(chunk.meta_data?.total_uncompressed_size));
    file.row_groups.push({ columns: chunks, num_rows: BigInt(end - start), total_byte_size: BigInt(size) });
  }
  file.num_rows = BigInt(rowCountOf(table));
  void file.finish();
  return new Blob([writer.getBuffer()], { type: 'application/vnd.apache.parquet' });
}
