import { quoted, whole } from '../../core/words';
import { Problem } from '../../core/problem';
import { readDate } from './dates';
import { marksValueGap } from './markers';
import { parseNumber } from './numbers';
import type { Remark } from './settle';
import type { Source } from './source';

type Row = readonly string[];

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

/** A wide table shows its header in its first columns. */
const COLUMNS_SEEN = 40;
const MOST_TITLES = 30;

export const extentOf = (row: Row) => row.findLastIndex(Boolean) + 1;
const filledIn = (row: Row) => row.filter(Boolean).length;

/** The commonest value, and the largest of those that tie. */
export function commonest(values: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

function kindOf(text = '') {
  if (marksValueGap(text)) return 'gap';
  if (!Number.isNaN(parseNumber(text, '.')) || !Number.isNaN(parseNumber(text, ','))) return 'number';
  return readDate(text) ? 'date' : 'word';
}

/** For each column, what most of its cells in `body` are. */
function kindsOf(body: readonly Row[], width: number) {
  return Array.from({ length: Math.min(width, COLUMNS_SEEN) }, (_, column) => {
    const kinds = body.map((row) => kindOf(row[column])).filter((kind) => kind !== 'gap');
    return (['number', 'date'] as const).find((kind) => 2 * kinds.filter((it) => it === kind).length > kinds.length);
  });
}

type Kinds = ReturnType<typeof kindsOf>;

/** Whether a row has names where the rows below have values. */
const namesValues = (row: Row, kinds: Kinds) =>
  kinds.some((kind, at) => kind && ![kind, 'gap'].includes(kindOf(row[at])));
const holdsValues = (row: Row, kinds: Kinds) => kinds.some((kind, at) => kind === kindOf(row[at]));

const isPreamble = ([first = '', ...rest]: Row) => /^sep=.?$/i.test(first) && !rest.some(Boolean);

/** The index of the table's first row, under any titles. */
function findStart(head: readonly Row[]): number {
  const used = [...head.keys()].filter((at) => extentOf(head[at]) > 0 && !isPreamble(head[at]));
  const lower = used.slice(used.length >> 1).map((at) => head[at]);
  const extent = Math.min(commonest(lower.map(extentOf)), commonest(used.map((at) => extentOf(head[at]))) || Infinity);
  const span = Math.max(extent, commonest(lower.map(extentOf).filter((it) => it > 1)));
  const filled = commonest(lower.map(filledIn).filter((count) => count > 1 || span < 2));
  const kinds = kindsOf(lower.slice(-20), span);
  const isHeader = (at: number) => namesValues(head[at], kinds) && !holdsValues(head[at], kinds);
  const isComment = (at: number) => /^(#|\/\/)/.test(head[at][0]) && head[at].length !== lower.at(-1)!.length;
  // A lone cell is a title, unless it heads the second of two columns.
  const isLone = (row: Row) => filledIn(row) === 1 && filled > 1 && (filled > 2 || extentOf(row) < span);
  const candidates = used.slice(0, MOST_TITLES).filter((at) => !isComment(at) && !isLone(head[at]));
  const isFull = (at: number) => extentOf(head[at]) >= span && 2 * filledIn(head[at]) >= filled;
  const full = candidates.find(isFull) ?? candidates[0] ?? used[0] ?? 0;

  // A title with as many commas as the table gives itself away by the empty row between it and the header.
  const isSetOff = (at: number) => at > full && extentOf(head[at - 1]) === 0 && isFull(at) && isHeader(at);
  const setOff = candidates.find(isSetOff);
  const isDataAbove = (end: number) =>
    used.filter((at) => at < end && isFull(at) && holdsValues(head[at], kinds)).length;
  if (setOff !== undefined && 2 * isDataAbove(setOff) < used.filter((at) => at > setOff).length) return setOff;

  // The first rows may be short without being titles: a header that names too few columns, or rows that end early.
  const first = candidates.find((at) => 2 * filledIn(head[at]) >= filled) ?? full;
  const touches = first < full && head.slice(first, full).every((row) => extentOf(row) > 0);
  return touches && !isHeader(full) && (kinds.some(Boolean) || head[first].length >= head[full].length - 1)
    ? first
    : full;
}

/** Whether numbers in a row look like headings, such as years or wavelengths, above numbers that do not. */
function numbersAreHeadings(row: Row, body: readonly Row[], kinds: Kinds): boolean {
  const columns = [...kinds.keys()].filter((at) => kinds[at] === 'number' && row[at]);
  const numbersOf = (cells: Row) => columns.map((at) => Number(cells[at]));
  const isYear = (value: number) => Number.isInteger(value) && value >= 1900 && value <= 2100;
  const rises = (values: number[]) => values.every((value, at) => at === 0 || value > values[at - 1]);
  const steps = (values: number[]) => values.every((value, at) => value === values[0] + at && values[0] <= 1);
  const patterns = [
    (values: number[]) => values.length > 0 && values.every(isYear),
    (values: number[]) => values.length > 2 && steps(values),
    (values: number[]) => values.length > 4 && rises(values),
  ];
  const hasEmptyCorner =
    row[0] === '' && filledIn(row) === row.length - 1 && !kinds[0] && body.every(([first]) => first);
  return (
    hasEmptyCorner || patterns.some((fits) => fits(numbersOf(row)) && !body.some((other) => fits(numbersOf(other))))
  );
}

function guessHeader(row: Row, body: readonly Row[]): { isHeader: boolean; isSure: boolean } {
  const kinds = kindsOf(body.slice(0, 30), row.length);
  if (body.length === 0) return { isHeader: row.some((text) => kindOf(text) === 'word'), isSure: true };
  if (namesValues(row, kinds)) return { isHeader: true, isSure: true };
  const words = [...kinds.keys()].filter((at) => !kinds[at] && row[at]);
  const recurring = words.filter((at) => body.some((other) => other[at] === row[at])).length;
  if (!holdsValues(row, kinds)) {
    const isHeader = 2 * recurring <= words.length;
    return { isHeader, isSure: isHeader };
  }
  if (recurring === 0 && numbersAreHeadings(row, body, kinds)) return { isHeader: true, isSure: words.length > 0 };
  return { isHeader: false, isSure: recurring > 0 || words.length === 0 };
}

/** R's `write.table` gives no heading to its first column, of row names. */
function hasRowNames(headings: Row, body: readonly Row[], separator?: string): boolean {
  const isOneShort = body.every((row) => row.length === headings.length + 1) && body.some((row) => row.at(-1));
  const areNames = separator === ',' ? body.every(([first], at) => first === String(at + 1)) : true;
  return isOneShort && areNames && new Set(body.map(([first]) => first)).size === body.length;
}

export function findLayout({ head, facts }: Source, given?: number): Layout {
  if (facts.names) return { header: 0, above: 0, headings: facts.names, remarks: [] };
  if (given && !extentOf(head[given - 1] ?? [])) {
    throw new Problem(`Row ${whole(given)} is empty, so it cannot be the header. Choose another header row.`);
  }
  const start = given ? given - 1 : findStart(head);
  const body = head.slice(start + 1).filter(extentOf);
  const isShifted = given !== 0 && hasRowNames(head[start], body, facts.separator);
  const row = isShifted ? ['', ...head[start]] : head[start];
  const { isHeader, isSure } = given === undefined ? guessHeader(row, body) : { isHeader: given > 0, isSure: true };

  const remarks: Remark[] = [];
  const titles = head.slice(0, start).filter((title) => extentOf(title) > 0 && !isPreamble(title));
  if (titles.length && !given) {
    const text = quoted(titles[0].filter(Boolean).join(' '));
    remarks.push({ note: `The table starts in row ${start + 1}. What stands above it, from ${text}, is left out.` });
  }
  if (isShifted)
    remarks.push({ note: 'The header is one name short, so the first column is taken to hold row names.' });
  if (given === undefined && !(isHeader && isSure)) {
    const taken = isHeader
      ? 'the names of the columns, though it holds numbers'
      : 'data, not for the names of the columns';
    remarks.push({
      note: `Row ${start + 1} is taken for ${taken}. If that is wrong, set the header row.`,
      doubt: isSure ? undefined : 'header',
    });
  }
  if (isHeader) return { header: start + 1, above: start + 1, headings: [...row], remarks };
  const lengths = [head[start], ...body].map(({ length }) => length).sort((a, b) => a - b);
  const isRagged = lengths[Math.floor(0.1 * lengths.length)] !== lengths[Math.floor(0.9 * lengths.length)];
  return {
    header: 0,
    above: start,
    headings: Array<string>(isRagged ? lengths.at(-1)! : commonest(lengths)).fill(''),
    remarks,
  };
}

/** Distinct names for the columns: `Column 3` for a blank heading, and `weight (2)` for a repeated one. */
export function namesFor(headings: Row): string[] {
  const wanted = headings.map((heading) => heading.replace(/\s*[\n\t]\s*/g, ' ').trim());
  const reserved = new Set(wanted);
  const copies = new Map<string, number>();
  return wanted.map((heading, at) => {
    const base = heading || `Column ${at + 1}`;
    let copy = (copies.get(base) ?? (heading || !reserved.has(base) ? 0 : 1)) + 1;
    while (copy > 1 && reserved.has(`${base} (${copy})`)) copy++;
    copies.set(base, copy);
    return copy === 1 ? base : `${base} (${copy})`;
  });
}
