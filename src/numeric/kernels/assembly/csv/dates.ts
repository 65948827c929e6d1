// The commonest forms of those that `readDate` in table/read/dates.ts knows, which must give the same values.

import { addCount, DATE, GAP, spanOf, TEXT } from './cells';

const SPACE: i32 = 32;
const PLUS: i32 = 43;
const MINUS: i32 = 45;
const POINT: i32 = 46;
const SLASH: i32 = 47;
const ZERO: i32 = 48;
const COLON: i32 = 58;
const LETTER_A: i32 = 65;
const LETTER_M: i32 = 77;
const LETTER_P: i32 = 80;
const LETTER_T: i32 = 84;
const LETTER_Z: i32 = 90;
const LONGEST: usize = 64;

// The orders of `scanDates` in table/read/csv/scan.ts.
const DAY_FIRST: i32 = 0;
const MONTH_FIRST: i32 = 1;

const NONE: i32 = i32.MIN_VALUE;
const DAY: f64 = 86_400_000;
const DAYS_TO_1970: i32 = 719_162;
const DAYS_BEFORE = memory.data<u16>([0, 0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365]);

/** The days since 1970, or NONE if there is no such day. */
// @ts-ignore: decorator
@inline function dayNumber(year: u32, month: u32, day: u32): i32 {
  if (year - 1 > 9998 || month - 1 > 11) return NONE;
  const leap = i32((year & 3) == 0) & (i32(year % 100 != 0) | i32((year & 15) == 0));
  const before = i32(load<u16>(DAYS_BEFORE + (month << 1))) + (leap & i32(month > 2));
  const through = i32(load<u16>(DAYS_BEFORE + (month << 1), 2)) + (leap & i32(month > 1));
  if (day - 1 >= u32(through - before)) return NONE;
  const past = year - 1;
  return 365 * past + past / 4 - past / 100 + past / 400 + before + day - 1 - DAYS_TO_1970;
}

// @ts-ignore: decorator
@inline function digitAt(at: usize): u32 {
  return u32(load<u8>(at)) - ZERO;
}

/** A number beyond any part of a date, unless both bytes are digits. */
// @ts-ignore: decorator
@inline function twoDigitsAt(at: usize): u32 {
  return max(digitAt(at), digitAt(at + 1)) > 9 ? 10_000 : 10 * digitAt(at) + digitAt(at + 1);
}

// @ts-ignore: decorator
@inline function yearAt(at: usize): u32 {
  return 100 * twoDigitsAt(at) + twoDigitsAt(at + 2);
}

/** How many bytes a part of one or two digits takes. */
// @ts-ignore: decorator
@inline function widthAt(at: usize): usize {
  return 1 + usize(digitAt(at + 1) <= 9);
}

// @ts-ignore: decorator
@inline function partAt(at: usize, width: usize): u32 {
  return width == 2 ? twoDigitsAt(at) : digitAt(at) > 9 ? 10_000 : digitAt(at);
}

/** The minutes of an offset such as `+02`, `+0200` or `-02:00`, or NONE. */
function offsetIn(start: usize, end: usize): i32 {
  const sign = i32(load<u8>(start));
  const length = end - start;
  const hasMinutes = length == 5 || (length == 6 && load<u8>(start, 3) == COLON);
  if ((sign != PLUS && sign != MINUS) || !(hasMinutes || length == 3)) return NONE;
  const minutes = i32(60 * twoDigitsAt(start + 1) + (hasMinutes ? twoDigitsAt(end - 2) : 0));
  return minutes >= 10_000 ? NONE : sign == PLUS ? minutes : -minutes;
}

/** The offset of the time that was last read. */
let offset = 0;

/** The milliseconds in UTC of `Th:mm`, with any seconds, fraction, AM or PM, Z and offset after it, or NONE. */
function timeIn(start: usize, end: usize): i32 {
  if (load<u8>(start) != LETTER_T && load<u8>(start) != SPACE) return NONE;
  const width = widthAt(start + 1);
  let hour = partAt(start + 1, width);
  let at = start + 1 + width;
  const minute = twoDigitsAt(at + 1);
  if (load<u8>(at) != COLON || hour > 23 || minute > 59) return NONE;
  at += 3;
  let rest: u32 = 0;
  if (at < end && load<u8>(at) == COLON) {
    rest = 1000 * twoDigitsAt(at + 1);
    if (rest > 59_000) return NONE;
    at += 3;
    if (at + 1 < end && load<u8>(at) == POINT && digitAt(at + 1) <= 9)
      for (let worth: u32 = 100; ++at < end && digitAt(at) <= 9; worth /= 10) rest += worth * digitAt(at);
  }
  if (at + 3 == end && load<u8>(at) == SPACE && load<u8>(at, 2) == LETTER_M) {
    const half = i32(load<u8>(at, 1));
    if (hour > 12 || (half != LETTER_A && half != LETTER_P)) return NONE;
    hour = hour % 12 + (half == LETTER_P ? 12 : 0);
    at = end;
  }
  if (at < end && load<u8>(at) == LETTER_Z) at++;
  if (at < end) offset = offsetIn(at, end);
  return at > end || offset == NONE ? NONE : (i32(60 * hour + minute) - offset) * 60_000 + rest;
}

/**
 * Reads a column's dates in digits whose year has four, first or last. Other cells get the code TEXT. `counts` gets how
 * many were read; how many of those have the year last; are dates in the other order too; are then another day; and
 * have points as well; and how many have an offset.
 */
export function scanDates(bytes: usize, bounds: usize, firsts: usize, rows: usize, count: i32, column: i32,
    order: i32, codes: usize, values: usize, counts: usize): void {
  memory.fill(counts, 0, 24);
  for (let i = 0; i < count; i++) {
    const span = spanOf(bounds, firsts, load<i32>(rows + (i << 2)), column);
    const start = bytes + usize(span);
    const end = bytes + usize(span >> 32);
    store<i32>(codes + (i << 2), start == end ? GAP : TEXT);
    store<f64>(values + (i << 3), NaN);
    if (end - start < 8 || end - start > LONGEST) continue;

    const isYearLast = digitAt(start + 1) > 9 || digitAt(start + 2) > 9;
    const firstWidth = isYearLast ? widthAt(start) : 4;
    const mark = i32(load<u8>(start + firstWidth));
    const second = start + firstWidth + 1;
    const secondWidth = widthAt(second);
    const third = second + secondWidth + 1;
    const thirdWidth: usize = isYearLast ? 4 : widthAt(third);
    const dayEnd = third + thirdWidth;
    if (u32(mark - MINUS) > u32(SLASH - MINUS) || load<u8>(third - 1) != mark || dayEnd > end) continue;

    const middle = partAt(second, secondWidth);
    let day = NONE;
    let otherDay = NONE;
    if (!isYearLast) day = dayNumber(yearAt(start), middle, partAt(third, thirdWidth));
    else if (order <= MONTH_FIRST && digitAt(third) != 0) {
      const dayFirst = dayNumber(yearAt(third), middle, partAt(start, firstWidth));
      const monthFirst = dayNumber(yearAt(third), partAt(start, firstWidth), middle);
      day = order == DAY_FIRST ? dayFirst : monthFirst;
      otherDay = order == DAY_FIRST ? monthFirst : dayFirst;
    }
    offset = 0;
    const time = dayEnd == end ? 0 : timeIn(dayEnd, end);
    if (day == NONE || time == NONE) continue;

    store<i32>(codes + (i << 2), DATE);
    store<f64>(values + (i << 3), f64(day) * DAY + f64(time));
    addCount(counts, 0, 1);
    if (offset) addCount(counts, 5, 1);
    if (!isYearLast) continue;
    const isTwoWay = i32(otherDay != NONE) & i32(otherDay != day);
    addCount(counts, 1, 1);
    addCount(counts, 2, i32(otherDay != NONE));
    addCount(counts, 3, isTwoWay);
    addCount(counts, 4, isTwoWay & i32(mark == POINT));
  }
}
