import * as z from 'zod';
import { choiceOption, columnsOption } from '../core/options';
import { counted, whole } from '../core/words';
import { byGroup } from '../numeric/groups';
import { takeNumbers } from '../numeric/indices';
import { sortedPresent } from '../numeric/sort';
import { extent, mean, moments, quantile } from '../numeric/summary';
import { appearanceOf } from '../table/appearance';
import { numberColumn, takeColumn, type Column } from '../table/column';
import { withoutInfinite } from '../table/expression/value';
import { inListedOrder } from '../table/sorted-rows';
import { columnsNamed, rowCountOf, tableOf } from '../table/table';
import { groupRows } from './groups';
import { named, withNewColumns } from './shared';
import { defineStep } from './step';

const LABELS = {
  sum: 'Total',
  mean: 'Mean',
  median: 'Median',
  min: 'Least',
  max: 'Greatest',
  sd: 'Standard deviation',
  count: 'Values present',
};
type Statistic = keyof typeof LABELS;

const present = (values: Float64Array) => values.reduce((count, value) => count + Number(!Number.isNaN(value)), 0);

/** Each skips gaps. The total of nothing but gaps is a gap, not 0. */
const STATISTICS: Record<Statistic, (values: Float64Array) => number> = {
  sum: (values) => (present(values) ? values.reduce((sum, value) => sum + (value || 0), 0) : NaN),
  mean,
  median: (values) => quantile(values.length === 1 ? values : sortedPresent(values), 0.5),
  min: (values) => extent(values)[0],
  max: (values) => extent(values)[1],
  sd: (values) => moments(values).sd,
  count: present,
};

const summaryName = (column: string, statistic: Statistic) => `${column}_${statistic}`;

const SIZES = 'rows';

const isBlank = ({ by, columns }: { by: string[]; columns: string[] }) => by.length + columns.length === 0;

export const aggregate = defineStep({
  options: z
    .strictObject({
      kind: z.literal('aggregate'),
      by: columnsOption('Group by', undefined, {
        description: 'Each combination of their values becomes one row.',
        placeholder: 'No groups',
      }).default([]),
      columns: columnsOption('Summarise', ['number'], { description: 'Other columns are left out.' }).default([]),
      with: z
        .array(choiceOption('Summary', LABELS))
        .default(['sum'])
        .meta({ title: 'Summaries', description: 'Each becomes a column, beside the number of rows.' }),
    })
    .meta({ title: 'Summarise by group', description: 'Replace the rows by totals or means for each group.' }),
  describe: ({ by }) => (by.length ? `Summarise by ${named(by)}` : 'Summarise'),
  apply(given, options) {
    if (isBlank(options)) return given;
    const table = inListedOrder(given);
    const keys = columnsNamed(table, options.by);
    const { groupOf, firstRows } = groupRows(keys, rowCountOf(table));
    const { items: rows, starts } = byGroup(groupOf, firstRows.length);
    const perGroup = (name: string, summarise: (start: number, end: number) => number) => {
      const values = new Float64Array(firstRows.length).map((_, group) => summarise(starts[group], starts[group + 1]));
      return numberColumn(name, withoutInfinite(values));
    };
    const summaries = columnsNamed(table, options.columns, 'number').flatMap(({ name, values, isDuration }) => {
      const grouped = takeNumbers(values, rows);
      return [...new Set(options.with)].map((statistic) => ({
        ...perGroup(summaryName(name, statistic), (start, end) => STATISTICS[statistic](grouped.subarray(start, end))),
        ...(isDuration && statistic !== 'count' && { isDuration }),
      }));
    });
    // `infiniteRows` counts in the old rows' numbers.
    const keyColumns = keys.map((key): Column => {
      const taken = takeColumn(key, firstRows);
      return taken.type === 'number' ? { ...numberColumn(taken.name, taken.values), ...appearanceOf(key) } : taken;
    });
    const sizes = perGroup(SIZES, (start, end) => end - start);
    return withNewColumns(tableOf(keyColumns, firstRows.length), [sizes, ...summaries]);
  },
  rows: 'regroups',
  effect: (before, after) => `${counted(rowCountOf(before), 'row')} became ${whole(rowCountOf(after))}`,
  names(options) {
    if (isBlank(options)) return {};
    const summaries = options.columns.flatMap((stem) =>
      options.with.map((statistic) => ({ stem, ending: summaryName('', statistic), isNamedAfterSource: true })),
    );
    return { adds: [{ stem: SIZES }, ...summaries], removes: (name) => !options.by.includes(name) };
  },
  target: {
    sources: (options, target) =>
      options.columns.filter((name) => options.with.some((statistic) => summaryName(name, statistic) === target)),
  },
});
