// Plain numbers and ISO dates go from bytes to values here, with no string between. A cell that these functions
// decline is left to the rules for text, which give the same values more slowly.

import type { StripArguments } from '../../../numeric/kernels/csv';
import { startOfDay } from '../../calendar';
import { GAP } from '../../column';
import { DATE, type Cells } from '../cells';
import { SPACE, type Tokens } from './tokens';

/** One column of some of a block's rows. `rows` and the cells' arrays lie in the tokens' space. */
export interface Strip {
  tokens: Tokens;
  rows: Int32Array;
  column: number;
}

export const argumentsOf = ({ tokens: { bytes, bounds, firsts }, rows, column }: Strip): StripArguments => [
  bytes.byteOffset,
  bounds.byteOffset,
  firsts.byteOffset,
  rows.byteOffset,
  rows.length,
  column,
];

/** A cell that is still to be read as text. */
export const TEXT = 0;

const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const COLON = 58;
const LETTER_T = 84;
const LETTER_Z = 90;

/** Reads the plain numbers. Counts those with the decimal mark, and those of them whose mark could be for thousands. */
export function scanNumbers(strip: Strip, mark: number, { codes, values }: Cells) {
  const { kernels, counts } = strip.tokens.space;
  kernels.scanNumbers(...argumentsOf(strip), mark, codes.byteOffset, values.byteOffset, counts.byteOffset);
  return { read: counts[0], marked: counts[1], twoWay: counts[2] };
}

function digitsAt(bytes: Uint8Array, start: number, count: number): number {
  let value = 0;
  for (let at = start; at < start + count; at++) {
    const digit = bytes[at] - ZERO;
    if (digit >>> 0 > 9) return NaN;
    value = value * 10 + digit;
  }
  return value;
}

/** The milliseconds of `Thh:mm:ss`, with any fraction and Z after it, or NaN. */
function clockIn(bytes: Uint8Array, start: number, end: number): number {
  const length = end - start - (bytes[end - 1] === LETTER_Z ? 1 : 0);
  if (length < 9 || (bytes[start] !== LETTER_T && bytes[start] !== SPACE)) return NaN;
  if (bytes[start + 3] !== COLON || bytes[start + 6] !== COLON) return NaN;
  const hour = digitsAt(bytes, start + 1, 2);
  const minute = digitsAt(bytes, start + 4, 2);
  const second = digitsAt(bytes, start + 7, 2);
  if (hour > 23 || minute > 59 || second > 59) return NaN;
  const time = ((hour * 60 + minute) * 60 + second) * 1000;
  if (length === 9) return time;
  if (bytes[start + 9] !== POINT || length < 13 || length > 19) return NaN;
  return Number.isNaN(digitsAt(bytes, start + 13, length - 13)) ? NaN : time + digitsAt(bytes, start + 10, 3);
}

/** Reads the ISO dates, and counts them. */
export function scanDates(
  { tokens: { bytes, bounds, firsts }, rows, column }: Strip,
  { codes, values }: Cells,
): number {
  let read = 0;
  for (let i = 0; i < rows.length; i++) {
    const at = firsts[rows[i]] + 2 * column;
    const start = bounds[at];
    const end = at < firsts[rows[i] + 1] ? bounds[at + 1] : start;
    codes[i] = start === end ? GAP : TEXT;
    values[i] = NaN;
    if (end - start < 10 || bytes[start + 4] !== MINUS || bytes[start + 7] !== MINUS) continue;
    const day = startOfDay(digitsAt(bytes, start, 4), digitsAt(bytes, start + 5, 2), digitsAt(bytes, start + 8, 2));
    values[i] = end - start === 10 ? day : day + clockIn(bytes, start + 10, end);
    if (Number.isNaN(values[i])) continue;
    codes[i] = DATE;
    read++;
  }
  return read;
}
