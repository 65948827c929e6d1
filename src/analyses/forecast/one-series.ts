import { isProblem } from '../../core/problem';
import { defineTask, type Running } from '../../core/work';
import { forecast } from '../../forecasting/forecast';
import type { Fit, Forecast, Series, Settings } from '../../forecasting/model';
import { LEAST_TRAINING, type BacktestPlan } from './backtest';
import { naiveError, PATH_FIELDS, type Path, type Trial } from './scores';

/** Why a series was not forecast as asked. */
export type Fallback = NonNullable<Forecast['fallback']> | 'no logarithm' | 'failed';

export interface Job extends BacktestPlan {
  settings: Settings;
  horizon: number;
}

export interface Outcome {
  path: Path;
  fit: Fit;
  fallback?: Fallback;
  /** One step ahead, with NaN where there is none. */
  errors: Float64Array;
  trials: (Trial & { errors: Float64Array })[];
}

const pathOf = ({ mean, lower80, upper80, lower95, upper95 }: Path): Path => ({
  mean,
  lower80,
  upper80,
  lower95,
  upper95,
});

/** Bounds past this could not be squared and summed. */
const LARGEST = 1e150;

/** The forecast, or a naive one where the method has no usable answer. */
function soundForecast(series: Series, settings: Settings, horizon: number): Omit<Outcome, 'trials'> {
  const outcomeOf = (found: Forecast, fallback: Fallback | undefined = found.fallback) => ({
    path: pathOf(found),
    fit: found.fit,
    fallback,
    errors: series.values.map((value, at) => value - found.fitted[at]),
  });
  try {
    const found = forecast(series, settings, horizon);
    if (PATH_FIELDS.every((field) => found[field].every((value) => Math.abs(value) < LARGEST))) return outcomeOf(found);
  } catch (error) {
    if (!isProblem(error)) throw error;
  }
  return outcomeOf(forecast(series, { method: 'naive' }, horizon), 'failed');
}

/** Each trial fits the method anew, its search included, on the periods before its origin alone. */
function* forecastAndBacktest(series: Series, job: Job): Running<Outcome> {
  const { values, period } = series;
  const lacksLogarithm = job.settings.log && values.some((value) => value <= 0);
  const settings = lacksLogarithm ? { ...job.settings, log: false } : job.settings;
  const final = soundForecast(series, settings, job.horizon);
  const trials: Outcome['trials'] = [];
  for (const [origin, back] of job.origins.entries()) {
    yield;
    const cut = values.length - back;
    const past = { ...series, values: values.subarray(0, Math.max(0, cut)) };
    if (past.values.filter((value) => !Number.isNaN(value)).length < LEAST_TRAINING) continue;
    const { path, errors } = soundForecast(past, settings, job.holdout);
    const naive = soundForecast(past, { method: 'seasonal-naive' }, job.holdout).path;
    const actual = values.slice(cut, cut + job.holdout);
    trials.push({ origin, path, naive, errors, actual, scale: naiveError(past.values, period) });
  }
  return { ...final, fallback: final.fallback ?? (lacksLogarithm ? 'no logarithm' : undefined), trials };
}

export const forecastSeries = defineTask('forecast.series', function* (block: Series[], job: Job): Running<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const series of block) {
    outcomes.push(yield* forecastAndBacktest(series, job));
    yield outcomes.length / block.length;
  }
  return outcomes;
});
