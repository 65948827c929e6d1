// Every function may read up to 64 bytes past the end of its text, which must be there and hold no line break.

const LF: i32 = 10;
const CR: i32 = 13;
const SPACE: i32 = 32;

// @ts-ignore: decorator
@inline function byteAt(at: usize): i32 {
  return i32(load<u8>(at));
}

// @ts-ignore: decorator
@inline function breaksIn(bytes: v128): v128 {
  return v128.or(i8x16.eq(bytes, i8x16.splat(i8(LF))), i8x16.eq(bytes, i8x16.splat(i8(CR))));
}

/** A bit for each of 16 bytes that ends a cell. */
// @ts-ignore: decorator
@inline function endsIn(at: usize, separators: v128): u64 {
  const bytes = v128.load(at);
  return u64(i8x16.bitmask(v128.or(breaksIn(bytes), i8x16.eq(bytes, separators))));
}

// @ts-ignore: decorator
@inline function endsCell(byte: i32, separator: i32): bool {
  return bool(i32(byte == separator) | i32(byte == LF) | i32(byte == CR));
}

/** The first place from `from` on that holds `byte`, or `end`. */
// @ts-ignore: decorator
@inline function find(from: usize, end: usize, byte: i32): usize {
  const wanted = i8x16.splat(i8(byte));
  let at = from;
  for (; at < end; at += 16) {
    const found = i8x16.bitmask(i8x16.eq(v128.load(at), wanted));
    if (found) {
      at += ctz(found);
      break;
    }
  }
  return min(at, end);
}

/** The first quote after `open` that is not doubled, or `end`. */
// @ts-ignore: decorator
@inline function closingQuote(open: usize, end: usize, quote: i32): usize {
  let at = find(open + 1, end, quote);
  while (at + 1 < end && byteAt(at + 1) == quote) at = find(at + 2, end, quote);
  return at;
}

/** Halves the doubled quotes in place, and returns the cell's new end. */
function unescape(start: usize, end: usize, quote: i32): usize {
  let to = find(start, end, quote);
  for (let from = to; from < end; from++) {
    store<u8>(to++, byteAt(from));
    if (byteAt(from) == quote) from++;
  }
  for (let at = to; at < end; at++) store<u8>(at, SPACE);
  return to;
}

/** A return and a line feed together count once. */
export function countLineBreaks(bytes: usize, length: usize): i32 {
  const feeds = i8x16.splat(i8(LF));
  const returns = i8x16.splat(i8(CR));
  let count = 0;
  for (let at: usize = 0; at < length; at += 16) {
    const text = v128.load(bytes + at);
    const lone = v128.andnot(i8x16.eq(text, returns), i8x16.eq(v128.load(bytes + at, 1), feeds));
    const inside = length - at < 16 ? (1 << i32(length - at)) - 1 : -1;
    count += popcnt(i8x16.bitmask(v128.or(i8x16.eq(text, feeds), lone)) & inside);
  }
  return count;
}

/**
 * Finds the cells of a text that ends in a line break, and returns the number of rows. It writes each cell's start and
 * end to `bounds`; and for each row and once more, the index of its first bound to `firsts` and its first byte to
 * `offsets`. `openQuote` gets the place of a quote that is never closed, or -1. No separator or quote is -1.
 */
export function tokenize(bytes: usize, length: usize, separator: i32, quote: i32, mostRows: i32,
    bounds: usize, firsts: usize, offsets: usize, openQuote: usize): i32 {
  const limit = bytes + length;
  const separators = i8x16.splat(i8(separator < 0 ? LF : separator));
  let out = bounds;
  let rows = 0;
  let at = bytes;
  // The ends of cells from `at` on, among the 64 bytes from `base`.
  let base = at - 64;
  let ends: u64 = 0;
  store<i32>(firsts, 0);
  store<i32>(offsets, 0);
  store<i32>(openQuote, -1);
  while (at < limit) {
    let start = at;
    let end: usize = 0;
    let byte = byteAt(at);
    if (i32(byte == SPACE) | i32(byte == quote)) {
      while (byte == SPACE) byte = byteAt(++at);
      start = at;
      if (byte == quote) {
        const close = closingQuote(at, limit, quote);
        at = close + 1;
        if (separator != SPACE) while (at < limit && byteAt(at) == SPACE) at++;
        // Text after a closing quote, as in "Big" Joe, makes the quotes part of the cell.
        if (close < limit && endsCell(byteAt(at), separator)) {
          end = unescape(++start, close, quote);
          while (start < end && byteAt(start) == SPACE) start++;
        } else if (close == limit || min(find(start, close, LF), find(start, close, CR)) < close) {
          store<i32>(openQuote, i32(start - bytes));
          break;
        }
      }
      if (at < base + 64) ends &= u64(-1) << u64(at - base);
      else {
        base = at - 64;
        ends = 0;
      }
    }
    while (!ends) {
      base += 64;
      ends = endsIn(base, separators) | endsIn(base + 16, separators) << 16 |
        endsIn(base + 32, separators) << 32 | endsIn(base + 48, separators) << 48;
    }
    at = base + usize(ctz(ends));
    ends &= ends - 1;
    if (!end) end = at;
    while (byteAt(end - 1) == SPACE && end > start) end--;
    store<i32>(out, i32(start - bytes));
    store<i32>(out, i32(end - bytes), 4);
    out += 8;
    byte = byteAt(at++);
    if (byte == separator) continue;
    if (byte == CR && byteAt(at) == LF) {
      at++;
      if (ends) ends &= ends - 1;
      else base = at - 64;
    }
    rows++;
    store<i32>(firsts + (rows << 2), i32(out - bounds) >> 2);
    store<i32>(offsets + (rows << 2), i32(at - bytes));
    if (rows == mostRows) break;
  }
  return rows;
}

/** The end of the last whole row in a text that starts with a row, or 0. It sees quotes as `tokenize` does. */
export function endOfRows(bytes: usize, length: usize, separator: i32, quote: i32, stretches: usize): i32 {
  const limit = bytes + length;
  // The stretches outside quotes, as a start and an end each.
  let out = stretches;
  let start = bytes;
  for (let at = quote < 0 ? limit : find(bytes, limit, quote); at < limit; at = find(at + 1, limit, quote)) {
    let first = at;
    if (separator != SPACE) while (first > bytes && byteAt(first - 1) == SPACE) first--;
    if (first > bytes && !endsCell(byteAt(first - 1), separator)) continue;
    store<u32>(out, start);
    store<u32>(out, at, 4);
    out += 8;
    at = closingQuote(at, limit, quote);
    start = at + 1;
  }
  store<u32>(out, start);
  store<u32>(out, limit, 4);
  for (; out >= stretches; out -= 8) {
    const first = load<usize>(out);
    for (let at = load<usize>(out, 4); at > first; at--) if (endsCell(byteAt(at - 1), LF)) return i32(at - bytes);
  }
  return 0;
}
