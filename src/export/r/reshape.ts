import { summariesOf } from '../../steps/aggregate';
import { UNNAMED } from '../../steps/pivot';
import { numberingStart, type StepOptions } from '../../steps/registry';
import type { Statistic } from '../../steps/summaries';
import { windowName, windowOrder, windowSize } from '../../steps/window';
import { call, callWith, column, text, texts, type Code } from './code';

// The steps that work across rows. In R a sort moves the rows, which keep their numbers as their names.

type Of<Kind> = Extract<StepOptions, { kind: Kind }>;

export const SUMMARIES: Record<Statistic, string> = {
  sum: 'of_present(sum)',
  mean: 'of_present(mean)',
  median: 'of_present(median)',
  min: 'of_present(min)',
  max: 'of_present(max)',
  sd: 'of_present(sd)',
  count: 'function(x) sum(!is.na(x))',
  distinct: 'function(x) length(unique(x[!is.na(x)]))',
  first: 'of_present(function(x) x[1])',
  last: 'of_present(function(x) x[length(x)])',
};

export function aggregateCode(options: Of<'aggregate'>): Code {
  const summaries = summariesOf(options);
  if (options.by.length + options.columns.length + summaries.length === 0) return false;
  return [
    `group <- group_numbers(data, ${texts(options.by)})`,
    `groups <- group_keys(data, ${texts(options.by)}, group)`,
    'groups$rows <- tabulate(group, nrow(groups))',
    summaries.map(
      ({ column: name, with: statistic, into }) =>
        `${column(into, 'groups')} <- ${call('per_group', column(name), 'group', SUMMARIES[statistic])}`,
    ),
    'data <- groups',
  ];
}

export const pivotCode = ({ by, names, values, with: statistic = 'first' }: Of<'pivot'>) =>
  `data <- ${call(
    'pivot_wide',
    'data',
    `by = ${texts(by)}`,
    `headings = ${column(names)}`,
    `values = ${column(values || names)}`,
    `statistic = ${values ? SUMMARIES[statistic] : 'length'}`,
    `unnamed = ${text(UNNAMED)}`,
  )}`;

export const unpivotCode = ({ columns, names, values }: Of<'unpivot'>) =>
  columns.length > 0 &&
  `data <- ${call('pivot_long', 'data', texts([...new Set(columns)]), `names_to = ${text(names)}`, `values_to = ${text(values)}`)}`;

/** Whether the steps may leave the rows out of the order of their numbers. */
export const isSorted = (steps: readonly StepOptions[]) =>
  steps.slice(numberingStart(steps)).some(({ kind }) => kind === 'sort');

export function sortCode({ by }: Of<'sort'>): Code {
  const keys = by.filter((key) => key.column !== '');
  const ranks = keys.map((key) => `${key.descending ? '-' : ''}xtfrm(${column(key.column)})`);
  return keys.length > 0 && `data <- data[${callWith('order', ranks)}, , drop = FALSE]`;
}

export function windowCode(options: Of<'window'>): Code {
  const [size, order] = [windowSize(options), windowOrder(options)];
  const figures: Record<typeof options.with, string> = {
    lag: `shifted(x, ${size})`,
    lead: `shifted(x, -${size})`,
    difference: `change_over(x, ${size})`,
    rollingMean: `rolling_sum(x, ${size}) / ${size}`,
    rollingSum: `rolling_sum(x, ${size})`,
    cumulativeSum: 'replace(x, !is.na(x), cumsum(x[!is.na(x)]))',
    rank: `rank(${options.descending ? '-' : ''}xtfrm(x), na.last = "keep")`,
    share: 'x / sum(x, na.rm = TRUE)',
    mean: 'rep(mean(x, na.rm = TRUE), length(x))',
    fillDown: 'fill_down(x)',
  };
  return `${column(windowName(options))} <- ${call(
    'along_series',
    column(options.column),
    `group_numbers(data, ${texts(options.by)})`,
    `function(x) ${figures[options.with]}`,
    order && `time = ${column(order)}`,
  )}`;
}
