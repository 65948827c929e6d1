import { commonest, filledLengthOf, filledIn, holdsValues, kindsOf, namesValues, type TextRow } from './rows';

const MOST_TITLES = 40;

export const isSeparatorLine = ([first = '', ...rest]: TextRow) => /^sep=.?$/i.test(first) && !rest.some(Boolean);

/** The commonest size of a row. Remarks of one cell do not count, unless nearly all rows are so. */
function usualSize(sizes: readonly number[]): number {
  const several = sizes.filter((size) => size > 1);
  return 4 * several.length >= sizes.length ? commonest(several) : 1;
}

/** The short first rows of a triangular matrix are not titles. */
const isTriangle = (rows: readonly TextRow[]) =>
  rows.length > 3 &&
  rows.every(
    (row, at) =>
      filledLengthOf(row) === filledLengthOf(rows[0]) + at && /^[-+]?[\d.,]+$/.test(row[filledLengthOf(row) - 1]),
  );

/** The index of the table's first row, under any titles. */
export function findStart(head: readonly TextRow[]): number {
  const used = [...head.keys()].filter((at) => filledLengthOf(head[at]) > 0 && !isSeparatorLine(head[at]));
  if (isTriangle(used.map((at) => head[at]))) return used[0];
  const lower = used.slice(used.length >> 1).map((at) => head[at]);
  const span = usualSize(lower.map(filledLengthOf));
  const filled = usualSize(lower.map(filledIn));
  const length = usualSize(lower.map((row) => row.length));
  const kinds = kindsOf(lower.slice(-20), span);
  const isData = (at: number) => holdsValues(head[at], kinds);
  const isHeader = (at: number) => namesValues(head[at], kinds) && !isData(at);
  const isComment = (row: TextRow) => /^(#|\/\/)/.test(row[0]) && (row.length !== length || /^(#+|\/\/) /.test(row[0]));
  // A lone cell is a title, unless it heads the second of two columns.
  const isLone = (row: TextRow) => filledIn(row) === 1 && filled > 1 && (filled > 2 || filledLengthOf(row) < span);
  const isTitle = (at: number, next?: number) =>
    isLone(head[at]) || (isComment(head[at]) && next !== undefined && !isData(next));
  const candidates = used.slice(0, MOST_TITLES).filter((at, place) => !isTitle(at, used[place + 1]));
  const isFull = (at: number) => filledLengthOf(head[at]) >= span && 2 * filledIn(head[at]) >= filled;
  const full = candidates.find(isFull) ?? candidates[0] ?? used[0] ?? 0;

  // A title with as many commas as the table gives itself away by the empty row between it and the header.
  const isEmpty = (at: number) => filledLengthOf(head[at] ?? []) === 0;
  const setOff = candidates.find(
    (at) => at > full && isEmpty(at - 1) && !isEmpty(at + 1) && isFull(at) && isHeader(at),
  );
  if (setOff !== undefined) {
    const dataAbove = used.filter((at) => at < setOff && isFull(at) && isData(at)).length;
    if (dataAbove < 2 && head[setOff].join() !== head[full].join()) return setOff;
  }

  // The first rows may be short without being titles: a header that names too few columns, or rows that end early.
  const first = candidates.find((at) => 2 * filledIn(head[at]) >= filled) ?? full;
  const touches = first < full && head.slice(first, full).every(filledLengthOf);
  const couldHead = kinds.some(Boolean) || head[first].length >= head[full].length - 1;
  return touches && couldHead && !isHeader(full) ? first : full;
}
