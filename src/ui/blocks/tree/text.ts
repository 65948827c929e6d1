import { abridged } from '../../../core/words';
import { FONT } from '../../theme';

export const FONT_SIZE = 11.5;

let ruler: OffscreenCanvasRenderingContext2D | undefined;

export function textWidthOf(text: string): number {
  ruler ??= Object.assign(new OffscreenCanvas(1, 1).getContext('2d')!, { font: `${FONT_SIZE}px ${FONT}` });
  return ruler.measureText(text).width;
}

/** SVG text neither wraps nor clips, so it is cut to its room here. */
export function clipped(text: string, room: number): string {
  if (textWidthOf(text) <= room) return text;
  let letters = Array.from(text.slice(0, room));
  while (letters.length > 1 && textWidthOf(`${letters.join('')}…`) > room)
    letters = letters.slice(0, Math.floor(0.92 * letters.length));
  return `${letters.join('').trimEnd()}…`;
}

/** Cut in the middle, for a level that stands beside others which may differ from it only at their ends. */
export function squeezed(text: string, room: number): string {
  let most = Math.min(text.length, Math.ceil(room));
  while (most > 3 && textWidthOf(abridged(text, most)) > room) most = Math.floor(0.92 * most);
  return abridged(text, Math.max(3, most));
}
