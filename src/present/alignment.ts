import { max, median } from 'd3-array';
import { isUndefined } from './format';
import type { TableBlock } from './presentation';

/** In digits, of which a point, a comma or a space is half, and a percent sign one and a half. */
export const widthInDigits = (text: string) => text.length + (text.split('%').length - text.split(/[., ]/).length) / 2;

/** What follows a number's whole part. */
const fractionOf = (text: string) => text.replace(/^[<> −-]*[\d,]*/, '');

/** The room, in digits, to leave on the right of each heading and cell. */
export interface Padding {
  head: number[];
  cells: number[][];
}

/** Numbers align on the point, and a heading or a dash ends where its column's typical number does. */
export function paddingOf({ columns, rows }: TableBlock, texts: readonly string[][]): Padding {
  const byColumn = columns.map(({ format }, at) => {
    const fractions = texts.map((row, r) =>
      format !== 'text' && typeof rows[r].cells[at] === 'number' ? widthInDigits(fractionOf(row[at])) : undefined,
    );
    const widest = max(fractions, (width) => width) ?? 0;
    const pads = fractions.map((width) => (width === undefined ? undefined : widest - width));
    const head = Math.floor(2 * (median(pads) ?? 0)) / 2;
    return { head, cells: pads.map((pad, r) => pad ?? (isUndefined(rows[r].cells[at]) ? head : 0)) };
  });
  return { head: byColumn.map(({ head }) => head), cells: texts.map((_, r) => byColumn.map(({ cells }) => cells[r])) };
}

/** Text as wide as `digits`, which is laid out unseen. Unlike a length, it is right in any font. */
export const padText = (digits: number) => '0'.repeat(Math.floor(digits)) + (digits % 1 ? '.' : '');
