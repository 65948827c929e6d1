import { DATE, NUMBER, type Cells } from './cells';
import { readDate } from './dates';
import { marksValueGap } from './markers';
import { hasLeadingZero, isTooLong, parseNumber } from './numbers';

/** Counts of cells, from which a column's type is settled. They add up over blocks. */
export const emptyTally = () => ({
  /** Cells that are not gaps. */
  filled: 0,
  /** Numbers under each decimal mark. */
  '.': 0,
  ',': 0,
  /** Numbers under either mark that differ with it, like 1.234 and like 1,234. */
  twoWayPoints: 0,
  twoWayCommas: 0,
  leadingZeros: 0,
  tooLong: 0,
  /** Dates under each order. */
  dmy: 0,
  mdy: 0,
  ymd: 0,
  /** Dates that differ with the order, like 01/03/2024. */
  twoWayDates: 0,
  /** Those of them with points, which all but always put the day first. */
  dottedDates: 0,
  shortYears: 0,
  /** Dates like 24-03-01, which could well start with the year. */
  dashedShortYears: 0,
  offsets: 0,
});

export type Tally = ReturnType<typeof emptyTally>;

export function addTally(sum: Tally, more: Tally): Tally {
  for (const key in sum) sum[key as keyof Tally] += more[key as keyof Tally];
  return sum;
}

export const numbersIn = (tally: Tally) => Math.max(tally['.'], tally[',']);
export const datesIn = (tally: Tally) => Math.max(tally.dmy, tally.mdy, tally.ymd);

/** Adds `count` cells of one text, and says whether it could be a number or a date. */
function surveyText(tally: Tally, text: string, count: number): boolean {
  if (marksValueGap(text)) return true;
  tally.filled += count;
  const withPoint = parseNumber(text, '.');
  const withComma = /[.,．，]/.test(text) ? parseNumber(text, ',') : withPoint;
  if (!Number.isNaN(withPoint)) tally['.'] += count;
  if (!Number.isNaN(withComma)) tally[','] += count;
  if (Math.abs(withPoint - withComma) > 0) tally[text.includes('.') ? 'twoWayPoints' : 'twoWayCommas'] += count;
  if (!Number.isNaN(withPoint) || !Number.isNaN(withComma)) {
    if (isTooLong(text)) tally.tooLong += count;
    if (!hasLeadingZero(text)) return true;
    tally.leadingZeros += count;
    return false;
  }
  const date = readDate(text);
  if (!date) return false;
  if (!Number.isNaN(date.dmy)) tally.dmy += count;
  if (!Number.isNaN(date.mdy)) tally.mdy += count;
  if (!Number.isNaN(date.ymd)) tally.ymd += count;
  if (Math.abs(date.dmy - date.mdy) > 0) {
    tally.twoWayDates += count;
    if (/^\d+\./.test(text)) tally.dottedDates += count;
  }
  if (date.hasShortYear && /^\d\d-\d\d-/.test(text)) tally.dashedShortYears += count;
  if (date.hasShortYear) tally.shortYears += count;
  if (date.hasOffset) tally.offsets += count;
  return true;
}

/** So many different words, outnumbering the values, are no strays, and the remaining texts need no look. */
const PLAINLY_TEXT = 200;

/** The tally of cells that are values already. */
export const tallyOfValues = (numbers: number, dates: number): Tally => ({
  ...emptyTally(),
  filled: numbers + dates,
  '.': numbers,
  ',': numbers,
  dmy: dates,
  mdy: dates,
  ymd: dates,
});

export function survey({ codes, texts }: Cells): Tally {
  // Shifted, because DATE is the lowest code.
  const counts = new Int32Array(texts.length - DATE);
  for (let row = 0; row < codes.length; row++) counts[codes[row] - DATE]++;
  const tally = tallyOfValues(counts[NUMBER - DATE], counts[0]);
  let words = 0;
  let wordCells = 0;
  for (let code = 0; code < texts.length; code++) {
    const count = counts[code - DATE];
    if (words > PLAINLY_TEXT && 2 * wordCells > tally.filled) tally.filled += count;
    else if (count === 0 || surveyText(tally, texts[code], count)) continue;
    words++;
    wordCells += count;
  }
  return tally;
}
