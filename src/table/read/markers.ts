export const GAPS = new Set(['', 'NA', 'N/A', 'n/a', '#N/A', '<NA>', 'null', 'NULL', 'NaN', 'nan', 'NaT', '?', '\\N']);

// The words are a spreadsheet's failed formulas.
const VALUE_GAPS = new Set(['.', '..', '-', '--', '–', '—', '#DIV/0!', '#VALUE!', '#REF!', '#NUM!', '#NAME?']);

/** Whether a text stands for a missing value in a column of any type. */
const marksGap = (text: string) => text.length < 5 && GAPS.has(text);

/** Whether it does so among numbers or dates. Accounting formats write a gap as `$ -`. */
export const marksValueGap = (text: string) =>
  text.length < 8 && (GAPS.has(text) || VALUE_GAPS.has(text) || /^(\p{Sc} *-|- *\p{Sc})$/u.test(text));

/**
 * A category's texts without the gaps. `NA` among other two-letter codes is Namibia or North America.
 * `known` are the levels that an earlier file had.
 */
export function withoutGaps(texts: readonly string[], known: readonly string[] = []): string[] {
  const levels = texts.filter((text) => !marksGap(text));
  const others = known.length ? known : levels;
  const areCodes = others.length > 0 && others.every((level) => /^[A-Z]{2}$/.test(level));
  return areCodes && texts.includes('NA') ? [...levels, 'NA'] : levels;
}

/** A cell's text without the spaces round it, with one kind of line break, and without Excel's `="007"` wrapping. */
export function tidy(text: string): string {
  const trimmed = text.trim();
  if (trimmed.startsWith('="')) return /^="([^"]*)"$/.exec(trimmed)?.[1] ?? trimmed;
  return trimmed.includes('\r') ? trimmed.replace(/\r\n?/g, '\n') : trimmed;
}
