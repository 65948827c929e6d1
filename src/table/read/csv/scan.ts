// Plain numbers and ISO dates go from bytes to values here, with no string between. A cell that these functions
// decline is left to the rules for text, which give the same values more slowly.

import { startOfDay } from '../../calendar';
import { GAP } from '../../column';
import { DATE, NUMBER, type Cells } from '../cells';
import { SPACE } from './tokens';

/** One column of a block. */
export interface Strip {
  bytes: Uint8Array;
  /** A row's cell starts at `spans[row * stride]` and ends at the entry after that. */
  spans: Int32Array;
  stride: number;
}

/** A cell that is still to be read as text. */
export const TEXT = 0;

const PLUS = 43;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const COLON = 58;
const LETTER_T = 84;
const LETTER_Z = 90;
const LETTER_E = 101;
const POWERS = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const EXACT_BELOW = 1e14;
const SPLITTER = 2 ** 27 + 1;

/** What rounding took from `product`, which is a times b (Dekker, 1971). */
function productError(a: number, b: number, product: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

/** (leading * scale + trailing) / divisor in twice the precision, or NaN if even that is too near a tie to round. */
function longQuotient(leading: number, scale: number, trailing: number, divisor: number): number {
  const high = leading * scale;
  const low = productError(leading, scale, high) + trailing;
  const quotient = high / divisor;
  const back = quotient * divisor;
  const correction = (high - back - productError(quotient, divisor, back) + low) / divisor;
  const rounded = quotient + correction * (1 + 1e-9);
  return rounded === quotient + correction * (1 - 1e-9) ? rounded : NaN;
}

/** The whole number after an `e`, or NaN. */
function exponentIn(bytes: Uint8Array, start: number, end: number): number {
  const first = bytes[start] === MINUS || bytes[start] === PLUS ? start + 1 : start;
  if (first >= end || end - first > 3) return NaN;
  const size = digitsAt(bytes, first, end - first);
  return bytes[start] === MINUS ? -size : size;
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

/**
 * Reads the plain numbers, correctly rounded: up to 15 digits and a power of ten are both exact, so that one operation
 * rounds once (Clinger, 1990). Counts those with the decimal mark, and those of them whose mark could be for thousands.
 */
export function scanNumbers({ bytes, spans, stride }: Strip, mark: number, { codes, values }: Cells) {
  let read = 0;
  let marked = 0;
  let twoWay = 0;
  for (let row = 0; row < codes.length; row++) {
    const start = spans[stride * row];
    const end = spans[stride * row + 1];
    codes[row] = start === end ? GAP : TEXT;
    values[row] = NaN;
    const first = bytes[start] === MINUS ? start + 1 : start;
    let leading = 0;
    let trailing = 0;
    let trailingDigits = 0;
    let markAt = -1;
    let at = first;
    for (; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >>> 0 > 9) {
        if (bytes[at] !== mark || markAt >= 0) break;
        markAt = at;
      } else if (leading < EXACT_BELOW) leading = leading * 10 + digit;
      else {
        trailing = trailing * 10 + digit;
        trailingDigits++;
      }
    }
    if (at - first <= (markAt < 0 ? 0 : 1) || at - first > 40) continue;
    let decimals = markAt < 0 ? 0 : at - markAt - 1;
    if (at < end) {
      const exponent = (bytes[at] | 32) === LETTER_E ? exponentIn(bytes, at + 1, end) : NaN;
      if (Number.isNaN(exponent)) continue;
      decimals -= exponent | 0;
    } else if (markAt < 0 && (trailingDigits > 0 || (bytes[first] === ZERO && at - first > 1))) continue;
    if (decimals > 22 || decimals < -22) continue;
    let size = decimals < 0 ? leading * POWERS[-decimals] : leading / POWERS[decimals];
    if (trailingDigits > 0) {
      if (decimals < 0 || trailingDigits > 6) continue;
      size = longQuotient(leading, POWERS[trailingDigits], trailing, POWERS[decimals]);
      if (Number.isNaN(size)) continue;
    }
    codes[row] = NUMBER;
    values[row] = first === start ? size : -size;
    read++;
    if (markAt < 0) continue;
    marked++;
    if (at === end && decimals === 3 && markAt > first && markAt - first <= 3 && bytes[first] !== ZERO) twoWay++;
  }
  return { read, marked, twoWay };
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
export function scanDates({ bytes, spans, stride }: Strip, { codes, values }: Cells): number {
  let read = 0;
  for (let row = 0; row < codes.length; row++) {
    const start = spans[stride * row];
    const end = spans[stride * row + 1];
    codes[row] = start === end ? GAP : TEXT;
    values[row] = NaN;
    if (end - start < 10 || bytes[start + 4] !== MINUS || bytes[start + 7] !== MINUS) continue;
    const day = startOfDay(digitsAt(bytes, start, 4), digitsAt(bytes, start + 5, 2), digitsAt(bytes, start + 8, 2));
    values[row] = end - start === 10 ? day : day + clockIn(bytes, start + 10, end);
    if (Number.isNaN(values[row])) continue;
    codes[row] = DATE;
    read++;
  }
  return read;
}
