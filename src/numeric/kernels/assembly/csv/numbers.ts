import { GAP, NUMBER, spanOf, TEXT } from './cells';

const PLUS: i32 = 43;
const MINUS: i32 = 45;
const ZERO: i32 = 48;
const LETTER_E: i32 = 101;
const EXACT_BELOW: f64 = 1e14;
const SPLITTER: f64 = 134217729;

const POWERS = memory.data<f64>([
  1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
]);

// @ts-ignore: decorator
@inline function powerOfTen(exponent: i32): f64 {
  return load<f64>(POWERS + (exponent << 3));
}

/** What rounding took from `product`, which is a times b (Dekker, 1971). */
function productError(a: f64, b: f64, product: f64): f64 {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

/** (leading * scale + trailing) / divisor in twice the precision, or NaN if even that is too near a tie to round. */
function longQuotient(leading: f64, scale: f64, trailing: f64, divisor: f64): f64 {
  const high = leading * scale;
  const low = productError(leading, scale, high) + trailing;
  const quotient = high / divisor;
  const back = quotient * divisor;
  const correction = (high - back - productError(quotient, divisor, back) + low) / divisor;
  const rounded = quotient + correction * (1 + 1e-9);
  return rounded == quotient + correction * (1 - 1e-9) ? rounded : NaN;
}

const NO_EXPONENT: i32 = 1 << 20;

/** The whole number after an `e`. */
function exponentIn(start: usize, end: usize): i32 {
  const sign = i32(load<u8>(start));
  const first = start + usize(sign == MINUS || sign == PLUS);
  if (first >= end || end - first > 3) return NO_EXPONENT;
  let size = 0;
  for (let at = first; at < end; at++) {
    const digit = i32(load<u8>(at)) - ZERO;
    if (u32(digit) > 9) return NO_EXPONENT;
    size = size * 10 + digit;
  }
  return sign == MINUS ? -size : size;
}

/** Where the last long number had its decimal mark, or 0, and where its digits ended. */
let longMark: usize = 0;
let longDigitsEnd: usize = 0;

/** An unsigned number of up to 21 digits, with any exponent, or NaN. */
function longNumber(first: usize, end: usize, mark: i32): f64 {
  let leading: i64 = 0;
  let trailing: i64 = 0;
  let trailingDigits = 0;
  let markAt: usize = 0;
  let at = first;
  if (end - first > 45) return NaN;
  for (; at < end; at++) {
    const digit = i32(load<u8>(at)) - ZERO;
    if (u32(digit) > 9) {
      if (digit + ZERO != mark || markAt) break;
      markAt = at;
    } else if (leading < i64(EXACT_BELOW)) leading = leading * 10 + digit;
    else {
      trailing = trailing * 10 + digit;
      trailingDigits++;
    }
  }
  longMark = markAt;
  longDigitsEnd = at;
  if (at - first <= usize(markAt != 0)) return NaN;
  let decimals = markAt ? i32(at - markAt) - 1 : 0;
  if (at < end) decimals -= (load<u8>(at) | 32) == LETTER_E ? exponentIn(at + 1, end) : NO_EXPONENT;
  else if (!markAt && (trailingDigits > 0 || (load<u8>(first) == ZERO && at - first > 1))) return NaN;
  if (decimals > 22 || decimals < -22) return NaN;
  if (trailingDigits == 0) return decimals < 0 ? f64(leading) * powerOfTen(-decimals) : f64(leading) / powerOfTen(decimals);
  if (decimals < 0 || trailingDigits > 6) return NaN;
  return longQuotient(f64(leading), powerOfTen(trailingDigits), f64(trailing), powerOfTen(decimals));
}

/**
 * Reads a column's plain numbers, correctly rounded: up to 15 digits and a power of ten are both exact, so that one
 * operation rounds once (Clinger, 1990). Other cells get the code TEXT. `counts` gets how many were read, how many of
 * those have the decimal mark, and how many of these could have it for thousands. 16 bytes before the text must be there.
 */
export function scanNumbers(bytes: usize, bounds: usize, firsts: usize, rows: usize, count: i32, column: i32,
    mark: i32, codes: usize, values: usize, counts: usize): void {
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const marks = i8x16.splat(i8(mark));
  const zeros = i8x16.splat(i8(ZERO));
  const nines = i8x16.splat(9);
  const tens = i16x8.splat(0x0a01);
  const hundreds = i32x4.splat(0x00010064);
  const myriads = i32x4.splat(0x00012710);
  let read = 0;
  let marked = 0;
  let twoWay = 0;
  for (let i = 0; i < count; i++) {
    const span = spanOf(bounds, firsts, load<i32>(rows + (i << 2)), column);
    const start = bytes + usize(span);
    const end = bytes + usize(span >> 32);
    const isNegative = i32(load<u8>(start) == MINUS);
    const first = start + isNegative;
    const length = i32(end - first);
    const startsWithZero = i32(load<u8>(first) == ZERO);

    // Most numbers fit one vector, where they stand at the right end and the digits before the mark move up by one.
    const text = v128.load(end - 16);
    const inside = i8x16.gt_s(lanes, i8x16.splat(i8(15 - length)));
    const found = i8x16.bitmask(v128.and(i8x16.eq(text, marks), inside));
    const lane = 31 - clz(found);
    const closing = i8x16.add(lanes, i8x16.gt_s(i8x16.splat(i8(lane + 1)), lanes));
    const digits = i8x16.swizzle(v128.and(i8x16.sub(text, zeros), inside), closing);
    let hasMark = i32(found != 0);
    let decimals = select(15 - lane, 0, hasMark);
    let wholeDigits = length - decimals - hasMark;
    let size: f64;
    const isShort = i32(u32(length - hasMark - 1) < 15) & i32(!v128.any_true(i8x16.sub_sat_u(digits, nines)));
    // A whole number with a leading zero is a code.
    if (isShort & (hasMark | (startsWithZero ^ 1) | i32(length == 1))) {
      const pairs = i16x8.shr_u(i16x8.mul(digits, tens), 8);
      const fours = i32x4.dot_i16x8_s(pairs, hundreds);
      const eights = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_u(fours, fours), myriads);
      size = f64(i64(i32x4.extract_lane(eights, 0)) * 100000000 + i32x4.extract_lane(eights, 1)) / powerOfTen(decimals);
    } else {
      size = length > 0 ? longNumber(first, end, mark) : NaN;
      if (isNaN(size)) {
        store<i32>(codes + (i << 2), start == end ? GAP : TEXT);
        store<f64>(values + (i << 3), NaN);
        continue;
      }
      hasMark = i32(longMark != 0);
      decimals = longDigitsEnd == end ? i32(end - longMark) - 1 : 0;
      wholeDigits = i32(longMark - first);
    }
    store<i32>(codes + (i << 2), NUMBER);
    store<u64>(values + (i << 3), reinterpret<u64>(size) | u64(isNegative) << 63);
    read++;
    marked += hasMark;
    twoWay += hasMark & i32(decimals == 3) & i32(u32(wholeDigits - 1) < 3) & (startsWithZero ^ 1);
  }
  store<i32>(counts, read);
  store<i32>(counts, marked, 4);
  store<i32>(counts, twoWay, 8);
}
