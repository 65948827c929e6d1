import { checkLimit, LIMITS } from '../../core/limits';
import { Problem, tooLargeToSquare, tooSmallToSquare } from '../../core/problem';
import { counted, quoted } from '../../core/words';
import { defineTask, runOne, unmetered, type Running } from '../../core/work';
import { filled } from '../../forecasting/gaps';
import { byGroup } from '../../numeric/groups';
import { indicesWhere, sequence } from '../../numeric/indices';
import { extent, sumBy } from '../../numeric/summary';
import { groupRows } from '../../steps/groups';
import { keyColumns } from '../../steps/summaries';
import { arrayOf, cellAt, isGap, takeColumn, type Column, type NumberColumn } from '../../table/column';
import { columnNamed, columnsNamed, type Table } from '../../table/table';
import { completeRows, gapNotes, noCompleteRows } from '../complete-rows';
import type { AnalysisContext } from '../context';
import { inputTerms, termValues, type InputTerm } from './inputs';
import type { SeriesOptions } from './options';
import { indexAt, labelAt, seasonsOf, stepsText, unitOf, type Seasons, type Spacing } from './spacing';
import { distinctTimes, spacingOf, type TimeColumn } from './timeline';
import { wholePeriods } from './whole-periods';

/** One series, with a value for each period from the index `start` on, and NaN for a gap. */
export interface History {
  name: string;
  start: number;
  values: Float64Array;
  /** For each of the `terms`. They run on into any future periods that have rows. */
  inputs: Float64Array[];
}

export interface Histories extends Seasons {
  spacing: Spacing;
  histories: History[];
  /** The columns of `by`, with a row for each history. */
  keys: Column[];
  terms: InputTerm[];
  /** There are several, and they end together and have a sum that means something. */
  addsUp: boolean;
  notes: string[];
}

export const endOf = ({ start, values }: Pick<History, 'start' | 'values'>) => start + values.length;

interface Request {
  time: TimeColumn;
  column: NumberColumn;
  keys: Column[];
  inputs: Column[];
  options: Pick<SeriesOptions, 'every' | 'summary' | 'period' | 'keepUnfinished'>;
}

/** The first and last index to keep, with a note on each period that is left out. */
function keptPeriods({ time, column, options }: Request, spacing: Spacing) {
  const times = distinctTimes(time.values.filter((_, row) => !Number.isNaN(column.values[row])));
  if (times.length === 0) throw noCompleteRows([time, column]);
  const all = [indexAt(spacing, times[0]), indexAt(spacing, times.at(-1)!)];
  const keepsAll = !options.every || time.type !== 'date' || options.keepUnfinished;
  const [first, last] = keepsAll ? all : wholePeriods(spacing, times);
  const unit = unitOf(spacing);
  if (last < first) {
    throw new Problem(`The dates of ${quoted(time.name)} cover no whole ${unit}. Choose a shorter Period.`).withRemedy({
      label: 'Keep unfinished periods',
      options: { keepUnfinished: true },
    });
  }
  const dateOf = (at: number) => cellAt({ ...time, values: times }, at);
  const notes = [
    first > all[0] &&
      `The first ${unit} (${labelAt(spacing, all[0])}) is left out, since ${quoted(time.name)} starts only on ${dateOf(0)}.`,
    last < all[1] &&
      `The last ${unit} (${labelAt(spacing, all[1])}) is unfinished, since ${quoted(time.name)} ends on ${dateOf(times.length - 1)}. It is left out of the history.`,
  ];
  return { first, last, notes: notes.filter((note) => note !== false) };
}

/** The rows of each series, in the order of the keys' values with gaps last. */
function rowsBySeries(keys: readonly Column[], rowCount: number): Int32Array[] {
  const { groupOf, count, firstRows } = groupRows(keys, rowCount);
  checkLimit(count, LIMITS.series, (amount) => `There would be ${amount} series`, 'Use fewer columns under “For each”');
  const { items, starts } = byGroup(groupOf, count);
  const rank = (key: Column, group: number) =>
    isGap(key, firstRows[group]) ? Infinity : arrayOf(key)[firstRows[group]];
  const order = sequence(count).sort((a, b) => {
    const key = keys.find((each) => rank(each, a) !== rank(each, b))!;
    return rank(key, a) < rank(key, b) ? -1 : 1;
  });
  return Array.from(order, (group) => items.subarray(starts[group], starts[group + 1]));
}

interface Span {
  rows: Int32Array;
  start: number;
  length: number;
}

/** Each period's total or mean. As a total, a period with no rows is 0, but one whose rows all have gaps is a gap. */
function gathered(cells: Float64Array, indices: Float64Array, { rows, start, length }: Span, isTotal: boolean) {
  const [sums, counts] = [new Float64Array(length), new Int32Array(length)];
  const hasRows = new Uint8Array(length);
  for (const row of rows) {
    const at = indices[row] - start;
    if (at < 0 || at >= length) continue;
    hasRows[at] = 1;
    if (Number.isNaN(cells[row])) continue;
    sums[at] += cells[row];
    counts[at]++;
  }
  const values = sums.map((sum, at) => (isTotal ? (hasRows[at] && !counts[at] ? NaN : sum) : sum / counts[at]));
  return { values, empty: length - hasRows.reduce((sum, has) => sum + has, 0) };
}

function checkSize({ name, values }: NumberColumn): void {
  const [least, greatest] = extent(values);
  const size = Math.max(-least, greatest);
  if (size > 1e100) throw tooLargeToSquare(name);
  if (size > 0 && size < 1e-100) throw tooSmallToSquare(name);
}

function* gather(request: Request): Running<Histories> {
  const { time, column, keys, inputs, options } = request;
  [column, ...inputs.filter((input) => input.type === 'number')].forEach(checkSize);
  const spacing = spacingOf(time, distinctTimes(time.values), keys, options.every);
  yield;
  const { first, last, notes } = keptPeriods(request, spacing);
  const indices = time.values.map((value) => indexAt(spacing, value));
  const [lowest, highest] = extent(indices);
  const say = (count: string) => `${quoted(time.name)} spans ${count} ${unitOf(spacing)}s`;
  checkLimit(highest - lowest + 1, LIMITS.periods, say, 'Choose a longer Period, or filter the rows');
  yield;

  const isTotal = options.every !== undefined && options.summary === 'total';
  const all = rowsBySeries(keys, indices.length).map((rows) => {
    let [opening, closing, furthest, gaps] = [Infinity, -Infinity, -Infinity, 0];
    for (const row of rows) {
      const index = indices[row];
      furthest = Math.max(furthest, index);
      if (index > last) continue;
      if (Number.isNaN(column.values[row])) gaps++;
      else [opening, closing] = [Math.min(opening, index), Math.max(closing, index)];
    }
    const [start, end] = [Math.max(first, opening), isTotal ? last : closing];
    return { rows, start, length: end - start + 1, reach: Math.max(end, furthest) - start + 1, gaps };
  });
  const spans = all.filter(({ length }) => length > 0);
  if (spans.length === 0)
    throw new Problem(`No whole ${unitOf(spacing)} has a value of ${quoted(column.name)}. Choose a shorter Period.`);
  const terms = inputTerms(inputs);
  checkLimit(
    sumBy(spans, ({ length, reach }) => length + terms.length * reach),
    LIMITS.seriesCells,
    (count) => `The series would have ${count} values`,
    'Choose a longer Period, or fewer series',
  );
  const termCells = terms.map((term) => termValues(term, inputs));
  const histories: History[] = [];
  let emptyPeriods = 0;
  for (const span of spans) {
    const { values, empty } = gathered(column.values, indices, span, isTotal);
    emptyPeriods += empty;
    histories.push({
      name: keys.map((key) => cellAt(key, span.rows[0]) ?? '(missing)').join(' · '),
      start: span.start,
      values,
      inputs: termCells.map((cells) => gathered(cells, indices, { ...span, length: span.reach }, false).values),
    });
    if (histories.length % 1000 === 0) yield;
  }

  if (options.every)
    notes.push(
      ...gapNotes(
        sumBy(all, ({ gaps }) => gaps),
        [column],
      ),
    );
  if (isTotal && emptyPeriods)
    notes.push(
      `Taken as 0: ${stepsText(spacing, emptyPeriods)} with no rows${keys.length ? ', over all series' : ''}.`,
    );
  if (spans.length < all.length)
    notes.push(
      `Left out: ${counted(all.length - spans.length, 'series', 'series')} with no value in a whole ${unitOf(spacing)}.`,
    );
  const seasons =
    options.period === undefined || options.period === seasonsOf(spacing).period
      ? seasonsOf(spacing)
      : { period: options.period };
  if (spacing.kind === 'numbers' && !options.every && options.period === undefined)
    notes.push(
      `${quoted(time.name)} is no date, so no season is assumed. If there is one, choose the Period that one step stands for, or give the Season length.`,
    );
  const endTogether = histories.every((history) => endOf(history) === endOf(histories[0]));
  if (!endTogether)
    notes.push(
      `The series end at different times, so they have no total.${options.every ? '' : ' With a Period, those that ended early go on as 0.'}`,
    );
  return {
    spacing,
    ...seasons,
    histories,
    keys: keyColumns(
      keys,
      Int32Array.from(spans, ({ rows }) => rows[0]),
    ),
    terms,
    addsUp: histories.length > 1 && endTogether && (isTotal || !options.every),
    notes,
  };
}

const gatherTask = defineTask('forecast.histories', gather);

function requestOf(table: Table, options: SeriesOptions, inputNames: readonly string[]) {
  const { every, summary, period, keepUnfinished } = options;
  const time = columnNamed(table, options.time, 'date', 'number');
  const column = columnNamed(table, options.column, 'number');
  const [keys, inputs] = [options.by, inputNames].map((names) => columnsNamed(table, names, 'category', 'number'));
  const twice = [column, ...keys].includes(time as NumberColumn)
    ? time
    : [...keys, ...inputs].find((other) => other === column);
  if (twice) throw new Problem(`${quoted(twice.name)} is chosen twice. Take it out of one of its places.`);
  const { rows, notes } = completeRows([time]);
  const taken = <Kind extends Column>(whole: Kind) => (notes.length ? takeColumn(whole, rows) : whole);
  const request: Request = {
    time: taken(time),
    column: taken(column),
    keys: keys.map(taken),
    inputs: inputs.map(taken),
    options: { every, summary, period, keepUnfinished },
  };
  return { request, notes };
}

/** The table's rows as evenly spaced series. */
export function historiesOf(options: SeriesOptions, context: AnalysisContext, inputs: readonly string[] = []) {
  const { time, column, by, every, summary, period, keepUnfinished } = options;
  const key = ['histories', context.steps, time, column, by, every, summary, period, keepUnfinished, inputs];
  return context.cached(key, unmetered(context.work), async (work): Promise<Histories> => {
    const { request, notes } = requestOf(await context.prepared(), options, inputs);
    const found = await runOne(work, gatherTask, request, 300 * request.time.values.length);
    return { ...found, notes: [...notes, ...found.notes] };
  });
}

export const gapsIn = (values: Float64Array) => indicesWhere(values.length, (at) => Number.isNaN(values[at]));

/** The note on periods that have no value. */
export function gapPeriodNotes({ histories, spacing }: Histories, column: string): string[] {
  const gaps = sumBy(histories, ({ values }) => gapsIn(values).length);
  const where = histories.length > 1 ? ', over all series' : '';
  return gaps
    ? [
        `${quoted(column)} has a gap in ${stepsText(spacing, gaps)}${where}. Gaps are filled in from the values and seasons around them.`,
      ]
    : [];
}

export const TOTAL = 'Total';

/** The sum of series that end together, with their gaps filled. One that has not begun counts as 0. */
export function totalHistory({ histories, period }: Histories): History {
  const start = histories.reduce((least, history) => Math.min(least, history.start), Infinity);
  const values = new Float64Array(endOf(histories[0]) - start);
  for (const history of histories)
    filled(history.values, period).forEach((value, at) => (values[history.start - start + at] += value));
  return { name: TOTAL, start, values, inputs: [] };
}

/** The place of the series to show in detail, or undefined for the total. `fallback` serves where there is no total. */
export function shownSeries({ histories, addsUp }: Histories, wanted: string | undefined, fallback = 0) {
  const place = histories.findIndex(({ name }) => name === wanted);
  return place >= 0 ? place : addsUp ? undefined : fallback;
}
