import { GAP } from '../../column';
import type { Cells } from '../cells';
import { TEXT, type Strip } from './scan';
import type { Slicer } from './slices';

function isSameText(bytes: Uint8Array, start: number, end: number, otherStart: number, otherEnd: number): boolean {
  if (end - start !== otherEnd - otherStart) return false;
  for (let at = start, other = otherStart; at < end; at++, other++) if (bytes[at] !== bytes[other]) return false;
  return true;
}

/** Gives each cell that is marked TEXT the code of its text. Only the first of equal cells is made a string. */
export function internTexts({ bytes, spans, stride }: Strip, { codes, texts }: Cells, slice: Slicer): void {
  const firstText = codes.indexOf(TEXT);
  if (firstText < 0) return;
  // An open-addressed table, at most half full, of the first row with each text, plus one.
  const shift = Math.clz32(codes.length) - 1;
  const slots = new Int32Array(2 ** (32 - shift));
  const mask = slots.length - 1;
  for (let row = firstText; row < codes.length; row++) {
    if (codes[row] !== TEXT) continue;
    const start = spans[stride * row];
    const end = spans[stride * row + 1];
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
    for (let slot = Math.imul(hash, 0x9e3779b1) >>> shift; ; slot = (slot + 1) & mask) {
      const seen = slots[slot] - 1;
      if (seen < 0) {
        const text = slice(start, end);
        codes[row] = text ? texts.push(text) - 1 : GAP;
        slots[slot] = row + 1;
        break;
      }
      if (isSameText(bytes, start, end, spans[stride * seen], spans[stride * seen + 1])) {
        codes[row] = codes[seen];
        break;
      }
    }
  }
}
