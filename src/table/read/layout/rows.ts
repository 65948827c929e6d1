import { readDate } from '../dates';
import { marksValueGap } from '../markers';
import { parseNumber } from '../numbers';

export type TextRow = readonly string[];

/** A wide table shows its header in its first columns. */
const COLUMNS_SEEN = 40;

/** How many cells a row has up to its last filled one. */
export const filledLengthOf = (row: TextRow) => row.findLastIndex(Boolean) + 1;
export const filledIn = (row: TextRow) => row.filter(Boolean).length;

/** The commonest value, and the largest of those that tie. */
export function commonest(values: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

export function cellKindOf(text = '') {
  if (marksValueGap(text)) return 'gap';
  if (!Number.isNaN(parseNumber(text, '.')) || !Number.isNaN(parseNumber(text, ','))) return 'number';
  return readDate(text) ? 'date' : 'word';
}

/** For each column, what most of its cells in `body` are. */
export function kindsOf(body: readonly TextRow[], width: number) {
  return Array.from({ length: Math.min(width, COLUMNS_SEEN) }, (_, column) => {
    const kinds = body.map((row) => cellKindOf(row[column])).filter((kind) => kind !== 'gap');
    return (['number', 'date'] as const).find((kind) => 2 * kinds.filter((it) => it === kind).length > kinds.length);
  });
}

export type Kinds = ReturnType<typeof kindsOf>;

/** Whether a row has names where the rows below have values. */
export const namesValues = (row: TextRow, kinds: Kinds) =>
  kinds.some((kind, at) => kind && ![kind, 'gap'].includes(cellKindOf(row[at])));
export const holdsValues = (row: TextRow, kinds: Kinds) => kinds.some((kind, at) => kind === cellKindOf(row[at]));
