import type { Oddities } from '../../analyses/forecast/oddities';
import type { SeriesOptions } from '../../analyses/forecast/options';
import { calendarPeriodOf, labelAt, timeAt, unitOf, type Spacing } from '../../analyses/forecast/spacing';
import { whole } from '../../core/words';
import { columnHeading, orBecause } from '../explore/wording';
import type { Axis, Line, Mark } from '../figure';
import type { Action, TableBlock } from '../presentation';

/** Values for the periods from the index `start` on. */
export interface Stretch {
  start: number;
  values: (number | null)[];
}

/** A longer history is drawn only for its last periods. */
export const MOST_DRAWN = 2000;

export const lastOf = ({ start, values }: Stretch, count: number): Stretch => ({
  start: start + Math.max(0, values.length - count),
  values: values.slice(-count),
});

export const cutCaption = ({ values }: Stretch, count: number, spacing: Spacing) =>
  values.length > count ? [`The last ${whole(count)} of ${whole(values.length)} ${unitOf(spacing)}s are drawn.`] : [];

export const placesOf = (spacing: Spacing, start: number, length: number) =>
  Array.from({ length }, (_, at) => timeAt(spacing, start + at));

export const lineOf = (
  spacing: Spacing,
  { start, values }: Stretch,
  style: Omit<Line, 'type' | 'x' | 'y'> = {},
): Line => ({
  type: 'line',
  x: placesOf(spacing, start, values.length),
  y: values,
  ...style,
});

export const timeAxis = (spacing: Spacing, { time }: SeriesOptions): Axis =>
  spacing.kind === 'numbers'
    ? { title: time, about: time, whole: Number.isInteger(spacing.step) }
    : { title: time, about: time, scale: 'date', period: calendarPeriodOf(spacing) };

export const valueAxis = ({ column, every, summary }: SeriesOptions): Axis => ({
  title: every ? `${summary === 'mean' ? 'Mean ' : ''}${column} per ${every}` : column,
  about: column,
});

/** Rings on the outliers, and dots where gaps were filled, from the index `start` on. */
export function oddityMarks(spacing: Spacing, { gaps, outliers }: Oddities, start: number): Mark[] {
  const kinds = [
    { name: 'Outlier', oddities: outliers, colour: 'contrast', symbol: 'ring' },
    { name: 'Gap, filled in', oddities: gaps, colour: 'muted', symbol: undefined },
  ] as const;
  return kinds.flatMap(({ oddities, ...style }) => {
    const drawn = oddities.filter(({ index }) => index >= start);
    const [x, y] = [
      drawn.map(({ index }) => timeAt(spacing, index)),
      drawn.map(({ value, expected }) => value ?? expected),
    ];
    return drawn.length ? [{ type: 'points', x, y, ...style }] : [];
  });
}

export function oddityTables(spacing: Spacing, { gaps, outliers }: Oddities, { time }: SeriesOptions): TableBlock[] {
  const all = [...gaps, ...outliers].sort((a, b) => a.index - b.index);
  if (all.length === 0) return [];
  const table: TableBlock = {
    type: 'table',
    title: 'Gaps and outliers',
    caption: 'Outliers stay in the history as they are. Correct one that is a mistake, or explain it with an input.',
    columns: [
      columnHeading(time),
      columnHeading('What'),
      columnHeading('Value', 'number', 'What the history holds.'),
      columnHeading('Expected', 'number', 'What the trend and the season suggest.'),
    ],
    rows: all.map(({ index, value, expected }) => ({
      cells: [
        labelAt(spacing, index),
        value === null ? 'Gap' : 'Outlier',
        orBecause(value, 'The period has no value.'),
        expected,
      ],
    })),
  };
  return [table];
}

export const showSeries = (name: string): Action => ({ label: `Show ${name} in detail`, options: { series: name } });
export const SHOW_TOTAL: Action = { label: 'Show the total', options: { series: undefined }, isMinor: true };

export const PERIODS = columnHeading('Periods', 'count', 'The length of its history.');

/** The options by which another analysis takes the same series. */
export const sameSeries = ({ time, column, every, summary, by, period, keepUnfinished, series }: SeriesOptions) => ({
  time,
  column,
  every,
  summary,
  by,
  period,
  keepUnfinished,
  series,
});
