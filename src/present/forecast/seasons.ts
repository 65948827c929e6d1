import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { seasons } from '../../analyses/forecast/seasons';
import { labelAt, stepsText } from '../../analyses/forecast/spacing';
import { counted, percent, quoted, rounded } from '../../core/words';
import { indexOfMax } from '../../numeric/summary';
import { columnHeading, digitsFor, orBecause, stat } from '../explore/wording';
import { figure, type Figure, type Panel } from '../figure';
import type { Block, Presenter, TableBlock } from '../presentation';
import { seasonalPlot, seasonPlaces, type SeasonPlaces } from './seasonal-plot';
import {
  cutCaption,
  lastOf,
  lineOf,
  MOST_DRAWN,
  oddityMarks,
  oddityTables,
  PERIODS,
  sameSeries,
  SHOW_TOTAL,
  showSeries,
  timeAxis,
  valueAxis,
} from './shared';

type Result = ResultOf<typeof seasons>;
type Options = OptionsOf<typeof seasons>;

const strengthOf = (title: string, part: string) =>
  columnHeading(
    title,
    'correlation',
    `From 0 to 1: how much of the variation in ${part} and the remainder together is ${part}.`,
  );
const STRENGTHS = {
  trend: strengthOf('Trend strength', 'the trend'),
  season: strengthOf('Season strength', 'the season'),
  longSeason: strengthOf('Long season strength', 'the long season'),
};
const NO_VARIATION = 'The series does not vary.';

/** The parts that the series has, by their titles. */
const partsOf = ({ trend, seasonal, longSeasonal, remainder }: Result) =>
  Object.entries({ Trend: trend, Season: seasonal, 'Long season': longSeasonal, Remainder: remainder }).flatMap(
    ([title, values]) => (values ? [{ title, values }] : []),
  );

function seasonSentence({ seasonal, strength, period, view }: Result, { type }: Options, places: SeasonPlaces): string {
  const [sums, counts] = [new Float64Array(period), new Float64Array(period)];
  for (const [at, value] of seasonal!.entries()) {
    sums[places.placeOf(view.start + at)] += value ?? 0;
    counts[places.placeOf(view.start + at)]++;
  }
  const means = sums.map((sum, place) => sum / counts[place] - Number(type === 'multiplicative') || 0);
  const [peak, trough] = [1, -1].map((sign) => indexOfMax(means.map((mean) => sign * mean)));
  const size = (place: number) =>
    type === 'multiplicative' ? percent(Math.abs(means[place]), 0) : rounded(Math.abs(means[place]), 3);
  const grade = strength!.season! >= 0.7 ? 'a strong' : strength!.season! >= 0.4 ? 'a moderate' : 'at most a weak';
  return `has ${grade} season of ${stepsText(view.spacing, period)}: it is ${size(peak)} above its trend ${places.when(peak)}, and ${size(trough)} below it ${places.when(trough)}.`;
}

function summaryOf(result: Result, options: Options, places: SeasonPlaces): string[] {
  const { trend, acf, band, shown, unit, view } = result;
  const subject = `${quoted(options.column)}${view.isTotal ? ' over all series' : shown === null ? '' : ` for ${quoted(shown)}`}`;
  if (acf.length === 0) return [`${subject} does not vary over its ${counted(result.values.length, unit)}.`];
  if (!trend) {
    const follows = Math.abs(acf[0] ?? 0) > band ? 'more than noise would give' : 'which noise could give';
    return [
      `From one ${unit} to the next, ${subject} has an autocorrelation of ${rounded(acf[0] ?? 0, 2, 2)}, ${follows}.`,
    ];
  }
  const ends = [trend.findIndex((value) => value !== null), trend.findLastIndex((value) => value !== null)];
  const change = trend[ends[1]]! - trend[ends[0]]!;
  const [from, to] = ends.map(
    (at) =>
      `${rounded(trend[at]!, Math.min(6, digitsFor(trend[at]!, change, 3)))} (${labelAt(view.spacing, view.start + at)})`,
  );
  return [`${subject} ${seasonSentence(result, options, places)}`, `The trend goes from ${from} to ${to}.`];
}

function decomposition(result: Result, options: Options): Figure {
  const { spacing, start } = result.view;
  const x = timeAxis(spacing, options);
  const history = lastOf({ start, values: result.values }, MOST_DRAWN);
  const drawn = (values: Result['values']) => lastOf({ start, values }, MOST_DRAWN);
  const thin = history.values.length > 400 ? { strength: 0.3 } : {};
  const [trend, ...others] = partsOf(result);
  const series: Panel = {
    x,
    y: valueAxis(options),
    marks: [
      lineOf(spacing, history, { colour: 'muted', name: 'Series', ...thin }),
      ...(trend ? [lineOf(spacing, drawn(trend.values), { colour: 'accent', name: 'Trend' })] : []),
      ...oddityMarks(spacing, result, history.start),
    ],
  };
  const rest = others.map(({ title, values }): Panel => ({
    x,
    y: { title },
    marks: [lineOf(spacing, drawn(values), { colour: title === 'Remainder' ? 'muted' : 'accent', ...thin })],
  }));
  const how = `The series is the ${options.type === 'additive' ? 'sum' : 'product'} of the trend, the season${result.longSeasonal ? 's' : ''} and the remainder.`;
  return {
    type: 'figure',
    title: `${result.shown ?? options.column}${trend ? ', decomposed' : ''}`,
    key: ['Decomposition'],
    caption:
      [...(trend ? [how] : []), ...cutCaption({ start, values: result.values }, MOST_DRAWN, spacing)].join(' ') ||
      undefined,
    panels: [series, ...rest],
    across: 1,
    height: trend ? 60 + 160 * (1 + rest.length) : undefined,
  };
}

const correlogram = ({ band, unit }: Result, title: string, values: Result['acf'], caption: string) =>
  figure(
    title,
    {
      x: { title: `Lag, in ${unit}s`, whole: true },
      y: { title },
      marks: [
        {
          type: 'bars',
          at: values.map((_, at) => at + 1),
          lengths: values.map((value) => value ?? 0),
          colour: 'accent',
        },
        { type: 'band', x: [0.5, values.length + 0.5], low: [-band, -band], high: [band, band], colour: 'muted' },
      ],
    },
    { caption: `${caption} Noise stays inside the band 95% of the time.` },
  );

function partsTable(result: Result, { time }: Options): TableBlock {
  const parts = partsOf(result);
  return {
    type: 'table',
    title: 'The series and its parts',
    columns: [
      columnHeading(time),
      columnHeading('Value', 'number', 'The series itself.'),
      ...parts.map(({ title }) => columnHeading(title, 'number', 'A part of the decomposition.')),
    ],
    rows: result.values.map((value, at) => ({
      cells: [
        labelAt(result.view.spacing, result.view.start + at),
        orBecause(value, 'The period has no value.'),
        ...parts.map(({ values }) => orBecause(values[at], 'A moving average cannot reach the ends of the series.')),
      ],
    })),
  };
}

const seriesTable = ({ series }: Result, { by }: Options): TableBlock => ({
  type: 'table',
  title: 'Series',
  caption: 'Choose a series to see it in detail.',
  sortable: true,
  columns: [columnHeading(by.join(' · ')), STRENGTHS.trend, STRENGTHS.season, PERIODS],
  rows: series.map(({ name, strength, periods }) => {
    const reason = strength ? NO_VARIATION : 'The series cannot be decomposed.';
    return {
      cells: [name, orBecause(strength?.trend, reason), orBecause(strength?.season, reason), periods],
      action: showSeries(name),
    };
  }),
});

export const presentSeasons: Presenter<Options, Result> = (result, options) => {
  const { period, values, acf, pacf, strength, view } = result;
  const { spacing, start } = view;
  const places = seasonPlaces(spacing, period, start);
  const stats = Object.entries(STRENGTHS).flatMap(([key, column]) => {
    const value = strength?.[key as keyof typeof STRENGTHS];
    return typeof value === 'number' ? [stat(column, value)] : [];
  });
  const correlograms = [
    correlogram(result, 'Autocorrelation', acf, 'How the series correlates with itself so many periods earlier.'),
    correlogram(result, 'Partial autocorrelation', pacf, 'The same, with the periods between held fixed.'),
  ];
  const tabs: { title: string; blocks: Block[] }[] = [
    { title: 'Series', blocks: result.series.length > 1 ? [seriesTable(result, options)] : [] },
    {
      title: 'Seasonal plot',
      blocks:
        period > 1 && values.length > period
          ? [seasonalPlot(spacing, { start, values }, places, valueAxis(options))]
          : [],
    },
    { title: 'Autocorrelations', blocks: acf.length ? [{ type: 'row', blocks: correlograms }] : [] },
    { title: 'Values', blocks: [partsTable(result, options)] },
    { title: 'Gaps and outliers', blocks: oddityTables(spacing, result, options) },
  ];
  const forecast = { label: 'Forecast it', analysis: { kind: 'forecast', ...sameSeries(options) } };
  return {
    summary: summaryOf(result, options, places),
    blocks: [
      ...(stats.length ? [{ type: 'stats' as const, stats }] : []),
      decomposition(result, options),
      { type: 'actions', actions: [forecast, ...(view.addsUp && !view.isTotal ? [SHOW_TOTAL] : [])] },
      { type: 'tabs', label: 'Details of the series', tabs: tabs.filter(({ blocks }) => blocks.length) },
    ],
  };
};
