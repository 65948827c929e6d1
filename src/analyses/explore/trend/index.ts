import * as z from 'zod';
import { choiceOption, columnOption } from '../../../core/options';
import { listed } from '../../../core/words';
import { defineTask, runOne } from '../../../core/work';
import { countBelow, takeNumbers } from '../../../numeric/indices';
import { sortedPresent } from '../../../numeric/sort';
import { orNull } from '../../../numeric/summary';
import type { Column, DateColumn, NumberColumn } from '../../../table/column';
import { columnNamed, numberColumns, rowCountOf } from '../../../table/table';
import { defineAnalysis } from '../../analysis';
import { candidates, nothingSuitable } from '../../choose';
import { completeRows } from '../../complete-rows';
import { groupByLevel, poolingNotes } from '../../grouping';
import { periodOption, TIME_NAME, type Period } from '../periods';
import { dateSlots, numberSlots } from './slots';

const MOST_LINES = 10;

interface Request {
  x: NumberColumn | DateColumn;
  y?: NumberColumn;
  by?: Column;
  statistic: 'mean' | 'total' | 'count';
  period: Period | 'auto';
}

const follow = defineTask('trend', function* ({ x, y, by, statistic, period: wanted }: Request) {
  const { rows, notes } = completeRows(y ? [x, y] : [x]);
  const sorted = sortedPresent(takeNumbers(x.values, rows));
  const { slots, period, partial, ...cut } =
    x.type === 'date' ? dateSlots(x.name, sorted, wanted, statistic === 'count') : numberSlots(x.name, sorted);
  yield 0.5;
  const grouping = by && groupByLevel(by, rows, MOST_LINES);
  const groups = grouping?.groups ?? [];
  const emptyTally = () => ({ counts: new Int32Array(slots.length), sums: new Float64Array(slots.length) });
  const [all, tallies] = [emptyTally(), groups.map(emptyTally)];
  const ends = Float64Array.from(slots, ({ end }) => end);
  for (let i = 0; i < rows.length; i++) {
    const slot = countBelow(ends, x.values[rows[i]]);
    const value = y ? y.values[rows[i]] : 0;
    all.counts[slot]++;
    all.sums[slot] += value;
    if (!grouping) continue;
    tallies[grouping.members[i]].counts[slot]++;
    tallies[grouping.members[i]].sums[slot] += value;
  }
  const lineOf = ({ counts, sums }: typeof all) => ({
    counts: Array.from(counts),
    values: Array.from(counts, (count, slot) => {
      if (statistic === 'count') return count;
      return count ? orNull(sums[slot] / (statistic === 'mean' ? count : 1)) : null;
    }),
  });

  notes.push(...cut.notes, ...(by ? poolingNotes(by.name, groups, MOST_LINES) : []));
  const short = statistic === 'mean' ? [] : partial;
  if (short.length) notes.push(`Only partly covered by the dates, which lowers the ${statistic}: ${listed(short)}.`);
  return {
    rows: rows.length,
    statistic,
    period,
    labels: slots.map(({ label }) => label),
    ...lineOf(all),
    lines: groups.map(({ name }, i) => ({ name, ...lineOf(tallies[i]) })),
    notes,
    view: {
      groups,
      slots: slots.map(({ at, condition, label }) => ({ at, condition, isShort: short.includes(label) })),
    },
  };
});

export const trend = defineAnalysis({
  options: z
    .strictObject({
      kind: z.literal('trend'),
      x: columnOption('Over', ['date', 'number'], {
        description: 'A date, or a number that runs in order, such as a year.',
      }),
      y: columnOption('Of', ['number'], {
        description: 'The number to follow.',
        placeholder: 'Count the rows',
      }).optional(),
      statistic: choiceOption(
        'Statistic',
        { mean: 'Mean', total: 'Total', count: 'Count' },
        { description: 'What each point shows. With no number to follow, rows are counted.' },
      ).default('mean'),
      period: periodOption,
      by: columnOption('Lines', ['category', 'number'], {
        description: 'A line for each level.',
        placeholder: 'One line',
      }).optional(),
    })
    .meta({ title: 'Trend line', description: 'How does it change over time?' }),
  group: 'Explore',
  keywords: 'time series line chart',
  describe: ({ x, y }) => `${y ?? 'Rows'} over ${x}`,
  suggest(table, focus) {
    const { dates, numbers } = candidates(table, focus);
    // A column of years may count the rows, as an identifier does.
    const times = numberColumns(table).filter(({ name }) => TIME_NAME.test(name));
    const x = dates.at(0) ?? times.at(0)?.name ?? numbers.find((name) => name !== focus) ?? numbers.at(0);
    if (x === undefined) throw nothingSuitable('A trend', 'a column of dates, or a number that runs in order');
    const y = numbers.find((name) => name !== x);
    return { kind: 'trend' as const, x, ...(y !== undefined && { y }) };
  },
  async run({ x, y, by, statistic, period }, { prepared, work }) {
    const table = await prepared();
    const request: Request = {
      x: columnNamed(table, x, 'date', 'number'),
      y: y === undefined ? undefined : columnNamed(table, y, 'number'),
      by: by === undefined ? undefined : columnNamed(table, by, 'category', 'number'),
      statistic: y === undefined ? 'count' : statistic,
      period,
    };
    return runOne(work, follow, request, 250 * rowCountOf(table));
  },
});
