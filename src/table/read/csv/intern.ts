import { GAP } from '../../column';
import type { Cells } from '../cells';
import { argumentsOf, type Strip } from './scan';
import type { Slicer } from './slices';

/** Gives each cell that is marked TEXT the code of its text. Only the first of equal cells is made a string. */
export function internTexts(strip: Strip, { codes, texts }: Cells, slice: Slicer): void {
  const { kernels, entries, slots } = strip.tokens.space;
  const bits = 33 - Math.clz32(codes.length);
  const count = kernels.internCells(
    ...argumentsOf(strip),
    codes.byteOffset,
    entries.byteOffset,
    slots.byteOffset,
    bits,
  );
  for (let code = 0; code < count; code++) texts.push(slice(entries[4 * code], entries[4 * code + 1]));
  // Tidying leaves nothing of a cell of other spaces.
  if (texts.includes('')) dropEmpty(codes, texts);
}

function dropEmpty(codes: Int32Array, texts: string[]): void {
  const all = texts.splice(0);
  const newCodes = all.map((text) => (text ? texts.push(text) - 1 : GAP));
  for (let row = 0; row < codes.length; row++) if (codes[row] >= 0) codes[row] = newCodes[codes[row]];
}
