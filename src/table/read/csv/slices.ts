import { unguarded } from '../../formula-guard';
import { tidy } from '../markers';
import { decodeUtf8 } from '../text';
import { lengthOfRow, type Tokens } from './tokens';

/** The tidied text between two bytes, without a guard against formulas. */
export type Slicer = (start: number, end: number) => string;

/** Decoding one cell costs about as much as decoding this many bytes in one go. */
const BYTES_A_CALL = 400;

/** Its slices throw unless they are UTF-8. Where many are wanted from ASCII, they are cut from one string. */
export function slicerOf(bytes: Uint8Array): Slicer {
  let callsLeft = Math.floor(bytes.length / BYTES_A_CALL);
  let ascii: string | undefined;
  return (start, end) => {
    if (callsLeft-- === 0) {
      const text = decodeUtf8(bytes);
      if (text.length === bytes.length) ascii = text;
    }
    return unguarded(tidy(ascii?.slice(start, end) ?? decodeUtf8(bytes.subarray(start, end))));
  };
}

/** Empty past the end of a short row. */
export function textOfCell({ bounds, firsts }: Tokens, row: number, cell: number, slice: Slicer): string {
  const at = firsts[row] + 2 * cell;
  return at < firsts[row + 1] ? slice(bounds[at], bounds[at + 1]) : '';
}

export const textsOfRow = (tokens: Tokens, row: number, slice: Slicer) =>
  Array.from({ length: lengthOfRow(tokens, row) }, (_, cell) => textOfCell(tokens, row, cell, slice));
