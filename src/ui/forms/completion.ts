import type { ColumnOutline } from '../../engine/queries/outline';
import type { ColumnType } from '../../table/column';
import { FUNCTIONS } from '../../table/expression/functions';
import { nameCode, type Span } from '../../table/expression/syntax';

const MOST_OFFERED = 40;

/** A text in quotes, a name in backticks, or a word. The first two may be unfinished. */
const PIECE = /"(?:[^"\\]|\\[^])*"?|'(?:[^'\\]|\\[^])*'?|`((?:[^`\\]|\\[^])*)(`?)|[\p{L}\p{M}\p{N}_.]+/gu;

export interface Completion {
  /** What is inserted. */
  code: string;
  label: string;
  type?: ColumnType;
  description?: string;
}

/** The name that is being typed at the caret, which may be empty. Nothing inside a text or a number. */
export function nameAt(text: string, caret: number): (Span & { typed: string }) | undefined {
  const piece = [...text.matchAll(PIECE)].find(({ index, 0: all }) => index < caret && caret <= index + all.length);
  if (!piece) return { start: caret, end: caret, typed: '' };
  const { index: start, 0: all, 1: inner, 2: closing } = piece;
  const end = start + all.length;
  if (inner === undefined) return /^["'\d.]/.test(all) ? undefined : { start, end, typed: text.slice(start, caret) };
  if (closing && caret === end) return undefined;
  // A backtick further on may be the opening one of the next name.
  return { start, end: closing && caret === end - 1 ? end : caret, typed: text.slice(start + 1, caret) };
}

/** Columns that start with what is typed, then such functions, then columns that hold it. */
export function completionsOf(typed: string, columns: readonly ColumnOutline[]): Completion[] {
  const placeIn = (name: string) => name.toLowerCase().indexOf(typed.toLowerCase());
  const ofColumns = (fits: (place: number) => boolean) =>
    columns
      .filter(({ name }) => fits(placeIn(name)))
      .slice(0, MOST_OFFERED)
      .map(({ name, type, description }) => ({ code: nameCode(name), label: name, type, description }));
  const functions = Object.entries(FUNCTIONS)
    .filter(([name]) => placeIn(name) === 0)
    .map(([name, { usage, description }]) => ({ code: `${name}(`, label: usage, description }));
  return [...ofColumns((place) => place === 0), ...functions, ...ofColumns((place) => place > 0)];
}
