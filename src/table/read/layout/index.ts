import { Problem } from '../../../core/problem';
import { quoted, whole } from '../../../core/words';
import type { ReadSettings } from '../options';
import type { Remark } from '../settle';
import type { Source } from '../source';
import { guessHeader, hasRowNames, isSubheading, namesGroups } from './header';
import { commonest, extentOf, type Row } from './rows';
import { findStart, isSeparatorLine } from './titles';

/** Where the table stands in the file. */
export interface Layout {
  /** The header's row, from 1, or 0 for none. */
  header: number;
  /** How many rows stand above the data. */
  above: number;
  /** Each column's heading, which may be blank. */
  headings: string[];
  remarks: Remark[];
}

const rowText = (row: Row) => quoted(row.filter(Boolean).join(' '));

/** With no header to go by, a rare long row is a fault, but rows of many lengths are the file's way. */
function widthOf(rows: readonly Row[]): number {
  const lengths = rows.map(({ length }) => length).sort((a, b) => a - b);
  const isRagged = lengths[Math.floor(0.1 * lengths.length)] !== lengths[Math.floor(0.9 * lengths.length)];
  return isRagged ? lengths.at(-1)! : commonest(lengths);
}

const belowGroups = (head: readonly Row[], start: number) =>
  extentOf(head[start + 1] ?? []) && namesGroups(head[start], head.slice(start + 1).filter(extentOf))
    ? start + 1
    : start;

export function findLayout({ head, facts }: Source, { header: given, extraRows, keepsEveryRow }: ReadSettings): Layout {
  if (facts.names) return { header: 0, above: 0, headings: facts.names, remarks: [] };
  if (given && !extentOf(head[given - 1] ?? [])) {
    throw new Problem(`Row ${whole(given)} is empty, so it cannot be the header. Choose another header row.`);
  }
  const keepsAll = extraRows === 'keep';
  const firstUsed = Math.max(
    0,
    head.findIndex((row) => extentOf(row) > 0 && !isSeparatorLine(row)),
  );
  const start = given ? given - 1 : keepsAll ? firstUsed : belowGroups(head, findStart(head));
  const body = head.slice(start + 1).filter(extentOf);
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
  const next = head[start + 1] ?? [];
  const hasSubheading = !keepsAll && !keepsEveryRow && extentOf(next) > 0 && isSubheading(next, body.slice(1));
  if (hasSubheading) tell(`Row ${start + 2}, ${rowText(next)}, is taken for part of the header and is left out.`);
  return { header: start + 1, above: start + (hasSubheading ? 2 : 1), headings: [...row], remarks };
}
