import type { ForecastOptions } from '../../analyses/forecast/options';
import type { Compared, Scores } from '../../analyses/forecast/scores';
import { stepsText } from '../../analyses/forecast/spacing';
import { counted } from '../../core/words';
import { columnHeading, orBecause } from '../explore/wording';
import { figure } from '../figure';
import type { Block, Datum, TableBlock, TableColumn } from '../presentation';
import { lastOf, lineOf, MOST_DRAWN, timeAxis, valueAxis } from './shared';
import type { ForecastResult } from './types';

const held = (level: number) =>
  columnHeading(
    `In ${level}% band`,
    'percent',
    `How often the actual value fell inside the ${level}% interval. Far below ${level}%, the intervals are too narrow.`,
  );

export const SCORE_COLUMNS = {
  wmape: columnHeading(
    'WMAPE',
    'percent',
    'The sum of the errors’ sizes over the sum of the actual values. Lower is better.',
  ),
  mase: columnHeading(
    'MASE',
    'score',
    'The mean error over that of the seasonal naive forecast, one step ahead, on the periods learned from. Lower is better.',
  ),
  smape: columnHeading(
    'sMAPE',
    'percent',
    'The mean of each error’s size over the mean of the actual value and the forecast. At most 200%.',
  ),
  coverage80: held(80),
  coverage95: held(95),
} satisfies Partial<Record<keyof Scores, TableColumn>>;

type ScoreName = keyof typeof SCORE_COLUMNS;
const SCORE_NAMES = Object.keys(SCORE_COLUMNS) as ScoreName[];

export const NAIVE_WMAPE = columnHeading(
  'Naive WMAPE',
  'percent',
  'The WMAPE of repeating the last season, or without one the last value.',
);

export function scoreCell(scores: Scores | null | undefined, name: ScoreName): Datum {
  if (!scores) return { reason: 'The series is too short for a backtest.' };
  return orBecause(
    scores[name],
    name === 'mase' ? 'The history never differs from one season to the next.' : 'Every actual value is 0.',
  );
}

const scoreCells = (scores: Scores) => SCORE_NAMES.map((name) => scoreCell(scores, name));

/** What the forecasts are held against: with less than a season before the first origin, that is the last value. */
export const baselineName = ({ period, backtest, view }: ForecastResult) =>
  period > 1 && view.shown.values.length - backtest!.holdout > period ? 'seasonal naive' : 'naive';

function scoresTable(result: ForecastResult, { by, inputs }: ForecastOptions): TableBlock {
  const { backtest, test, total, view } = result;
  const { origins, holdout } = backtest!;
  const pair = (name: string, scores: Compared | null | undefined) =>
    scores
      ? [
          { cells: [name, ...scoreCells(scores)] },
          { cells: [`The ${baselineName(result)} forecast`, ...scoreCells(scores.naive)], tone: 'nested' as const },
        ]
      : [];
  return {
    type: 'table',
    title: 'Backtest scores',
    caption: [
      `From ${origins > 1 ? 'each of ' : ''}${counted(origins, 'origin')}, the method was fitted to what came before and forecast ${stepsText(view.spacing, holdout)}.`,
      ...(holdout < result.horizon ? ['That is less far than the forecast reaches.'] : []),
      ...(by.length ? ['Over the series, MASE and sMAPE are means, and the other scores pool all periods.'] : []),
      ...(inputs.length ? ['It knew the inputs as they turned out.'] : []),
    ].join(' '),
    columns: [columnHeading('Forecast'), ...Object.values(SCORE_COLUMNS)],
    rows: [
      ...pair(by.length ? 'The series' : 'All origins', backtest),
      ...pair('Their total', total?.backtest),
      ...pair('The latest origin', origins > 1 ? test : undefined),
    ],
  };
}

function trialsFigure({ view: { spacing, shown }, period }: ForecastResult, options: ForecastOptions) {
  const tested = shown.start + shown.values.length - shown.trials.at(-1)!.start;
  const history = lastOf(shown, Math.min(MOST_DRAWN, tested + Math.max(period, Math.ceil(tested / 2))));
  const trials = shown.trials.map(({ start, mean }, at) =>
    lineOf(
      spacing,
      { start, values: mean },
      { colour: 'accent', name: at ? undefined : 'Forecast from an origin', dotted: mean.length < 4 },
    ),
  );
  return figure(
    `${options.by.length ? `${shown.name}: past` : 'Past'} forecasts, and what happened`,
    {
      x: timeAxis(spacing, options),
      y: valueAxis(options),
      marks: [lineOf(spacing, history, { colour: 'muted', name: 'Actual' }), ...trials],
    },
    { key: ['Past forecasts'] },
  );
}

export function backtestBlocks(result: ForecastResult, options: ForecastOptions): Block[] {
  const { backtest, unit, view } = result;
  if (!backtest) return [];
  const byHorizon: TableBlock = {
    type: 'table',
    title: 'Scores by horizon',
    columns: [
      columnHeading('Ahead', 'count', `How many ${unit}s after the origin.`),
      ...Object.values(SCORE_COLUMNS),
      NAIVE_WMAPE,
    ],
    rows: backtest.byHorizon.map((scores) => ({
      cells: [scores.ahead, ...scoreCells(scores), scoreCell(scores.naive, 'wmape')],
    })),
  };
  return [
    scoresTable(result, options),
    ...(view.shown.trials.length ? [trialsFigure(result, options)] : []),
    byHorizon,
  ];
}
