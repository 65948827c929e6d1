import type { SchemaElement } from 'hyparquet';
import { DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { GAP } from '../../../column';
import { levelOrder } from '../../../levels';
import { TextIndex } from '../../../text-index';
import { checkLevels } from '../../limits';
import { demand } from './faults';
import { CODES, type Decoder } from './flat';
import { viewOf } from './hybrid';
import { isUnsigned, signedInteger } from './numbers';
import { decodeBooleans, physicalValues, type Encoded } from './values';

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const LENGTH_BYTES = 4;

/** Numbers a column's texts in order of arrival. */
export class Levels {
  private readonly name: string;
  private readonly index: TextIndex;

  /** `most` counts every text that may come. */
  constructor(name: string, most: number) {
    this.name = name;
    this.index = new TextIndex(most);
  }

  /** As in any file, spaces round a text are skipped, line breaks are of one kind, and an empty text is a gap. */
  codeOf(text: string): number {
    const trimmed = text.trim();
    return trimmed ? this.index.add(trimmed.includes('\r') ? trimmed.replace(/\r\n?/g, '\n') : trimmed) : GAP;
  }

  get arrived(): string[] {
    checkLevels(this.name, this.index.texts.length);
    return this.index.texts;
  }

  /** The levels in the default order, to which `codes` are changed. */
  sort(codes: Int32Array): string[] {
    const { arrived } = this;
    const order = levelOrder(arrived);
    const newCodes = new Int32Array(order.length);
    order.forEach((old, code) => (newCodes[old] = code));
    if (order.some((old, code) => old !== code)) recode(codes, newCodes);
    return Array.from(order, (old) => arrived[old]);
  }
}

function recode(codes: Int32Array, newCodes: Int32Array): void {
  for (let row = 0; row < codes.length; row++) if (codes[row] !== GAP) codes[row] = newCodes[codes[row]];
}

/** Where each text ends. The lengths before them are wiped, so that a page of ASCII is ASCII throughout. */
function wipeLengths(page: Uint8Array, count: number): Uint32Array {
  const [view, ends] = [viewOf(page), new Uint32Array(count)];
  for (let at = 0, place = 0; at < count; at++) {
    const length = view.getUint32(place, true);
    view.setUint32(place, 0);
    ends[at] = place += LENGTH_BYTES + length;
    demand(place <= page.length);
  }
  return ends;
}

/** Cutting texts from one string is several times faster than decoding each. */
function decodePlainTexts({ bytes, count }: Encoded, levels: Levels, into: Int32Array): void {
  const page = bytes.slice();
  const ends = wipeLengths(page, count);
  const whole = decoder.decode(page);
  const isAscii = whole.length === page.length;
  for (let at = 0, start = LENGTH_BYTES; at < count; start = ends[at++] + LENGTH_BYTES)
    into[at] = levels.codeOf(isAscii ? whole.slice(start, ends[at]) : decoder.decode(page.subarray(start, ends[at])));
}

const hexadecimal = (bytes: Uint8Array) =>
  `0x${Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')}`;

/** Older writers do not mark their texts as such. Bytes that are no text are spelled out, so that they stay distinct. */
export function textOrBytes(bytes: Uint8Array): string {
  const text = decoder.decode(bytes);
  // oxlint-disable-next-line no-control-regex
  return /[\0-\x08\ufffd]/.test(text) ? hexadecimal(bytes) : text;
}

const isText = ({ converted_type: converted, logical_type: logical }: SchemaElement) =>
  ['UTF8', 'STRING', 'ENUM', 'JSON'].includes(logical?.type ?? converted ?? '');

function spellerOf(element: SchemaElement): (bytes: Uint8Array) => string {
  const kind = element.logical_type?.type ?? element.converted_type;
  if (kind === 'UUID') return DEFAULT_PARSERS.uuidFromBytes as (bytes: Uint8Array) => string;
  if (kind === 'DECIMAL') return (bytes) => String(signedInteger(bytes));
  if (kind === 'GEOMETRY' || kind === 'GEOGRAPHY')
    return (bytes) => JSON.stringify(DEFAULT_PARSERS.geometryFromBytes(bytes));
  return isText(element) ? (bytes) => decoder.decode(bytes) : textOrBytes;
}

/** For texts, booleans, and whole numbers that are too large to be anything but codes. */
export function textDecoder(element: SchemaElement, levels: Levels): Decoder<Int32Array> {
  const spell = spellerOf(element);
  const digitsOf = (value: bigint) => String(isUnsigned(element) ? BigInt.asUintN(64, value) : value);
  function decode(encoded: Encoded, into: Int32Array): void {
    if (element.type === 'BOOLEAN') {
      const bits = decodeBooleans(encoded, into);
      const codes = Int32Array.of(0, 1).map((bit) => (bits.includes(bit) ? levels.codeOf(String(bit === 1)) : GAP));
      return recode(bits, codes);
    }
    if (isText(element) && element.type === 'BYTE_ARRAY' && encoded.encoding === 'PLAIN')
      return decodePlainTexts(encoded, levels, into);
    const values = physicalValues(encoded, element);
    for (let at = 0; at < into.length; at++)
      into[at] = levels.codeOf(typeof values[at] === 'bigint' ? digitsOf(values[at]) : spell(values[at]));
  }
  return { ...CODES, decode };
}
