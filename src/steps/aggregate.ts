import * as z from 'zod';
import { checkLimit, LIMITS } from '../core/limits';
import { choiceOption, columnOption, columnsOption } from '../core/options';
import { counted, whole } from '../core/words';
import { sizesOf } from '../numeric/groups';
import { numberColumn, type Column } from '../table/column';
import { columnsNamed, rowCountOf, tableOf } from '../table/table';
import { groupRowsOnPool } from './groups';
import { ROW_ORDER } from './origins';
import { named, namedOrDerived, withNewColumns } from './shared';
import { defineStep } from './step';
import {
  followsOrder,
  keyColumns,
  listedColumns,
  summarise,
  SUMMARY_LABELS,
  type Statistic,
  type Summary,
} from './summaries';

const SIZES = 'rows';

const summaryOption = z.strictObject({
  column: columnOption('Column'),
  with: choiceOption('Summary', SUMMARY_LABELS).default('sum'),
  into: z.string().optional().meta({ title: 'Name', placeholder: 'Such as price_sum', mentions: 'output' }),
});

interface Asked {
  columns: string[];
  with: Statistic[];
  summaries?: z.output<typeof summaryOption>[];
}

/** The summaries in one list, however they were asked for. */
export const listedSummaries = ({ columns, with: statistics, summaries = [] }: Asked): Required<Asked>['summaries'] => [
  ...[...new Set(columns)].flatMap((column) => [...new Set(statistics)].map((each) => ({ column, with: each }))),
  ...summaries,
];

export const summaryName = ({ column, with: statistic, into }: z.output<typeof summaryOption>) =>
  into?.trim() || `${column}_${statistic}`;

const chosen = (options: Asked) => listedSummaries(options).filter(({ column }) => column !== '');

export const summariesOf = (options: Asked): Summary[] =>
  chosen(options).map((summary) => ({ ...summary, into: summaryName(summary) }));

const isBlank = (options: Asked & { by: string[] }) =>
  options.by.length + options.columns.length + chosen(options).length === 0;

export const aggregate = defineStep({
  options: z
    .strictObject({
      kind: z.literal('aggregate'),
      by: columnsOption('Group by', undefined, {
        description: 'Each combination of their values becomes one row.',
        placeholder: 'No groups',
      }).default([]),
      summaries: z.array(summaryOption).optional().meta({
        title: 'Summaries',
        description: 'Each becomes a column, beside the number of rows. All skip gaps.',
        widget: 'summaries',
      }),
      columns: columnsOption('Summarise', ['number'], {
        description: 'A short way to ask for the same summaries of many columns.',
        hidden: true,
      }).default([]),
      with: z
        .array(choiceOption('Summary', SUMMARY_LABELS))
        .default(['sum'])
        .meta({ title: 'With', description: 'The summaries of each of `columns`.', hidden: true }),
    })
    .meta({ title: 'Summarise by group', description: 'Make a row of totals, means or counts for each group.' }),
  keywords: 'summarize group by totals count distinct',
  describe: ({ by }) => (by.length ? `Summarise by ${named(by)}` : 'Summarise'),
  async apply(given, options, _learned, { work }) {
    if (isBlank(options)) return given;
    const summaries = summariesOf(options);
    const table = listedColumns(given, [...options.by, ...summaries.map(({ column }) => column)]);
    const keys = columnsNamed(table, options.by);
    const groups = await groupRowsOnPool(keys, rowCountOf(table), work);
    const say = (count: string) => `The summaries would have ${count} cells`;
    checkLimit(groups.count * summaries.length, LIMITS.cells, say, 'Use fewer of them, or fewer groups');
    const columns: Column[] = [numberColumn(SIZES, new Float64Array(sizesOf(groups.groupOf, groups.count)))];
    for (const summary of summaries) columns.push(await summarise(table, summary, groups, work));
    return withNewColumns(tableOf(keyColumns(keys, groups.firstRows), groups.count), columns);
  },
  rows: 'regroups',
  groupsBy: ({ by }) => by,
  effect: (before, after) => `${counted(rowCountOf(before), 'row')} became ${whole(rowCountOf(after))}`,
  names(options) {
    if (isBlank(options)) return {};
    const summaries = chosen(options).map(({ column, with: statistic, into }) => ({
      ...namedOrDerived(into, column, `_${statistic}`),
      role: `${statistic} ${column}`,
    }));
    return { adds: [{ stem: SIZES }, ...summaries], removes: (name) => !options.by.includes(name) };
  },
  target: {
    sources: (options, target) => summariesOf(options).flatMap(({ column, into }) => (into === target ? column : [])),
    reads: (options, name) =>
      summariesOf(options).some((summary) => summary.into === name && followsOrder(summary.with)) ? [ROW_ORDER] : [],
    mixes: (options, name) => (isBlank(options) || options.by.includes(name) ? undefined : options.by),
  },
});
