import { Problem } from '../core/problem';
import { quoted } from '../core/words';
import { defineTask, runOne } from '../core/work';
import { indicesWhere, takeNumbers } from '../numeric/indices';
import { sortedPresent } from '../numeric/sort';
import { extent } from '../numeric/summary';
import { typedContent } from '../steps/cells';
import { isoDate, type DateColumn, type NumberColumn } from '../table/column';
import { foldOf, type SplitPlan } from './plan';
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
 * Tests the rows from `given` on. Its inner folds have a rolling origin: each tests one period on all that came before.
 */
export function datePlan(
  question: Question,
  column: DateColumn | NumberColumn,
  given: string | number,
): Omit<SplitPlan, 'notes'> {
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
  const main = period(from, Infinity);
  return {
    main,
    tested: [main],
    repeats: 1,
    async within(_fold, k, _seed, work) {
      const times = takeNumbers(
        values,
        indicesWhere(values.length, (row) => values[row] < from),
      );
      const starts = await runOne(work, periodStarts, { times, k }, 60 * times.length);
      if (starts.length === 0) {
        throw new Problem(
          `Every training row has the same ${quoted(name)}, so tuning has no later rows to test on. Test from a later value.`,
        );
      }
      return starts.map((start, i) => period(start, starts[i + 1] ?? from));
    },
  };
}
