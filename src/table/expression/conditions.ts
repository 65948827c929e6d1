import { isoDate, type ColumnType } from '../column';
import { nameCode, textCode } from './syntax';

// Conditions that stand for a part of a picture, so that it can select its rows and become a filter.

export const levelCondition = (column: string, level: string) => `${nameCode(column)} == ${textCode(level)}`;

/** Closed on the right, and on the left too if `withLow`. */
export function rangeCondition(column: { name: string; type: ColumnType }, low: number, high: number, withLow = true) {
  const name = nameCode(column.name);
  const spell = (value: number) => (column.type === 'date' ? textCode(isoDate(value)) : String(value));
  return `${name} ${withLow ? '>=' : '>'} ${spell(low)} && ${name} <= ${spell(high)}`;
}
