import { readVarInt } from 'hyparquet/src/thrift.js';
import { demand } from './faults';

// Parquet's hybrid of run lengths and bit packing, in which levels and dictionary indices are stored.

export const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** The most bits that four bytes hold, wherever in the first they start. */
const WORD_WIDTH = 25;

function unpackWords(view: DataView, offset: number, width: number, into: Int32Array, start: number, end: number) {
  const mask = (1 << width) - 1;
  for (let at = start, byte = offset, bit = 0; at < end; at++) {
    into[at] = (view.getInt32(byte, true) >>> bit) & mask;
    bit += width;
    byte += bit >> 3;
    bit &= 7;
  }
}

function bitsAt(view: DataView, first: number, width: number): number {
  let value = 0;
  for (let bit = 0; bit < width; bit++)
    value |= ((view.getUint8(Math.floor((first + bit) / 8)) >> ((first + bit) % 8)) & 1) << bit;
  return value;
}

/** Fills `into` from `start` to `end` with numbers of `width` bits each. */
export function unpackBits(
  view: DataView,
  offset: number,
  width: number,
  into: Int32Array,
  start: number,
  end: number,
) {
  // A word cannot be read from the last three bytes.
  const inWords = width > WORD_WIDTH ? 0 : Math.max(0, Math.floor((8 * (view.byteLength - offset - 4)) / (width || 1)));
  const split = Math.min(end, start + inWords);
  unpackWords(view, offset, width, into, start, split);
  for (let at = split; at < end; at++) into[at] = bitsAt(view, 8 * offset + width * (at - start), width);
}

/** Fills `into`. Runs that reach past its end are cut, so no count in the file decides what is written. */
export function decodeHybrid(bytes: Uint8Array, width: number, into: Int32Array): Int32Array {
  demand(width <= 32);
  if (width === 0) return into.fill(0);
  const reader = { view: viewOf(bytes), offset: 0 };
  for (let at = 0; at < into.length;) {
    const header = readVarInt(reader);
    const [isPacked, length] = [header & 1, header >>> 1];
    const end = Math.min(into.length, at + (isPacked ? 8 * length : length));
    if (isPacked) unpackBits(reader.view, reader.offset, width, into, at, end);
    else into.fill(bitsAt(reader.view, 8 * reader.offset, width), at, end);
    reader.offset += isPacked ? length * width : (width + 7) >> 3;
    at = end;
  }
  return into;
}

/** Whether it starts with a run of `count` ones, as do the definition levels of a page with no null. */
export function isAllOnes(bytes: Uint8Array, count: number): boolean {
  const reader = { view: viewOf(bytes), offset: 0 };
  const header = readVarInt(reader);
  return (header & 1) === 0 && header >>> 1 >= count && bytes[reader.offset] === 1;
}
