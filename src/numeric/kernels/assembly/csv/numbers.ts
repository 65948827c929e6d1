import { addCount, GAP, NUMBER, spanOf, TEXT } from './cells';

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
// @ts-ignore: decorator
@inline function productError(a: f64, b: f64, product: f64): f64 {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

/** (leading * scale + trailing) / divisor in twice the precision, or NaN if even that is too near a tie to round. */
// @ts-ignore: decorator
@inline function longQuotient(leading: f64, scale: f64, trailing: f64, divisor: f64): f64 {
  const product = leading * scale;
  const high = product + trailing;
  // These are whole numbers and small, so their sum is exact.
  const low = productError(leading, scale, product) + (trailing - (high - product));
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

/** The value of the `count` digits before `end`, from one to eight, or -1 if some byte is no digit. */
// @ts-ignore: decorator
@inline function digitsBefore(end: usize, count: i32): i64 {
  const digits = (load<u64>(end - 8) ^ 0x3030303030303030) & u64(-1) << u64(64 - 8 * count);
  if ((digits | digits + 0x0606060606060606) & 0xf0f0f0f0f0f0f0f0) return -1;
  const pairs = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ff;
  const fours = (pairs * 100 + (pairs >> 16)) & 0x0000ffff0000ffff;
  return (fours * 10000 + (fours >> 32)) & 0xffffffff;
}

/** A number as programs write a double, with up to 8 digits and then 9 to 22 decimals, or NaN. */
// @ts-ignore: decorator
@inline function longFraction(first: usize, end: usize, markAt: usize): f64 {
  const wholeDigits = i32(markAt - first);
  const decimals = i32(end - markAt) - 1;
  if (u32(wholeDigits - 1) > 7 || u32(decimals - 9) > 13) return NaN;
  const whole = digitsBefore(markAt, wholeDigits);
  const top = decimals > 16 ? digitsBefore(end - 16, decimals - 16) : 0;
  const middle = digitsBefore(end - 8, min(decimals - 8, 8));
  const trailing = digitsBefore(end, 8);
  const leading = f64(whole) * powerOfTen(decimals - 8) + f64(top * 100_000_000 + middle);
  if ((whole | top | middle | trailing) < 0 || leading >= EXACT_BELOW) return NaN;
  return longQuotient(leading, 1e8, f64(trailing), powerOfTen(decimals));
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

/** Like 1.234, whose mark could be for thousands. */
// @ts-ignore: decorator
@inline function isTwoWay(first: usize, end: usize, markAt: usize): bool {
  return end - markAt == 4 && markAt - first - 1 < 3 && load<u8>(first) != ZERO;
}

// Vectors are loaded, because V8 builds a constant one anew each time that it is used.
const LANES = memory.data<u8>([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
const ZEROS = memory.data<u64>([0x3030303030303030, 0x3030303030303030]);
const NINES = memory.data<u64>([0x0909090909090909, 0x0909090909090909]);
const TENS = memory.data<u64>([0x0a010a010a010a01, 0x0a010a010a010a01]);
const HUNDREDS = memory.data<u64>([0x0001006400010064, 0x0001006400010064]);
const MYRIADS = memory.data<u64>([0x0001271000012710, 0x0001271000012710]);
/** From byte n on, a mask of the last n lanes. */
const LAST_LANES = memory.data<i64>([0, 0, -1, -1]);

/** Reads the numbers that fit one vector, and returns how many cells it left as TEXT. It calls nothing, to keep its registers. */
function scanShort(bytes: usize, bounds: usize, firsts: usize, rows: usize, count: i32, column: i32,
    mark: i32, codes: usize, values: usize, counts: usize): i32 {
  const marks = i8x16.splat(i8(mark));
  const lanes = v128.load(LANES);
  const zeros = v128.load(ZEROS);
  const nines = v128.load(NINES);
  const tens = v128.load(TENS);
  const hundreds = v128.load(HUNDREDS);
  const myriads = v128.load(MYRIADS);
  let gaps = 0;
  let left = 0;
  let marked = 0;
  let twoWay = 0;
  for (let i = 0; i < count; i++) {
    const span = spanOf(bounds, firsts, load<i32>(rows + (i << 2)), column);
    const start = bytes + usize(span);
    const end = bytes + usize(span >> 32);
    const isNegative = i32(load<u8>(start) == MINUS);
    const first = start + isNegative;
    const length = end - first;
    if (length - 1 < 16) {
      // The number stands at the right end of the vector.
      const text = v128.load(end - 16);
      const inside = v128.load(LAST_LANES + length);
      const found = i8x16.bitmask(v128.and(i8x16.eq(text, marks), inside));
      let digits = v128.and(i8x16.sub(text, zeros), inside);
      let decimals = 0;
      if (found) {
        decimals = clz(found) - 16;
        // The digits before the mark move up by one.
        digits = i8x16.swizzle(digits, i8x16.add(lanes, v128.not(v128.load(LAST_LANES + decimals))));
      }
      // A whole number with a leading zero is a code.
      const isPlain = found ? length > 1 : bool(i32(length < 16) & (i32(length == 1) | i32(load<u8>(first) != ZERO)));
      if (isPlain && !v128.any_true(i8x16.sub_sat_u(digits, nines))) {
        const fours = i32x4.dot_i16x8_s(i16x8.shr_u(i16x8.mul(digits, tens), 8), hundreds);
        const eights = u64(i64x2.extract_lane(i32x4.dot_i16x8_s(i16x8.narrow_i32x4_u(fours, fours), myriads), 0));
        const size = f64(i64(u64(u32(eights)) * 100000000 + (eights >> 32))) / powerOfTen(decimals);
        store<i32>(codes + (i << 2), NUMBER);
        store<u64>(values + (i << 3), reinterpret<u64>(size) | u64(isNegative) << 63);
        marked += i32(found != 0);
        if (decimals == 3) twoWay += i32(isTwoWay(first, end, end - 4));
        continue;
      }
    }
    store<i32>(codes + (i << 2), start == end ? GAP : TEXT);
    store<f64>(values + (i << 3), NaN);
    if (start == end) gaps++;
    else left++;
  }
  store<i32>(counts, count - gaps - left);
  store<i32>(counts, marked, 4);
  store<i32>(counts, twoWay, 8);
  return left;
}

/**
 * Reads a column's plain numbers, correctly rounded: up to 15 digits and a power of ten are both exact, so that one
 * operation rounds once (Clinger, 1990). Other cells get the code TEXT. `counts` gets how many were read, how many of
 * those have the decimal mark, and how many of these could have it for thousands. 16 bytes before the text must be there.
 */
export function scanNumbers(bytes: usize, bounds: usize, firsts: usize, rows: usize, count: i32, column: i32,
    mark: i32, codes: usize, values: usize, counts: usize): void {
  if (!scanShort(bytes, bounds, firsts, rows, count, column, mark, codes, values, counts)) return;
  for (let i = 0; i < count; i++) {
    if (load<i32>(codes + (i << 2)) != TEXT) continue;
    const span = spanOf(bounds, firsts, load<i32>(rows + (i << 2)), column);
    const end = bytes + usize(span >> 32);
    const isNegative = i32(load<u8>(bytes + usize(span)) == MINUS);
    const first = bytes + usize(span) + isNegative;
    longMark = first + ctz(i8x16.bitmask(i8x16.eq(v128.load(first), i8x16.splat(i8(mark)))));
    longDigitsEnd = end;
    let size = longFraction(first, end, longMark);
    if (isNaN(size)) size = longNumber(first, end, mark);
    if (isNaN(size)) continue;
    store<i32>(codes + (i << 2), NUMBER);
    store<u64>(values + (i << 3), reinterpret<u64>(size) | u64(isNegative) << 63);
    addCount(counts, 0, 1);
    addCount(counts, 1, i32(longMark != 0));
    addCount(counts, 2, i32(longDigitsEnd == end && isTwoWay(first, end, longMark)));
  }
}
