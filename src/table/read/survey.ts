import { splitAffixes } from './affixes';
import { DATE, NUMBER, type Cells } from './cells';
import { readDate } from './dates';
import { readDuration } from './durations';
import { marksValueGap, type Marks } from './markers';
import { currencyIn, hasLeadingZero, isTooLong, parseNumber } from './numbers';
import type { Decimal } from './options';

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
  /** Of the numbers, those with any affix; with one that suits plain numbers; with a bound; and with a unit. */
  affixed: 0,
  marked: 0,
  bounds: 0,
  units: 0,
  /** Those with a unit that could as well be decades, like 1990s. */
  decades: 0,
  /** Times of day too. */
  durations: 0,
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

export type Counts = ReturnType<typeof emptyTally>;

/** The kinds of text of which a tally keeps the first few. */
type Sampled = 'gaps' | 'bounds' | 'footnotes' | 'units' | 'unitCells' | 'currencies';

export type Tally = Counts & { samples?: Partial<Record<Sampled, string[]>> };

const MOST_SAMPLES = 30;

export const samplesIn = (tally: Tally, kind: Sampled) => tally.samples?.[kind] ?? [];

function addSample(tally: Tally, kind: Sampled, text: string): void {
  const known = ((tally.samples ??= {})[kind] ??= []);
  if (known.length < MOST_SAMPLES && !known.includes(text)) known.push(text);
}

const COUNTED = Object.keys(emptyTally()) as (keyof Counts)[];

export function addTally(sum: Tally, more: Partial<Tally>): Tally {
  for (const key of COUNTED) sum[key] += more[key] ?? 0;
  for (const [kind, texts] of Object.entries(more.samples ?? {}))
    for (const text of texts) addSample(sum, kind as Sampled, text);
  return sum;
}

/** Bounds and footnotes are numbers only beside this share of plain ones. Alone they name groups, as `<18` and `65+` do. */
const LEAST_PLAIN = 0.1;

/** Which affixes the column's numbers may have: one unit that all share, and bounds and footnotes' marks. */
export function affixesIn(tally: Tally) {
  const numbers = Math.max(tally['.'], tally[',']);
  const isMeasured = tally.bounds <= (1 - LEAST_PLAIN) * numbers;
  const hasUnit =
    isMeasured && tally.units > tally.decades && tally.units === numbers && samplesIn(tally, 'units').length === 1;
  return { hasUnit, hasMarks: hasUnit || (tally.marked > 0 && numbers - tally.affixed >= LEAST_PLAIN * numbers) };
}

/** The cells that would be read as numbers, under this decimal mark or else the better one. */
export function numbersIn(tally: Tally, decimal?: Decimal): number {
  const { hasUnit, hasMarks } = affixesIn(tally);
  const refused = hasUnit ? 0 : tally.affixed - (hasMarks ? tally.marked : 0);
  return Math.max(0, (decimal ? tally[decimal] : Math.max(tally['.'], tally[','])) - refused);
}

export const datesIn = (tally: Tally) => Math.max(tally.dmy, tally.mdy, tally.ymd);

/** Adds `count` cells of a number's text, or says that it is none. */
function surveyNumber(tally: Tally, text: string, count: number): boolean {
  const withPoint = parseNumber(text, '.');
  const withComma = /[.,．，]/.test(text) ? parseNumber(text, ',') : withPoint;
  if (Number.isNaN(withPoint) && Number.isNaN(withComma)) return false;
  if (!Number.isNaN(withPoint)) tally['.'] += count;
  if (!Number.isNaN(withComma)) tally[','] += count;
  if (Math.abs(withPoint - withComma) > 0) tally[text.includes('.') ? 'twoWayPoints' : 'twoWayCommas'] += count;
  if (isTooLong(text)) tally.tooLong += count;
  if (hasLeadingZero(text)) tally.leadingZeros += count;
  const currency = currencyIn(text);
  if (currency) addSample(tally, 'currencies', currency);
  return true;
}

function surveyAffixed(tally: Tally, text: string, count: number): boolean {
  const affixed = splitAffixes(text);
  if (!affixed || hasLeadingZero(affixed.digits) || !surveyNumber(tally, affixed.digits, count)) return false;
  const { isBound, unit, suitsPlain } = affixed;
  tally.affixed += count;
  if (suitsPlain) tally.marked += count;
  if (isBound) tally.bounds += count;
  if (isBound || suitsPlain) addSample(tally, isBound ? 'bounds' : 'footnotes', text);
  if (unit === undefined) return true;
  tally.units += count;
  if (/^(1[5-9]|20)?\d0s$/.test(text)) tally.decades += count;
  addSample(tally, 'units', unit);
  addSample(tally, 'unitCells', text);
  return suitsPlain || samplesIn(tally, 'units').length === 1;
}

/** Adds `count` cells of one text, and says whether it could be a number or a date. */
function surveyText(tally: Tally, text: string, count: number, marks: Marks): boolean {
  if (marksValueGap(text, marks)) {
    if (text) addSample(tally, 'gaps', text);
    return true;
  }
  tally.filled += count;
  if (surveyNumber(tally, text, count)) return !hasLeadingZero(text);
  if (!Number.isNaN(readDuration(text))) {
    tally.durations += count;
    return true;
  }
  const date = readDate(text);
  if (!date) return surveyAffixed(tally, text, count);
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

/** Shifted, because DATE is the lowest code. */
function countCodes(codes: Int32Array, counts: Int32Array): void {
  for (let row = 0; row < codes.length; row++) counts[codes[row] - DATE]++;
}

/** For cells whose `length` texts are decoded only as they are asked for. One that then proves empty is a gap. */
export function surveyLazily(
  codes: Int32Array,
  length: number,
  textOf: (code: number) => string,
  marks?: Marks,
): Tally {
  const counts = new Int32Array(length - DATE);
  countCodes(codes, counts);
  const tally = tallyOfValues(counts[NUMBER - DATE], counts[0]);
  let [code, words, wordCells] = [0, 0, 0];
  for (; code < length && !(words > PLAINLY_TEXT && 2 * wordCells > tally.filled); code++) {
    const count = counts[code - DATE];
    if (count === 0 || surveyText(tally, textOf(code), count, marks)) continue;
    words++;
    wordCells += count;
  }
  tally.filled += counts.subarray(code - DATE).reduce((sum, count) => sum + count, 0);
  return tally;
}

export const survey = ({ codes, texts }: Cells, marks?: Marks) =>
  surveyLazily(codes, texts.length, (code) => texts[code], marks);
