import { GAP, type Column } from '../table/column';

const [YES, NO] = [/^(yes|y|true)$/i, /^(no|n|false)$/i];

/** Whether each row has or lacks what the column names: it holds numbers, or only yes and no. */
export const showsPresence = (column: Column) =>
  column.type === 'category'
    ? column.levels.every((level) => YES.test(level) || NO.test(level))
    : column.type === 'number';

/** 1 for a yes or any number but 0, and 0 for a no or 0. Anything else is a gap. */
export function presenceOf(column: Column): Float64Array {
  if (column.type !== 'category') return column.values.map((value) => Math.abs(Math.sign(value)));
  const byLevel = column.levels.map((level) => (YES.test(level) ? 1 : NO.test(level) ? 0 : NaN));
  return Float64Array.from(column.codes, (code) => (code === GAP ? NaN : byLevel[code]));
}
