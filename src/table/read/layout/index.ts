import { Problem } from '../../../core/problem';
import { quoted, whole } from '../../../core/words';
import type { ReadSettings } from '../options';
import type { Remark } from '../settle';
import type { Source } from '../source';
import {
  descriptionsIn,
  guessHeader,
  hasRowNames,
  holdsAnswerKinds,
  holdsQuestions,
  isSubheading,
  namesGroups,
  namesIndex,
  withoutMergedDown,
} from './header';
import { commonest, filledLengthOf, filledIn, type TextRow } from './rows';
import { findStart, isSeparatorLine } from './titles';

/** Where the table stands in the file. */
export interface TableLayout {
  /** The header's row, from 1, or 0 for none. */
  header: number;
  /** How many rows stand above the data. */
  above: number;
  /** Each column's heading, which may be blank. */
  headings: string[];
  descriptions?: (string | undefined)[];
  remarks: Remark[];
}

const rowText = (row: TextRow) => quoted(row.filter(Boolean).join(' '));

/** With no header to go by, a rare long row is a fault, but rows of many lengths are the file's way. */
function widthOf(rows: readonly TextRow[]): number {
  const lengths = rows.map(({ length }) => length).sort((a, b) => a - b);
  const isRagged = lengths[Math.floor(0.1 * lengths.length)] !== lengths[Math.floor(0.9 * lengths.length)];
  return isRagged ? lengths.at(-1)! : commonest(lengths);
}

/** The first row from `start` on that does not name groups of columns. */
function belowGroups(head: readonly TextRow[], start: number, groupRows: readonly number[] = []): number {
  if (!filledLengthOf(head[start + 1] ?? [])) return start;
  const below = head.slice(start + 1).filter(filledLengthOf);
  if (groupRows.includes(start) && guessHeader(below[0], below.slice(1)).isHeader)
    return belowGroups(head, start + 1, groupRows);
  return namesGroups(head[start], below) ? start + 1 : start;
}

/** The header's row, or the first of the data where there is none. */
function guessStart(head: readonly TextRow[], groupRows: readonly number[] | undefined, onlyEnds: boolean): number {
  const start = belowGroups(head, findStart(head), groupRows);
  const isUnderQuestions =
    filledIn(head[start - 1] ?? []) > 1 && holdsAnswerKinds(head[start], head.slice(start + 1).filter(filledLengthOf));
  return isUnderQuestions && !onlyEnds ? start - 1 : start;
}

const MOST_FURTHER_HEADERS = 3;

/** The first of the rows under the header that still belong to it. */
function furtherHeaders(above: TextRow, header: TextRow, below: readonly TextRow[], onlyUnits: boolean): TextRow[] {
  function isData(row: TextRow, at: number) {
    if (at === (onlyUnits ? 1 : MOST_FURTHER_HEADERS) || !filledLengthOf(row)) return true;
    const body = below.slice(at + 1).filter(filledLengthOf);
    if (isSubheading(row, body)) return false;
    const top = at ? header : above;
    const isUnderLevels = top[0] === '' && filledLengthOf(top) > 0;
    if (!onlyUnits && isUnderLevels && namesIndex(row, body)) return false;
    return onlyUnits || !(holdsQuestions(row, body) || isSubheading(withoutMergedDown(row, header, body), body));
  }
  return below.slice(0, Math.max(0, below.findIndex(isData)));
}

export function findLayout(
  { head, facts }: Source,
  { header: given, extraRows, missing, keepsEveryRow }: ReadSettings,
): TableLayout {
  if (facts.names) return { header: 0, above: 0, headings: facts.names, remarks: [] };
  if (given && !filledLengthOf(head[given - 1] ?? [])) {
    throw new Problem(`Row ${whole(given)} is empty, so it cannot be the header. Choose another header row.`);
  }
  const keepsAll = extraRows === 'keep';
  const firstUsed = Math.max(
    0,
    head.findIndex((row) => filledLengthOf(row) > 0 && !isSeparatorLine(row)),
  );
  const start = given ? given - 1 : keepsAll ? firstUsed : guessStart(head, facts.groupRows, extraRows === 'ends');
  const body = head.slice(start + 1).filter(filledLengthOf);
  const isShifted = given !== 0 && hasRowNames(head[start], body, facts.separator);
  const row = isShifted ? ['', ...head[start]] : head[start];
  const { isHeader, isSure } = given === undefined ? guessHeader(row, body) : { isHeader: given > 0, isSure: true };

  const remarks: Remark[] = [];
  const tell = (note: string) => remarks.push({ note });
  if (start > firstUsed && !given) {
    tell(`The table starts in row ${start + 1}. What stands above it, from ${rowText(head[firstUsed])}, is left out.`);
  }
  if (isShifted) tell('The header is one name short, so the first column is taken to hold row names.');
  if (given === undefined && !(isHeader && isSure)) {
    const taken = isHeader ? 'the header, though it holds numbers' : 'data, not for a header';
    const note = `Row ${start + 1} is taken for ${taken}. If that is wrong, set the header row.`;
    remarks.push({ note, doubt: isSure ? undefined : 'header' });
  }
  if (!isHeader) {
    return { header: 0, above: start, headings: Array<string>(widthOf([head[start], ...body])).fill(''), remarks };
  }
  const below = head.slice(start + 1).map((cells) => cells.map((text) => (missing?.includes(text) ? '?' : text)));
  const further =
    keepsAll || keepsEveryRow ? [] : furtherHeaders(head[start - 1] ?? [], row, below, extraRows === 'ends');
  further.forEach((cells, at) =>
    tell(`Row ${start + 2 + at}, ${rowText(cells)}, is taken for part of the header and is left out.`),
  );
  const descriptions = further.length ? descriptionsIn(further[0], row) : undefined;
  return { header: start + 1, above: start + 1 + further.length, headings: [...row], descriptions, remarks };
}
