import { GAP, hasValues, lengthOf, type CategoryColumn, type Column } from './column';
import { asCategory, inOrderLike, withLevels } from './levels';

/** A column's part from one table, or as many gaps where that table lacks it. */
export type StackedPart = Column | number;

const lengthIn = (part: StackedPart) => (typeof part === 'number' ? part : lengthOf(part));

/** A column with no values has its type by default, so it has no say. */
export const filledAmong = (parts: readonly StackedPart[]) =>
  parts.filter((part): part is Column => typeof part !== 'number' && hasValues(part));

/** `known` with the other `levels`, each before the known one that follows it there. */
function interleaved(known: readonly string[], levels: readonly string[]): string[] {
  const before = new Map<string, string[]>(known.map((level) => [level, []]));
  let waiting: string[] = [];
  for (const level of levels) {
    if (before.has(level)) {
      before.set(level, waiting);
      waiting = [];
    } else waiting.push(level);
  }
  return [...known.flatMap((level) => [...before.get(level)!, level]), ...waiting];
}

/** The first part decides the order. Where it has one of its own, so does a later part for the levels that it adds. */
function stackedLevels([first, ...rest]: readonly CategoryColumn[]): string[] {
  const ordered = first.hasOwnOrder ? rest.filter(({ hasOwnOrder }) => hasOwnOrder) : [];
  const placed = ordered.reduce((known, { levels }) => interleaved(known, levels), first.levels);
  return inOrderLike(first, [...new Set([...placed, ...rest.flatMap(({ levels }) => levels)])]);
}

/** The files' codes for their labels. The first file to know a label decides. */
function stackedCodes(parts: readonly CategoryColumn[]): Pick<CategoryColumn, 'codeOf'> {
  const entries = parts.toReversed().flatMap(({ codeOf }) => [...(codeOf ?? [])]);
  return entries.length ? { codeOf: new Map(entries) } : {};
}

function stackCategories(name: string, parts: readonly (CategoryColumn | number)[], length: number): CategoryColumn {
  const present = parts.filter((part) => typeof part !== 'number');
  const levels = stackedLevels(present);
  const codes = new Int32Array(length).fill(GAP);
  let start = 0;
  for (const part of parts) {
    if (typeof part !== 'number') codes.set(withLevels(part, levels).codes, start);
    start += lengthIn(part);
  }
  return { ...present[0], name, codes, levels, ...stackedCodes(present) };
}

/** One column under another. Parts of different types make a category, so that no cell is lost. */
export function stackColumns(name: string, given: readonly StackedPart[]): Column {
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
