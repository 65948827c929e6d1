import { midnightBefore } from '../calendar';
import { isoDate, type ColumnType } from '../column';
import { nameCode, textCode } from './syntax';

// Conditions that stand for a part of a picture, so that it can select its rows and become a filter.

export const levelCondition = (column: string, level: string) => `${nameCode(column)} == ${textCode(level)}`;

/** A time as the last that a range holds or leaves out. A date with no time would reach to the end of its day. */
function lastInstant(time: number): string {
  if (midnightBefore(time + 1) > time) return isoDate(midnightBefore(time));
  return time === midnightBefore(time) ? `${isoDate(time)}T00:00` : isoDate(time);
}

/** Closed on the right, and on the left too if `withLow`. */
export function rangeCondition(column: { name: string; type: ColumnType }, low: number, high: number, withLow = true) {
  const name = nameCode(column.name);
  const [from, to] =
    column.type === 'date' ? [withLow ? isoDate(low) : lastInstant(low), lastInstant(high)].map(textCode) : [low, high];
  return `${name} ${withLow ? '>=' : '>'} ${from} && ${name} <= ${to}`;
}
