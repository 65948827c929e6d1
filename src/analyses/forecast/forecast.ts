import { counted, freeName, listed, quotedList } from '../../core/words';
import { unmetered } from '../../core/work';
import type { Fit } from '../../forecasting/model';
import { orNull, sumBy } from '../../numeric/summary';
import { cellAt } from '../../table/column';
import { defineAnalysis } from '../analysis';
import type { AnalysisContext } from '../context';
import { inputNotes } from './future';
import { endOf, gapPeriodNotes, shownSeries, type Histories, type History } from './histories';
import { odditiesOf } from './oddities';
import type { Fallback } from './one-series';
import { forecastOptions, type ForecastOptions } from './options';
import { Scorecard, type Compared, type Path } from './scores';
import { stampAt, unitOf, type Spacing } from './spacing';
import { forecastsOf, outcomeOf, studyOf, type Brief } from './study';
import { suggestSeries } from './suggest';
import { forecastTable } from './table';

const SMALL_CHARTS = 12;

/** `lower` and `upper` are the ends of the 95% interval. */
const listedPath = (path: Path, history: History, spacing: Spacing) => ({
  time: Array.from(path.mean, (_, step) => stampAt(spacing, endOf(history) + step)),
  mean: [...path.mean],
  lower: [...path.lower95],
  upper: [...path.upper95],
  lower80: [...path.lower80],
  upper80: [...path.upper80],
});

export type ListedPath = ReturnType<typeof listedPath>;

const finite = (value: number | null) => orNull(value ?? NaN);

function listedModel(fit: Fit) {
  const { coefficients, parts: _, sigma, logLikelihood, aicc, ...rest } = fit;
  const byName = new Map<string, { estimate: number | null; standardError: number | null }>();
  for (const { name, estimate, standardError } of coefficients)
    byName.set(
      freeName(name, (tried) => byName.has(tried)),
      { estimate: finite(estimate), standardError: finite(standardError) },
    );
  return {
    ...rest,
    coefficients: Object.fromEntries(byName),
    sigma: finite(sigma),
    logLikelihood: finite(logLikelihood),
    aicc: finite(aicc),
  };
}

const listedFit = (fit: Fit) => ({
  ...listedModel(fit),
  parts: (fit.parts ?? []).map((part) => ({ ...listedModel(part), weight: part.weight })),
});

const FALLBACKS: Record<Fallback, string> = {
  short: 'Too short for this method, and forecast by a naive one',
  constant: 'Constant, and forecast to stay so',
  'no logarithm': 'Forecast without the logarithm, for values of zero or less',
  failed: 'Forecast by the naive method, since this one found no usable model',
};

function fallbackNotes({ histories }: Histories, briefs: readonly Brief[], { by, column }: ForecastOptions): string[] {
  return Object.entries(FALLBACKS).flatMap(([reason, words]) => {
    const names = histories.flatMap(({ name }, at) =>
      briefs[at].fallback === reason ? [by.length ? name : column] : [],
    );
    return names.length ? [`${words}: ${quotedList(names)}.`] : [];
  });
}

function seasonNotes({ histories, period, spacing }: Histories, { method, seasonalOrder }: ForecastOptions): string[] {
  if (method === 'arima' && period === 1 && seasonalOrder?.some(Boolean))
    return ['The series has no season, so the seasonal order played no part. Give the Season length.'];
  const isBlind =
    period > 1 &&
    ['auto', 'ets', 'theta'].includes(method) &&
    histories.every(({ values }) => values.length < 2 * period);
  return isBlind
    ? [
        `It takes two seasons, or ${counted(2 * period, unitOf(spacing))}, to learn a season, and the history is shorter.`,
      ]
    : [];
}

/** Errors in a series that was all zeros have no WMAPE, and are the worst. One that was not tested comes last. */
const badness = (scores: Compared | null) => (scores ? (scores.wmape ?? (scores.mae ? Number.MAX_VALUE : 0)) : -1);

const drawn = ({ name, start, values }: History) => ({ name, start, values: Array.from(values, orNull) });

async function run(options: ForecastOptions, context: AnalysisContext) {
  const study = await studyOf(options, context);
  const { set, job } = study;
  const { spacing, histories, keys } = set;
  const { briefs, only, total, test, backtest } = await forecastsOf(study, context);
  const worstFirst = [...briefs.keys()].sort((a, b) => badness(briefs[b].backtest) - badness(briefs[a].backtest));
  const place = shownSeries(set, options.series, worstFirst[0]);
  const outcome =
    place === undefined ? undefined : (only ?? (await outcomeOf(study, histories[place], unmetered(context.work))));
  const shown = outcome ? { history: histories[place!], ...outcome } : total!;
  const whole = only ? shown : total;
  const oddities = odditiesOf(shown.history, set);
  const fit = outcome ? listedFit(outcome.fit) : null;
  const untested = briefs.filter((brief) => !brief.backtest).length;
  return {
    unit: unitOf(spacing),
    period: set.period,
    horizon: job.horizon,
    /** With `by`, of the total. */
    forecast: whole ? listedPath(whole.path, whole.history, spacing) : null,
    fit: only ? fit : null,
    test,
    backtest: backtest && { origins: job.origins.length, holdout: job.holdout, ...backtest },
    ...(only && oddities),
    total: total ? new Scorecard(job.holdout, total.trials).scores : null,
    series: (keys.length ? worstFirst : []).map((at) => {
      const { path, fallback = null, ...brief } = briefs[at];
      const { name, values } = histories[at];
      const key = keys.map((column) => cellAt(column, at));
      return {
        name,
        key,
        periods: values.length,
        fallback,
        forecast: listedPath(path, histories[at], spacing),
        ...brief,
      };
    }),
    notes: [
      ...set.notes,
      ...gapPeriodNotes(set, options.column),
      ...inputNotes(set, options),
      ...seasonNotes(set, options),
      ...fallbackNotes(set, briefs, options),
      ...(backtest && untested ? [`Too short for the backtest: ${counted(untested, 'series', 'series')}.`] : []),
    ],
    view: {
      spacing,
      shown: {
        ...drawn(shown.history),
        ...oddities,
        isTotal: !outcome,
        forecast: listedPath(shown.path, shown.history, spacing),
        fit,
        backtest: new Scorecard(job.holdout, shown.trials).all.compared,
        trials: shown.trials.map(({ origin, path }) => ({
          start: endOf(shown.history) - job.origins[origin],
          mean: [...path.mean],
        })),
      },
      /** The first of `series`. */
      charted: (only ? [] : worstFirst.slice(0, SMALL_CHARTS)).map((at) => drawn(histories[at])),
    },
  };
}

export const forecast = defineAnalysis({
  options: forecastOptions,
  group: 'Forecast',
  keywords:
    'time series predict future sales demand ARIMA SARIMA ETS exponential smoothing Holt-Winters Theta Croston backtest',
  describe: ({ column, by }) => `Forecast of ${column}${by.length ? ` by ${listed(by, 3)}` : ''}`,
  suggest: (table, focus) => ({ kind: 'forecast' as const, ...suggestSeries(table, 'A forecast', focus) }),
  async cost(options, context, shared) {
    const { set, costOf, key } = await studyOf(options, context);
    return context.isCached(key) ? 0 : shared(sumBy(set.histories, costOf), set.histories.length);
  },
  run,
  table: forecastTable,
});
