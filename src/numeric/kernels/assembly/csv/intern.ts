import { GAP, spanOf, TEXT } from './cells';

const MIXER: u64 = 0x9e3779b97f4a7c15;

/** Of two texts of more than eight bytes. */
// @ts-ignore: decorator
@inline function haveSameTail(a: usize, b: usize, length: usize): bool {
  let differences = load<u64>(a + length - 8) ^ load<u64>(b + length - 8);
  for (let at: usize = 8; at + 8 < length; at += 8) differences |= load<u64>(a + at) ^ load<u64>(b + at);
  return differences == 0;
}

/**
 * Numbers the different texts among a column's cells that have the code TEXT, and returns how many there are. Each
 * gets 16 bytes of `entries`: its start, its end and its first eight bytes. `slots` is an open-addressed table of
 * 2 ^ `bits` places, at most half full, for a text's number plus one.
 */
export function internCells(bytes: usize, bounds: usize, firsts: usize, rows: usize, count: i32, column: i32,
    codes: usize, entries: usize, slots: usize, bits: i32): i32 {
  memory.fill(slots, 0, 4 << bits);
  const mask = (1 << bits) - 1;
  let known = 0;
  for (let i = 0; i < count; i++) {
    if (load<i32>(codes + (i << 2)) != TEXT) continue;
    const span = spanOf(bounds, firsts, load<i32>(rows + (i << 2)), column);
    const start = bytes + usize(span);
    const length = usize(span >> 32) - usize(span);
    if (length == 0) {
      store<i32>(codes + (i << 2), GAP);
      continue;
    }
    const head = load<u64>(start) << u64(64 - 8 * min<usize>(length, 8));
    let hash = (head ^ head >> 32) * MIXER;
    for (let at: usize = 8; at < length; at += 8) hash = (rotl<u64>(hash, 29) ^ load<u64>(start + min(at, length - 8))) * MIXER;
    let code: i32;
    for (let slot = i32(hash >> u64(64 - bits)); ; slot = (slot + 1) & mask) {
      code = load<i32>(slots + (slot << 2)) - 1;
      if (code < 0) {
        code = known++;
        store<i32>(slots + (slot << 2), known);
        store<u64>(entries + (code << 4), span);
        store<u64>(entries + (code << 4), head, 8);
        break;
      }
      const entry = entries + (code << 4);
      const other = load<usize>(entry);
      if (load<u64>(entry, 8) != head || load<usize>(entry, 4) - other != length) continue;
      if (length <= 8 || haveSameTail(start, bytes + other, length)) break;
    }
    store<i32>(codes + (i << 2), code);
  }
  return known;
}

const QUOTE: u8 = 34;
const LF: u8 = 10;

/** Writes the texts of `count` entries as a CSV file of one quoted column, and returns its length. It may write 16 bytes more. */
export function listEntries(bytes: usize, entries: usize, count: i32, list: usize): i32 {
  const quotes = i8x16.splat(QUOTE);
  let out = list;
  for (let code = 0; code < count; code++) {
    const end = bytes + load<usize>(entries + (code << 4), 4);
    store<u8>(out++, QUOTE);
    for (let at = bytes + load<usize>(entries + (code << 4)); at < end; ) {
      const piece = v128.load(at);
      v128.store(out, piece);
      // Up to and with the next quote, which is then doubled.
      const length = min<usize>(min<usize>(ctz(i8x16.bitmask(i8x16.eq(piece, quotes))) + 1, 16), end - at);
      at += length;
      out += length;
      if (load<u8>(at - 1) == QUOTE) store<u8>(out++, QUOTE);
    }
    store<u8>(out++, QUOTE);
    store<u8>(out++, LF);
  }
  return i32(out - list);
}
