import { GAP } from '../../column';
import type { Cells } from '../cells';
import { argumentsOf, type Strip } from './scan';
import type { Slicer } from './slices';
import type { TextSpace } from './space';

/** Gives each cell that is marked TEXT the code of its bytes, and returns how many codes there are. */
export function internCells(strip: Strip, codes: Int32Array): number {
  const { kernels, entries, slots } = strip.tokens.space;
  const bits = 33 - Math.clz32(codes.length);
  return kernels.internCells(...argumentsOf(strip), codes.byteOffset, entries.byteOffset, slots.byteOffset, bits);
}

/** The text of a code from the last `internCells`. */
export const internedText = ({ entries }: TextSpace, code: number, slice: Slicer) =>
  slice(entries[4 * code], entries[4 * code + 1]);

/** Gives the cells the texts of their `count` codes. Only the first of equal cells is made a string. */
export function decodeInterned(
  space: TextSpace,
  count: number,
  { codes, texts }: Pick<Cells, 'codes' | 'texts'>,
  slice: Slicer,
): void {
  for (let code = 0; code < count; code++) texts.push(internedText(space, code, slice));
  // Tidying leaves nothing of a cell of other spaces.
  if (texts.includes('')) dropEmpty(codes, texts);
}

function dropEmpty(codes: Int32Array, texts: string[]): void {
  const all = texts.splice(0);
  const newCodes = all.map((text) => (text ? texts.push(text) - 1 : GAP));
  for (let row = 0; row < codes.length; row++) if (codes[row] >= 0) codes[row] = newCodes[codes[row]];
}
