import { arrayOf, GAP, type Column } from './column';

/** Up to `most` + 1 of a column's different values or codes. */
export function someValues(column: Column, most: number): Set<number> {
  const isCategory = column.type === 'category';
  const cells = arrayOf(column);
  const enough = isCategory ? Math.min(most + 1, column.levels.length) : most + 1;
  const seen = new Set<number>();
  for (let i = 0; i < cells.length && seen.size < enough; i++) {
    if (isCategory ? cells[i] !== GAP : !Number.isNaN(cells[i])) seen.add(cells[i]);
  }
  return seen;
}

export const distinctUpTo = (column: Column, most: number) => someValues(column, most).size;
