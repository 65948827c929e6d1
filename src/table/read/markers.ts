export const GAPS = new Set(['', 'NA', 'N/A', 'n/a', '#N/A', '<NA>', 'null', 'NULL', 'NaN', 'nan', 'NaT', '?', '\\N']);

// The words are a spreadsheet's failed formulas.
const VALUE_GAPS = new Set(['.', '..', '...', '…', '-', '--', '–', '—', 'n.a.', 'N.A.', 'na']);
for (const error of ['DIV/0!', 'VALUE!', 'REF!', 'NUM!', 'NAME?', 'NULL!', 'SPILL!', 'CALC!'])
  VALUE_GAPS.add(`#${error}`);

/** Stata's .a to .z, Eurostat's colon with any flags, and the `$ -` of accounting formats. */
const OTHER_VALUE_GAP = /^(\.[a-z]|:( [a-z]{1,3})?|\p{Sc} *-|- *\p{Sc})$/u;

/** The user's whole list of marks for a gap. Without one, the usual marks hold. */
export type Marks = readonly string[] | undefined;

/** Whether a text stands for a missing value among numbers or dates. */
export const marksValueGap = (text: string, marks?: Marks) =>
  marks
    ? text === '' || marks.includes(text)
    : text.length < 8 && (GAPS.has(text) || VALUE_GAPS.has(text) || OTHER_VALUE_GAP.test(text));

const SHORT_CODE = /^[A-Z]{2,5}$/;
/** Words in capitals are no codes. */
const ANSWER =
  /^(YES|TRUE|FALSE|LOW|MED|MID|HIGH|MALE|PASS|FAIL|GOOD|BAD|POOR|FAIR|POS|NEG|OFF|NONE|SMALL|LARGE|LEFT|RIGHT|DOWN)$/;
const REGION = /^(EMEA|APAC|LATAM|APJ|ANZ|MEA|MENA|EU)$/;

/** Whether `NA` among these levels is Namibia or North America. */
function areCodes(levels: readonly string[], isGapElsewhere: boolean): boolean {
  if (levels.length === 0 || !levels.every((level) => SHORT_CODE.test(level) && !ANSWER.test(level))) return false;
  return !isGapElsewhere || levels.every(({ length }) => length === 2) || levels.some((level) => REGION.test(level));
}

export interface GapRules {
  marks: Marks;
  /** The levels that an earlier file had. */
  known?: readonly string[];
  /** The file writes `NA` among its numbers. */
  isNaGapElsewhere: boolean;
}

/** Those of a category's texts that mark a gap. */
export function gapsAmong(texts: readonly string[], { marks, known, isNaGapElsewhere }: GapRules): string[] {
  if (marks) return texts.filter((text) => marks.includes(text));
  const gaps = texts.filter((text) => text.length < 5 && GAPS.has(text));
  if (!gaps.includes('NA')) return gaps;
  const isLevel = known?.length
    ? known.includes('NA') || known.every((level) => /^[A-Z]{2}$/.test(level))
    : areCodes(
        texts.filter((text) => !gaps.includes(text)),
        isNaGapElsewhere,
      );
  return isLevel ? gaps.filter((gap) => gap !== 'NA') : gaps;
}

/** A cell's text without the spaces round it, with one kind of line break, and without Excel's `="007"` wrapping. */
export function tidy(text: string): string {
  const trimmed = text.trim();
  if (trimmed.startsWith('="')) return /^="([^"]*)"$/.exec(trimmed)?.[1] ?? trimmed;
  return trimmed.includes('\r') ? trimmed.replace(/\r\n?/g, '\n') : trimmed;
}
