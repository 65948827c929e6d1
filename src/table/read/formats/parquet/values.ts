import type { DecodedArray, Encoding, SchemaElement } from 'hyparquet';
import { alpDecode } from 'hyparquet/src/alp.js';
import { deltaBinaryUnpack, deltaByteArray, deltaLengthByteArray } from 'hyparquet/src/delta.js';
import { byteStreamSplit } from 'hyparquet/src/encoding.js';
import { readPlain } from 'hyparquet/src/plain.js';
import { LIMITS } from '../../../../core/limits';
import { checkBytes } from '../../limits';
import { demand, UnsupportedFeature } from './faults';
import { decodeHybrid, unpackBits, viewOf } from './hybrid';

/** Some values of a page, with no null among them. */
export interface Encoded {
  bytes: Uint8Array;
  encoding: Encoding;
  count: number;
}

/** Booleans as 0 and 1. */
export function decodeBooleans({ bytes, encoding, count }: Encoded, into: Int32Array): Int32Array {
  if (encoding === 'RLE') return decodeHybrid(bytes.subarray(4), 1, into);
  demand(encoding === 'PLAIN');
  unpackBits(viewOf(bytes), 0, 1, into, 0, count);
  return into;
}

/** Places in the dictionary. */
export const decodeIndices = (bytes: Uint8Array, into: Int32Array) => decodeHybrid(bytes.subarray(1), bytes[0], into);

/** Each text repeats the start of the one before it, so a few bytes can stand for any number. */
function checkPrefixes({ bytes, count }: Encoded): void {
  const reader = { view: viewOf(bytes), offset: 0 };
  const [prefixes, suffixes] = [new Int32Array(count), new Int32Array(count)];
  deltaBinaryUnpack(reader, count, prefixes);
  deltaBinaryUnpack(reader, count, suffixes);
  let [length, total, left] = [0, 0, bytes.length - reader.offset];
  for (let at = 0; at < count; at++) {
    left -= suffixes[at];
    demand(prefixes[at] >= 0 && prefixes[at] <= length && suffixes[at] >= 0 && left >= 0);
    total += length = prefixes[at] + suffixes[at];
  }
  checkBytes('A page of the Parquet file unpacks to', total, LIMITS.textBytes);
}

/** The values in their physical type: a typed array for numbers, and otherwise a list. */
export function physicalValues(encoded: Encoded, { type, type_length: width }: SchemaElement): DecodedArray {
  const { bytes, encoding, count } = encoded;
  demand(type);
  if (type === 'BOOLEAN') return Array.from(decodeBooleans(encoded, new Int32Array(count)), Boolean);
  const reader = { view: viewOf(bytes), offset: 0 };
  const filled = <Values>(decode: (from: typeof reader, count: number, into: Values) => void, into: Values) => {
    decode(reader, count, into);
    return into;
  };
  function decoded(): DecodedArray {
    if (encoding === 'PLAIN' || encoding === 'BYTE_STREAM_SPLIT') {
      demand(count * (type === 'FIXED_LEN_BYTE_ARRAY' ? (width ?? 0) : 4) <= bytes.length);
      return encoding === 'PLAIN'
        ? readPlain(reader, type!, count, width)
        : byteStreamSplit(reader, count, type!, width);
    }
    if (encoding === 'ALP') return alpDecode(reader, count, type!);
    if (encoding === 'DELTA_BINARY_PACKED')
      return filled(deltaBinaryUnpack, type === 'INT32' ? new Int32Array(count) : new BigInt64Array(count));
    if (encoding === 'DELTA_LENGTH_BYTE_ARRAY') return filled(deltaLengthByteArray, Array<Uint8Array>(count));
    if (encoding !== 'DELTA_BYTE_ARRAY') throw new UnsupportedFeature(`in the encoding ${encoding}`);
    checkPrefixes(encoded);
    return filled(deltaByteArray, Array<Uint8Array>(count));
  }
  const values = decoded();
  // Its typed arrays lie on the buffer behind the page, so they do not stop at the page's end.
  demand(encoding !== 'PLAIN' || reader.offset <= bytes.length);
  return values;
}
