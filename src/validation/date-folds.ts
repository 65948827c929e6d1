import { Problem } from '../core/problem';
import { counted, quoted } from '../core/words';
import { defineTask, runOne, type Work } from '../core/work';
import { indicesWhere, takeNumbers } from '../numeric/indices';
import { sortedPresent } from '../numeric/sort';
import { extent } from '../numeric/summary';
import { typedContent } from '../steps/cells';
import { isoDate, type DateColumn, type NumberColumn } from '../table/column';
import { foldOf, type Fold, type SplitPlan } from './plan';
import type { Question } from './question';

/** Where each of up to `k` later periods starts, when the times are cut into k + 1 of about equal size. */
const periodStarts = defineTask('validation.periods', ({ times, k }: { times: Float64Array; k: number }) => {
  const sorted = sortedPresent(times);
  const second = sorted.find((time) => time > sorted[0]);
  if (second === undefined) return [];
  const startOf = (period: number) => Math.max(second, sorted[Math.floor((period * sorted.length) / (k + 1))]);
  return [...new Set(Array.from({ length: k }, (_, i) => startOf(i + 1)))];
});

/**
 * Tests the rows from `given` on, in up to `periods` folds. These and the inner folds have a rolling origin: each tests one
 * period on all that came before.
 */
export async function datePlan(
  question: Question,
  column: DateColumn | NumberColumn,
  { from: given, periods = 1 }: { from: string | number; periods?: number },
  work: Work,
): Promise<SplitPlan> {
  const { name, values } = column;
  const { rowNumbers } = question.start.table;
  const from = Number(typedContent(column, String(given)) ?? NaN);
  const [first, last] = extent(values);
  if (Number.isNaN(first)) throw new Problem(`${quoted(name)} is missing in every row. Split by another column.`);
  if (!(from > first && from <= last)) {
    const spell = column.type === 'date' ? isoDate : String;
    throw new Problem(
      `${quoted(name)} runs from ${spell(first)} to ${spell(last)}, so testing from ${quoted(String(given))} leaves no rows to ${from <= first ? 'train' : 'test'} on. Choose a value in between.`,
    );
  }
  const timeOf = new Float64Array(rowNumbers.at(-1)! + 1);
  for (let row = 0; row < values.length; row++) timeOf[rowNumbers[row]] = values[row];
  const period = (start: number, end: number) =>
    foldOf(
      (rowNumber) => timeOf[rowNumber] < start,
      (rowNumber) => timeOf[rowNumber] >= start && timeOf[rowNumber] < end,
    );
  async function startsAmong(isAmong: (time: number) => boolean, k: number, part: Work) {
    const times = takeNumbers(
      values,
      indicesWhere(values.length, (row) => isAmong(values[row])),
    );
    return runOne(part, periodStarts, { times, k }, 60 * times.length);
  }
  const rolling = (starts: number[], end: number) => starts.map((start, i) => period(start, starts[i + 1] ?? end));
  const originOf = (fold: Fold) =>
    rowNumbers.reduce(
      (least, rowNumber) => (fold.isTest(rowNumber) ? Math.min(least, timeOf[rowNumber]) : least),
      Infinity,
    );

  const main = period(from, Infinity);
  const later = periods > 1 ? await startsAmong((time) => time >= from, periods - 1, work) : [];
  const tested = later.length > 0 ? rolling([from, ...later], Infinity) : [main];
  const fewer = `The held-out rows make only ${counted(tested.length, 'period')}, as rows with the same ${quoted(name)} stay together.`;
  return {
    main,
    tested,
    repeats: 1,
    notes: tested.length < periods ? [fewer] : [],
    async within(fold, k, _seed, part) {
      const origin = originOf(fold);
      const starts = await startsAmong((time) => time < origin, k, part);
      if (starts.length === 0) {
        throw new Problem(
          `Every training row has the same ${quoted(name)}, so tuning has no later rows to test on. Test from a later value.`,
        );
      }
      return rolling(starts, origin);
    },
  };
}
