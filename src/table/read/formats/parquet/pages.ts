import type { CompressionCodec, Encoding, SchemaTree } from 'hyparquet';
import { compressors, decompressZstd } from 'hyparquet-compressors';
import { parquetHeader } from 'hyparquet/src/column.js';
import { getMaxDefinitionLevel, getMaxRepetitionLevel } from 'hyparquet/src/schema.js';
import { readVarInt } from 'hyparquet/src/thrift.js';
import { MEGABYTE } from '../../../../core/limits';
import { demand, UnsupportedFeature } from './faults';
import type { LoadedChunk } from './field';
import { viewOf } from './hybrid';

/** Some writers understate a chunk's size, so a page may exceed it up to here. */
const PLAUSIBLE_PAGE = 64 * MEGABYTE;

/** A page's contents, decompressed but still encoded. A leaf that needs no levels has none. */
export interface PageBody {
  repetitions?: Uint8Array;
  definitions?: Uint8Array;
  values: Uint8Array;
}

export interface Page {
  isDictionary: boolean;
  /** With the nulls. */
  count: number;
  encoding: Encoding;
  open(): PageBody;
}

export const isIndexed = ({ isDictionary, encoding }: Page) => !isDictionary && encoding.endsWith('_DICTIONARY');

/**
 * Without a place to write to, fzstd would go on for as long as the stream says. It tests that place with `== 1`,
 * which would spell out all its bytes and take longer than the work itself.
 */
const zstdOutput = (size: number) => Object.assign(new Uint8Array(size), { toString: () => '' });

function decompress(bytes: Uint8Array, size: number, codec: CompressionCodec): Uint8Array {
  if (codec === 'UNCOMPRESSED' || size === 0) return bytes;
  if (codec === 'ZSTD') return decompressZstd(bytes, zstdOutput(size));
  const decompressor = compressors[codec];
  if (!decompressor) throw new UnsupportedFeature(`compressed with ${codec ?? 'an unknown codec'}`);
  if (codec === 'SNAPPY') demand(readVarInt({ view: viewOf(bytes), offset: 0 }) === size);
  return decompressor(bytes, size);
}

function known(encoding: Encoding | undefined): Encoding {
  if (!encoding) throw new UnsupportedFeature('in an unknown encoding');
  return encoding;
}

type Header = ReturnType<typeof parquetHeader>;

function pageOf(header: Header, bytes: Uint8Array, codec: CompressionCodec, leaf: SchemaTree[]): Page {
  const size = header.uncompressed_page_size;
  const [repeats, isOptional] = [getMaxRepetitionLevel(leaf) > 0, getMaxDefinitionLevel(leaf) > 0];
  const { dictionary_page_header: dictionary, data_page_header: first, data_page_header_v2: second } = header;
  if (dictionary) {
    const open = () => ({ values: decompress(bytes, size, codec) });
    demand(dictionary.num_values <= 8 * size);
    return { isDictionary: true, count: dictionary.num_values, encoding: 'PLAIN', open };
  }
  function openFirstVersion(): PageBody {
    let rest = decompress(bytes, size, codec);
    function takeLevels(encoding: Encoding | undefined) {
      if (encoding !== 'RLE') throw new UnsupportedFeature(`in the encoding ${known(encoding)}`);
      const levels = rest.subarray(4, 4 + viewOf(rest).getUint32(0, true));
      rest = rest.subarray(4 + levels.length);
      return levels;
    }
    const repetitions = repeats ? takeLevels(first?.repetition_level_encoding) : undefined;
    const definitions = isOptional ? takeLevels(first?.definition_level_encoding) : undefined;
    return { repetitions, definitions, values: rest };
  }
  if (first)
    return { isDictionary: false, count: first.num_values, encoding: known(first.encoding), open: openFirstVersion };
  demand(second);
  const middle = second.repetition_levels_byte_length;
  const end = middle + second.definition_levels_byte_length;
  demand(middle >= 0 && end >= middle && end <= size);
  const open = () => ({
    repetitions: repeats ? bytes.subarray(0, middle) : undefined,
    definitions: isOptional ? bytes.subarray(middle, end) : undefined,
    values: decompress(bytes.subarray(end), size - end, second.is_compressed ? codec : 'UNCOMPRESSED'),
  });
  return { isDictionary: false, count: second.num_values, encoding: known(second.encoding), open };
}

/** A chunk's pages. Their sizes and counts are checked against the footer before any is unpacked. */
export function pagesOf({ bytes, codec, valueCount, unpacked }: LoadedChunk, leaf: SchemaTree[]): Page[] {
  const reader = { view: viewOf(bytes), offset: 0 };
  const pages: Page[] = [];
  let room = Math.max(unpacked, PLAUSIBLE_PAGE, 20 * bytes.length);
  for (let left = valueCount; left > 0;) {
    const header = parquetHeader(reader);
    const body = bytes.subarray(reader.offset, (reader.offset += header.compressed_page_size));
    room -= header.uncompressed_page_size;
    demand(body.length === header.compressed_page_size && header.uncompressed_page_size >= 0 && room >= 0);
    if (header.type === 'INDEX_PAGE') continue;
    const page = pageOf(header, body, codec, leaf);
    if (!page.isDictionary) left -= page.count;
    demand(page.count >= 0 && left >= 0);
    if (page.count) pages.push(page);
  }
  return pages;
}
