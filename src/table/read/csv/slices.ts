import { tidy } from '../markers';
import { decodeUtf8 } from '../text';
import { lengthOfRow, type Tokens } from './tokens';

/** The tidied text between two bytes. */
export type Slicer = (start: number, end: number) => string;

/** Throws unless all the bytes are UTF-8. */
export function slicerOf(bytes: Uint8Array): Slicer {
  const text = decodeUtf8(bytes);
  if (text.length === bytes.length) return (start, end) => tidy(text.slice(start, end));
  return (start, end) => tidy(decodeUtf8(bytes.subarray(start, end)));
}

export function textsOfRow(tokens: Tokens, row: number, slice: Slicer): string[] {
  const { bounds, firsts } = tokens;
  return Array.from({ length: lengthOfRow(tokens, row) }, (_, cell) =>
    slice(bounds[firsts[row] + 2 * cell], bounds[firsts[row] + 2 * cell + 1]),
  );
}
