import { tidy } from '../markers';
import { decodeUtf8 } from '../text';
import { lengthOfRow, type Tokens } from './tokens';

/** The tidied text between two bytes. */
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
    return tidy(ascii?.slice(start, end) ?? decodeUtf8(bytes.subarray(start, end)));
  };
}

export function textsOfRow(tokens: Tokens, row: number, slice: Slicer): string[] {
  const { bounds, firsts } = tokens;
  return Array.from({ length: lengthOfRow(tokens, row) }, (_, cell) =>
    slice(bounds[firsts[row] + 2 * cell], bounds[firsts[row] + 2 * cell + 1]),
  );
}
