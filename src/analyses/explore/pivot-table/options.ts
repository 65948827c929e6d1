import * as z from 'zod';
import { choiceOption, columnOption, columnsOption, countOption, keyedByText, levelName } from '../../../core/options';
import { SUMMARY_LABELS } from '../../../steps/summaries';

const MOST_KEYS = 6;
const MOST_VALUES = 20;

/** The order of the rows changes no analysis, so there is no first or last. */
const { first: _first, last: _last, ...STATISTICS } = SUMMARY_LABELS;

const keysOption = (title: string, description: string) =>
  columnsOption(title, undefined, { description, widget: 'nestedColumns', mentions: 'names' }).default([]);

const switchOption = (title: string, description: string, more?: z.GlobalMeta) =>
  z.boolean().meta({ title, description, ...more });

export const pivotOptions = z
  .strictObject({
    kind: z.literal('pivot-table'),
    rows: keysOption('Down', 'A row for each of their values. Each column is nested in the one before.'),
    columns: keysOption('Across', 'A column for each of their values. Each column is nested in the one before.'),
    value: columnOption('Value', undefined, {
      description: 'What the cells summarise. Its gaps are skipped.',
      placeholder: 'Count the rows',
    }).optional(),
    with: choiceOption('Summary', STATISTICS, {
      description: 'How the values of a cell’s rows become one.',
      placeholder: 'Automatic',
      whenGiven: { value: true },
    }).optional(),
    summaries: z
      .array(
        z.strictObject({
          column: columnOption('Column'),
          with: choiceOption('Summary', STATISTICS).default('sum'),
          into: z.string().optional().meta({ title: 'Name' }),
        }),
      )
      .optional()
      .meta({ title: 'More values', description: 'Each stands beside the first.', widget: 'summaries' }),
    show: choiceOption(
      'Show',
      {
        value: 'Values',
        rowShare: 'Shares of the row',
        columnShare: 'Shares of the column',
        share: 'Shares of the whole',
      },
      { description: 'Counts and totals can be shown as percentages.' },
    ).default('value'),
    withValues: switchOption('Values beside the shares', 'Puts both in one cell, as in 12 (34.3%).', {
      when: { show: ['rowShare', 'columnShare', 'share'] },
    }).default(true),
    period: choiceOption(
      'Group dates by',
      { auto: 'Automatic', year: 'Year', quarter: 'Quarter', month: 'Month', week: 'Week', day: 'Day', hour: 'Hour' },
      {
        description: 'Automatic takes the shortest of day, month, quarter and year that gives at most 24 periods.',
        whenAnyDate: ['rows', 'columns'],
      },
    ).default('auto'),
    sort: choiceOption(
      'Order of rows',
      { levels: 'As the levels', descending: 'Largest first', ascending: 'Smallest first' },
      { description: 'By the rows’ totals, or by the column whose heading was clicked.' },
    ).default('levels'),
    shade: switchOption('Shade the cells', 'The greater the value, the deeper the colour.').default(false),
    counts: switchOption('Count the rows too', 'Adds the number of rows beside the values.', {
      whenGiven: { value: true },
      advanced: true,
    }).default(false),
    totals: switchOption('Totals', 'Over all the rows of the data, so the total of medians is a median.', {
      advanced: true,
    }).default(true),
    subtotals: switchOption('Subtotals', 'For each group that holds others.', { advanced: true }).default(true),
    decimals: countOption(0, 10)
      .optional()
      .meta({ title: 'Decimals', description: 'Of all values but counts.', placeholder: 'Automatic', advanced: true }),
    sortBy: keyedByText(levelName).optional().meta({
      title: 'Sort by',
      description: 'The level of each column across whose cells order the rows.',
      mentions: 'keys',
      hidden: true,
    }),
    sortValue: countOption(0, MOST_VALUES)
      .optional()
      .meta({ title: 'Value to sort by', description: 'Its place among the values, from 0.', hidden: true }),
    folded: keyedByText(z.array(levelName)).optional().meta({
      title: 'Folded',
      description: 'For each column, the levels that show only their subtotals.',
      mentions: 'keys',
      hidden: true,
    }),
  })
  .meta({ title: 'Pivot table', description: 'Totals, means or counts, with groups down and across' });

export type PivotOptions = z.output<typeof pivotOptions>;
export type PivotStatistic = keyof typeof STATISTICS;

export const PIVOT_LIMITS = { keys: MOST_KEYS, values: MOST_VALUES };
