import { counted } from '../core/words';

// Guards against CSV injection. A spreadsheet runs a CSV cell that starts with =, +, - or @ as a formula. An apostrophe
// before it prevents that.

/** Apostrophes of the text's own count too, so that taking one off always gives the text back. */
const START = String.raw`'*(?:\s*[=+\-@]|[\t\r])`;
const SIGNED_NUMBER = String.raw`[+-][\d.,%\p{Sc}]*(?:\d[eE][+-]?\d+)?`;
const EDGE = String.raw`[\d.]+(?:e[+-]\d+)?`;
/** The name of a bin, such as `-5 to 3`, `-5 to under 3` or `-5 and over`. */
const RANGE = `-${EDGE} (?:to (?:under )?-?${EDGE}|and over)`;

/** A number, or a range of numbers, can run nothing. */
export const LIKE_A_FORMULA = new RegExp(`^(?!(?:${SIGNED_NUMBER}|${RANGE})$)${START}`, 'u');
const GUARDED = new RegExp(`^'${START}`);

export const needsGuard = (cell: unknown) => typeof cell === 'string' && LIKE_A_FORMULA.test(cell);

export const guarded = (text: string) => (needsGuard(text) ? `'${text}` : text);

export const unguarded = (text: string) => (text.startsWith("'") && GUARDED.test(text) ? text.slice(1) : text);

/** What to tell the user where `count` cells were guarded. */
export function guardNotes(count: number): string[] {
  if (count === 0) return [];
  const cells = counted(count, 'cell starts like a formula and gets', 'cells start like a formula and get');
  return [`${cells} an apostrophe, so that a spreadsheet runs nothing. Assay takes such apostrophes off on reading.`];
}
