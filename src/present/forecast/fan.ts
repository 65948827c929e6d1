import type { ListedPath } from '../../analyses/forecast/forecast';
import type { ForecastOptions } from '../../analyses/forecast/options';
import type { Spacing } from '../../analyses/forecast/spacing';
import { figure, type Figure, type Mark } from '../figure';
import {
  cutCaption,
  lastOf,
  lineOf,
  MOST_DRAWN,
  oddityMarks,
  placesOf,
  timeAxis,
  valueAxis,
  type Stretch,
} from './shared';
import type { ForecastResult } from './types';

/** The history, and from its last value the forecast inside its bands. */
function fanMarks(spacing: Spacing, history: Stretch, forecast: ListedPath, isNamed: boolean): Mark[] {
  const last = history.values.at(-1) ?? null;
  const lead = last === null ? [] : [last];
  const start = history.start + history.values.length - lead.length;
  const x = placesOf(spacing, start, lead.length + forecast.mean.length);
  const band = (low: number[], high: number[]): Mark => ({
    type: 'band',
    x,
    low: [...lead, ...low],
    high: [...lead, ...high],
    colour: 'accent',
  });
  const ahead = { start, values: [...lead, ...forecast.mean] };
  return [
    band(forecast.lower, forecast.upper),
    band(forecast.lower80, forecast.upper80),
    lineOf(spacing, history, { colour: 'muted', name: isNamed ? 'History' : undefined }),
    lineOf(spacing, ahead, {
      colour: 'accent',
      name: isNamed ? 'Forecast' : undefined,
      dotted: forecast.mean.length === 1,
    }),
  ];
}

/** Enough history to judge the forecast by, but not so much that it shrinks to a sliver. */
const historyLength = ({ horizon, period }: ForecastResult, times: number, least: number) =>
  Math.min(MOST_DRAWN, Math.max(least, times * horizon, 2 * period));

export function fanChart(result: ForecastResult, options: ForecastOptions): Figure {
  const { spacing, shown } = result.view;
  const count = historyLength(result, 8, 200);
  const history = lastOf(shown, count);
  const of = shown.isTotal ? 'Total of all series' : options.by.length ? shown.name : options.column;
  return figure(
    `${of}: history and forecast`,
    {
      x: timeAxis(spacing, options),
      y: valueAxis(options),
      marks: [...fanMarks(spacing, history, shown.forecast, true), ...oddityMarks(spacing, shown, history.start)],
    },
    {
      key: ['Forecast'],
      height: 360,
      caption: [
        'The darker band should hold 80% of the values to come, and the lighter one 95%.',
        ...(shown.isTotal ? ['The forecast is the sum of those of the series.'] : []),
        ...cutCaption(shown, count, spacing),
      ].join(' '),
    },
  );
}

const [ACROSS, ROW_HEIGHT] = [3, 210];

export function smallCharts(result: ForecastResult, options: ForecastOptions): Figure {
  const { spacing, charted } = result.view;
  const which =
    charted.length < result.series.length
      ? `The ${charted.length} series with the worst backtests.`
      : 'The worst backtests come first.';
  return {
    type: 'figure',
    title: 'Each series',
    caption: `${which} Each shows ${valueAxis(options).title} on a scale of its own.`,
    across: Math.min(ACROSS, charted.length),
    ownAxes: true,
    height: 50 + ROW_HEIGHT * Math.ceil(charted.length / ACROSS),
    panels: charted.map((history, at) => ({
      title: history.name,
      x: { ...timeAxis(spacing, options), title: '' },
      y: { ...valueAxis(options), title: '' },
      marks: fanMarks(spacing, lastOf(history, historyLength(result, 4, 48)), result.series[at].forecast, false),
    })),
  };
}
