import { checkLimit, LIMITS } from '../../core/limits';
import { Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import { runAll, type Work } from '../../core/work';
import { forecastCost } from '../../forecasting/forecast';
import type { Order, Series } from '../../forecasting/model';
import { blocksOf } from '../../numeric/indices';
import { sumBy } from '../../numeric/summary';
import type { AnalysisContext } from '../context';
import { backtestPlan } from './backtest';
import { checkTyped, horizonOf, inputPlanner, longestOf } from './future';
import { historiesOf, totalHistory, type Histories, type History } from './histories';
import { forecastSeries, type Job, type Outcome } from './one-series';
import { inputsInForce, type ForecastOptions } from './options';
import { naiveError, Scorecard, type Compared, type Path, type Trial } from './scores';
import { ErrorCorrelation, PathSum } from './total';

/** What is to be forecast and how, once the options have been checked against the table. */
export interface Study {
  set: Histories;
  job: Job;
  seriesOf(history: History): Series;
  /** In nanoseconds on one core, for the forecast and its backtest. */
  costOf(history: History): number;
  /** All that the forecasts depend on. */
  key: unknown;
}

export async function studyOf(options: ForecastOptions, context: AnalysisContext): Promise<Study> {
  const set = await historiesOf(options, context, inputsInForce(options));
  const { histories, period, longPeriod } = set;
  checkTyped(await context.prepared(), options);
  const { method, log } = options;
  if (log && histories.every(({ values }) => values.some((value) => value <= 0))) {
    throw new Problem(`${quoted(options.column)} has periods of zero or less, which have no logarithm.`).withRemedy({
      label: 'Model the values as they are',
      options: { log: false },
    });
  }
  const horizon = horizonOf(set, options);
  const say = (count: string) => `There would be ${count} forecasts`;
  checkLimit(histories.length * horizon, LIMITS.forecasts, say, 'Forecast fewer periods, or fewer series');
  const [order, seasonalOrder] =
    method === 'arima' ? ([options.order, options.seasonalOrder] as (Order | undefined)[]) : [];
  const settings = { method, log, order, seasonalOrder };
  const job = { settings, horizon, ...backtestPlan(longestOf(set), period, horizon, options) };
  const inputsOf = inputPlanner(set, options, horizon);
  // A missing input is told at once, and not after the series before it.
  if (set.terms.length) histories.forEach(inputsOf);
  return {
    set,
    job,
    seriesOf: (history) => ({ values: history.values, period, longPeriod, inputs: inputsOf(history) }),
    costOf: ({ values }) =>
      (1 + job.origins.length) * (forecastCost(values.length, settings) + 500 * job.holdout + 20_000),
    key: ['forecasts', context.steps, { ...options, id: undefined, series: undefined }],
  };
}

/** The forecast of a total and its backtest, summed from the parts as they come. */
class Totals {
  private readonly final: { sum: PathSum; errors: ErrorCorrelation };
  private readonly trials: (Totals['final'] & { naive: PathSum })[];

  constructor({ horizon, holdout, origins }: Job) {
    this.final = { sum: new PathSum(horizon), errors: new ErrorCorrelation() };
    this.trials = origins.map(() => ({
      sum: new PathSum(holdout),
      naive: new PathSum(holdout),
      errors: new ErrorCorrelation(),
    }));
  }

  add({ path, errors, trials }: Outcome): void {
    this.final.sum.add(path);
    this.final.errors.add(errors);
    for (const trial of trials) {
      const total = this.trials[trial.origin];
      total.sum.add(trial.path);
      total.naive.add(trial.naive);
      total.errors.add(trial.errors);
    }
  }

  /** A series that had not begun at an origin was not forecast from it, and counts against the total. */
  outcome({ set, job }: Study): { history: History; path: Path; trials: Trial[] } {
    const history = totalHistory(set);
    const { values } = history;
    const trials = this.trials.map(({ sum, naive, errors: { value } }, origin) => {
      const cut = values.length - job.origins[origin];
      const scale = naiveError(values.subarray(0, cut), set.period);
      return {
        origin,
        path: sum.path(value),
        naive: naive.path(value),
        actual: values.slice(cut, cut + job.holdout),
        scale,
      };
    });
    return { history, path: this.final.sum.path(this.final.errors.value), trials };
  }
}

/** What is kept of each of many series. */
export interface Brief extends Pick<Outcome, 'path' | 'fallback'> {
  model: string;
  test: Compared | null;
  backtest: Compared | null;
}

/** A unit of work should take about this many nanoseconds. */
const UNIT_COST = 2e7;

async function forecastAll(study: Study, work: Work) {
  const { set, job, seriesOf, costOf } = study;
  const { histories } = set;
  const cost = sumBy(histories, costOf);
  const blocks = blocksOf(histories.length, Math.ceil((UNIT_COST * histories.length) / cost));
  function* units() {
    for (const [start, end] of blocks) yield histories.slice(start, end).map(seriesOf);
  }
  const briefs: Brief[] = [];
  const overall = new Scorecard(job.holdout);
  const totals = set.addsUp ? new Totals(job) : undefined;
  let only: Outcome | undefined;
  for await (const outcomes of work.stream(forecastSeries, {
    units: units(),
    count: blocks.length,
    shared: job,
    cost,
  })) {
    for (const outcome of outcomes) {
      const { path, fit, fallback, trials } = outcome;
      const card = new Scorecard(job.holdout, trials);
      briefs.push({ path, fallback, model: fit.label, test: card.latest.compared, backtest: card.all.compared });
      overall.addSeries(card);
      totals?.add(outcome);
    }
    if (histories.length === 1) [only] = outcomes;
  }
  return { briefs, only, total: totals?.outcome(study), ...overall.scores };
}

/** Every series' forecast and scores. */
export const forecastsOf = (study: Study, { cached, work }: AnalysisContext) =>
  cached(study.key, work, (ownWork) => forecastAll(study, ownWork));

/** All that there is to know of one series. It is worked out again, which costs less than keeping that for all. */
export async function outcomeOf({ job, seriesOf, costOf }: Study, history: History, work: Work): Promise<Outcome> {
  const batch = { units: [[seriesOf(history)]], count: 1, shared: job, cost: costOf(history) };
  const [[outcome]] = await runAll(work, forecastSeries, batch);
  return outcome;
}
