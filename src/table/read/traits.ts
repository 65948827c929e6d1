import type { Column } from '../column';
import { samplesIn, type Tally } from './survey';
import type { ColumnPlan } from './value';

/** The column, with what its cells' spelling says beyond their values. */
export function withTraits(
  column: Column,
  { decimal, dateOrder, isDuration, hasUnit, hasMarks }: ColumnPlan,
  tally: Tally,
): Column {
  if (column.type === 'category') return { ...column, writtenWith: { decimal, dateOrder } };
  if (column.type === 'date') return column;
  if (isDuration) return { ...column, isDuration };
  const hasBounds = tally.bounds > 0 && (hasUnit || hasMarks);
  return hasBounds ? { ...column, bounds: { count: tally.bounds, examples: samplesIn(tally, 'bounds') } } : column;
}

/** A blank heading, or what pandas and readr call it once they have read it back. */
const UNNAMED = /^(Unnamed: 0|\.\.\.1|)$/;

/** The columns, with the first marked if it alone has no heading. */
export function withIndexMarked(
  [first, ...others]: readonly Column[],
  [corner, ...headings]: readonly string[],
): Column[] {
  const mayBeIndex = first.type === 'number' && UNNAMED.test(corner) && headings.length > 1 && headings.every(Boolean);
  return [mayBeIndex ? { ...first, mayBeIndex } : first, ...others];
}
