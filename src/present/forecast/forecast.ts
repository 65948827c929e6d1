import type { ListedPath } from '../../analyses/forecast/forecast';
import type { ForecastOptions } from '../../analyses/forecast/options';
import type { Compared } from '../../analyses/forecast/scores';
import { labelAt, stepsText } from '../../analyses/forecast/spacing';
import { sumBy } from '../../numeric/summary';
import { columnHeading } from '../explore/wording';
import type { Action, Block, Presenter, TableBlock } from '../presentation';
import { backtestBlocks, NAIVE_WMAPE, SCORE_COLUMNS, scoreCell } from './backtest';
import { fanChart, smallCharts } from './fan';
import { fitBlocks } from './fit';
import { oddityTables, PERIODS, sameSeries, SHOW_TOTAL, showSeries } from './shared';
import type { ForecastResult } from './types';
import { summaryOf, sumsPeriods } from './wording';

const bounds = (level: number) =>
  ['low', 'high'].map((end) =>
    columnHeading(
      `${level}% ${end}`,
      'number',
      `An end of the interval that should hold the value ${level}% of the time.`,
    ),
  );

function forecastTable({ view: { spacing, shown } }: ForecastResult, { time, by }: ForecastOptions): TableBlock {
  const { mean, lower80, upper80, lower, upper } = shown.forecast;
  return {
    type: 'table',
    title: by.length ? `Forecast of ${shown.isTotal ? 'the total' : shown.name}` : 'Forecast',
    columns: [
      columnHeading(time),
      columnHeading('Forecast', 'number', 'The value to expect.'),
      ...bounds(80),
      ...bounds(95),
    ],
    rows: mean.map((value, step) => ({
      cells: [
        labelAt(spacing, shown.start + shown.values.length + step),
        value,
        lower80[step],
        upper80[step],
        lower[step],
        upper[step],
      ],
    })),
  };
}

function seriesTable(
  { series, forecast, total, horizon, unit, view }: ForecastResult,
  options: ForecastOptions,
): TableBlock {
  const isSummed = horizon > 1 && sumsPeriods(options);
  const cellsOf = ({ mean }: ListedPath, scores: Compared | null) => [
    mean[0],
    ...(isSummed ? [sumBy(mean, (value) => value)] : []),
    scoreCell(scores, 'wmape'),
    scoreCell(scores?.naive, 'wmape'),
    scoreCell(scores, 'mase'),
    scoreCell(scores, 'coverage80'),
  ];
  const totalRow = total &&
    forecast && {
      cells: ['Total', ...cellsOf(forecast, total.backtest), null, 'Sum of the series'],
      tone: 'strong' as const,
      action: SHOW_TOTAL,
    };
  return {
    type: 'table',
    title: 'Series',
    caption: 'The worst backtests come first. Choose a series to see it in detail.',
    sortable: true,
    columns: [
      columnHeading(options.by.join(' · ')),
      columnHeading(`Next ${unit}`, 'number', 'The forecast for the first period ahead.'),
      ...(isSummed
        ? [columnHeading(`Next ${stepsText(view.spacing, horizon)}`, 'number', 'The sum of its forecasts.')]
        : []),
      SCORE_COLUMNS.wmape,
      NAIVE_WMAPE,
      ...[SCORE_COLUMNS.mase, SCORE_COLUMNS.coverage80, PERIODS, columnHeading('Model')].map((column) => ({
        ...column,
        isDetail: true,
      })),
    ],
    rows: [
      ...(totalRow ? [totalRow] : []),
      ...series.map(({ name, forecast: own, backtest, periods, model }) => ({
        cells: [name, ...cellsOf(own, backtest), periods, model],
        tone: !view.shown.isTotal && name === view.shown.name ? ('marked' as const) : undefined,
        action: showSeries(name),
      })),
    ],
  };
}

export const presentForecast: Presenter<ForecastOptions, ForecastResult> = (result, options) => {
  const { spacing, shown } = result.view;
  const hasMany = result.series.length > 1;
  const actions: Action[] = [
    {
      label: 'Make a table of the forecasts',
      branch: { name: 'forecasts', steps: [{ kind: 'result', analysis: options.id }] },
    },
    { label: 'See trend and seasons', analysis: { kind: 'seasons', ...sameSeries(options) }, isMinor: true },
    ...(result.total && !shown.isTotal ? [SHOW_TOTAL] : []),
  ];
  const tabs: { title: string; blocks: Block[] }[] = [
    { title: 'Series', blocks: hasMany ? [seriesTable(result, options), smallCharts(result, options)] : [] },
    { title: 'Forecast', blocks: [forecastTable(result, options)] },
    { title: 'Backtest', blocks: backtestBlocks(result, options) },
    { title: 'Model', blocks: shown.fit ? fitBlocks(shown.fit, hasMany ? shown.name : undefined) : [] },
    { title: 'Gaps and outliers', blocks: oddityTables(spacing, shown, options) },
  ];
  return {
    summary: summaryOf(result, options),
    blocks: [
      fanChart(result, options),
      { type: 'actions', actions },
      { type: 'tabs', label: 'Details of the forecast', tabs: tabs.filter(({ blocks }) => blocks.length) },
    ],
  };
};
