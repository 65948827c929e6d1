import { spaceForRows, spaceWith, type TextSpace } from './space';

export const LF = 10;
export const CR = 13;

/** As bytes, with -1 for none. A space separates in runs. */
export interface Dialect {
  separator: number;
  quote: number;
}

/** Where the cells of some rows lie in their bytes, without their quotes and the spaces round them. */
export interface Tokens {
  /** A copy of the text, in which doubled quotes are halved. */
  bytes: Uint8Array;
  /** The start and the end of each cell in turn. */
  bounds: Int32Array;
  /** For each row, and once more for the end, the index in `bounds` of its first cell. */
  firsts: Int32Array;
  /** For each row, and once more for the end, the byte at which it starts. */
  offsets: Int32Array;
  /** The byte of a quote that is never closed. The rows stop before it. */
  openQuote?: number;
  space: TextSpace;
}

const breaksLine = (byte: number) => byte === LF || byte === CR;

/**
 * Finds the cells of a text that ends in a line break. A quote counts only at the start of a cell. The tokens last
 * until this or `wholeRowsIn` is next called.
 */
export function tokenize(text: Uint8Array, { separator, quote }: Dialect, mostRows = -1): Tokens {
  const space = spaceForRows(text);
  const { kernels, bytes, bounds, firsts, offsets, counts } = space;
  const outputs = [bounds.byteOffset, firsts.byteOffset, offsets.byteOffset, counts.byteOffset] as const;
  const rows = kernels.tokenize(bytes.byteOffset, text.length, separator, quote, mostRows, ...outputs);
  return {
    bytes: bytes.subarray(0, text.length),
    bounds,
    firsts: firsts.subarray(0, rows + 1),
    offsets: offsets.subarray(0, rows + 1),
    openQuote: counts[0] < 0 ? undefined : counts[0],
    space,
  };
}

/** The end of the last whole row in a text that starts with a row, or 0, and the lines up to there. */
export function wholeRowsIn(text: Uint8Array, { separator, quote }: Dialect) {
  const { kernels, bytes, bounds } = spaceWith(text);
  const end = kernels.endOfRows(bytes.byteOffset, text.length, separator, quote, bounds.byteOffset);
  return { end, lines: kernels.countLineBreaks(bytes.byteOffset, end) };
}

/** The text, or a copy that ends in a line break. A DOS end-of-file mark counts as one. */
export function withLineEnd(bytes: Uint8Array): Uint8Array {
  const kept = bytes.at(-1) === 0x1a ? bytes.subarray(0, -1) : bytes;
  if (breaksLine(kept[kept.length - 1])) return kept;
  const copy = new Uint8Array(kept.length + 1).fill(LF, -1);
  copy.set(kept);
  return copy;
}

export const rowCountIn = ({ firsts }: Tokens) => firsts.length - 1;
export const lengthOfRow = ({ firsts }: Tokens, row: number) => (firsts[row + 1] - firsts[row]) / 2;
