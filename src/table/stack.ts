import { GAP, isEmpty, lengthOf, type CategoryColumn, type Column } from './column';
import { asCategory, inOrderLike, withLevels } from './levels';

/** A column's part from one table, or as many gaps where that table lacks it. */
export type Part = Column | number;

const lengthIn = (part: Part) => (typeof part === 'number' ? part : lengthOf(part));

/** A column of nothing but gaps has its type by default, so it has no say. */
export const filledAmong = (parts: readonly Part[]) =>
  parts.filter((part): part is Column => typeof part !== 'number' && !isEmpty(part));

function stackCategories(name: string, parts: readonly (CategoryColumn | number)[], length: number): CategoryColumn {
  const present = parts.filter((part) => typeof part !== 'number');
  const levels = inOrderLike(present[0], [...new Set(present.flatMap((part) => part.levels))]);
  const codes = new Int32Array(length).fill(GAP);
  let start = 0;
  for (const part of parts) {
    if (typeof part !== 'number') codes.set(withLevels(part, levels).codes, start);
    start += lengthIn(part);
  }
  return { ...present[0], name, codes, levels };
}

/** One column under another. Parts of different types make a category, so that no cell is lost. */
export function stackColumns(name: string, given: readonly Part[]): Column {
  const filled = filledAmong(given);
  const first = filled.at(0) ?? given.find((part) => typeof part !== 'number')!;
  const parts = given.map((part) => (part === first || filled.includes(part as Column) ? part : lengthIn(part)));
  const length = parts.reduce((sum: number, part) => sum + lengthIn(part), 0);
  if (first.type === 'category' || filled.some(({ type }) => type !== first.type)) {
    const categories = parts.map((part) => (typeof part === 'number' ? part : asCategory(part)));
    return stackCategories(name, categories, length);
  }
  const values = new Float64Array(length).fill(NaN);
  let start = 0;
  for (const part of parts) {
    if (typeof part !== 'number' && part.type !== 'category') values.set(part.values, start);
    start += lengthIn(part);
  }
  // What it says of infinite cells and bounds holds only for its own rows.
  return first.type === 'date'
    ? { ...first, name, values }
    : { ...first, name, values, infiniteRows: undefined, bounds: undefined };
}
