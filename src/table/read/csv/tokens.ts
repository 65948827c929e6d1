export const LF = 10;
export const CR = 13;
export const SPACE = 32;

/** As bytes, with -1 for none. A space separates in runs. */
export interface Dialect {
  separator: number;
  quote: number;
}

/** Where the cells of some rows lie in their bytes, without their quotes and the spaces round them. */
export interface Tokens {
  /** The start and the end of each cell in turn. */
  bounds: Int32Array;
  /** For each row, and once more for the end, the index in `bounds` of its first cell. */
  firsts: number[];
  /** For each row, and once more for the end, the byte at which it starts. */
  offsets: number[];
  /** The byte of a quote that is never closed. The rows stop before it. */
  openQuote?: number;
}

/** The first quote after `open` that is not doubled, or -1. */
function closingQuote(bytes: Uint8Array, open: number, quote: number): number {
  for (let at = open + 1; at < bytes.length; at++) {
    if (bytes[at] === quote && bytes[++at] !== quote) return at - 1;
  }
  return -1;
}

/** Halves the doubled quotes in place, and returns the cell's new end. */
function unescape(bytes: Uint8Array, start: number, end: number, quote: number): number {
  let to = start;
  for (let from = start; from < end; from++) if ((bytes[to++] = bytes[from]) === quote) from++;
  for (let at = to; at < end; at++) bytes[at] = SPACE;
  return to;
}

function cellEnds(separator: number): Uint8Array {
  const ends = new Uint8Array(256);
  ends[LF] = ends[CR] = ends[separator] = 1;
  return ends;
}

const breaksLine = (byte: number) => byte === LF || byte === CR;

let scratch = new Int32Array(1024);

/**
 * Finds the cells of `bytes`, which must end in a line break and are changed where quotes are doubled. A quote counts
 * only at the start of a cell. The bounds last until the next call.
 */
export function tokenize(bytes: Uint8Array, { separator, quote }: Dialect, mostRows = Infinity): Tokens {
  // A cell takes at least one byte. Pages that are never written cost nothing.
  if (scratch.length < 2 * bytes.length) scratch = new Int32Array(2 * bytes.length);
  const bounds = scratch;
  const ends = cellEnds(separator);
  const [firsts, offsets] = [[0], [0]];
  let count = 0;
  let at = 0;
  while (at < bytes.length) {
    let byte = bytes[at];
    while (byte === SPACE) byte = bytes[++at];
    let start = at;
    let end = -1;
    if (byte === quote) {
      const close = closingQuote(bytes, at, quote);
      if (close < 0) return { bounds, firsts, offsets, openQuote: start };
      byte = bytes[(at = close + 1)];
      while (byte === SPACE && separator !== SPACE) byte = bytes[++at];
      if (ends[byte] === 1) {
        end = unescape(bytes, ++start, close, quote);
        while (start < end && bytes[start] === SPACE) start++;
      } else if (bytes.subarray(start, close).some(breaksLine)) return { bounds, firsts, offsets, openQuote: start };
    }
    // Text after a closing quote, as in "Big" Joe, makes the quotes part of the cell.
    if (end < 0) {
      while (ends[byte] === 0) byte = bytes[++at];
      end = at;
    }
    while (end > start && bytes[end - 1] === SPACE) end--;
    bounds[count++] = start;
    bounds[count++] = end;
    at++;
    if (byte === separator) continue;
    if (byte === CR && at < bytes.length && bytes[at] === LF) at++;
    firsts.push(count);
    if (offsets.push(at) > mostRows) break;
  }
  return { bounds, firsts, offsets };
}

/** The end of the last whole row in `bytes`, which start with a row, or 0. It sees quotes as `tokenize` does. */
export function endOfRows(bytes: Uint8Array, { separator, quote }: Dialect): number {
  const ends = cellEnds(separator);
  // The stretches outside quotes, as a start and an end each.
  const outside = [0];
  for (let at = quote < 0 ? -1 : bytes.indexOf(quote); at >= 0; at = bytes.indexOf(quote, at + 1)) {
    let before = at - 1;
    while (before >= 0 && bytes[before] === SPACE && separator !== SPACE) before--;
    if (before >= 0 && ends[bytes[before]] === 0) continue;
    outside.push(at);
    if ((at = closingQuote(bytes, at, quote)) < 0) break;
    outside.push(at + 1);
  }
  if (outside.length % 2) outside.push(bytes.length);
  while (outside.length) {
    const [end, start] = [outside.pop()!, outside.pop()!];
    for (let at = end - 1; at >= start; at--) if (breaksLine(bytes[at])) return at + 1;
  }
  return 0;
}

/** A copy that ends in a line break. A DOS end-of-file mark counts as one. */
export function withLineEnd(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  const kept = bytes.at(-1) === 0x1a ? bytes.subarray(0, -1) : bytes;
  const copy = new Uint8Array(kept.length + (breaksLine(kept[kept.length - 1]) ? 0 : 1)).fill(LF, -1);
  copy.set(kept);
  return copy;
}

export const rowCountIn = ({ firsts }: Tokens) => firsts.length - 1;
export const lengthOfRow = ({ firsts }: Tokens, row: number) => (firsts[row + 1] - firsts[row]) / 2;
