import { Problem } from '../../core/problem';
import { counted, whole } from '../../core/words';
import type { ForecastOptions } from './options';

/** Forecasts of the past, each `holdout` periods long. Each origin is counted back from a series' end, the latest first. */
export interface BacktestPlan {
  holdout: number;
  origins: number[];
}

/** A forecast needs this many periods before its origin. */
export const LEAST_TRAINING = 2;

/** The origins lie a holdout apart, or closer where that would leave less than half of the history to learn from. */
export function backtestPlan(length: number, period: number, horizon: number, options: ForecastOptions): BacktestPlan {
  const holdout = options.holdout ?? Math.max(1, Math.min(horizon, Math.floor(length / 3)));
  const latest = length - holdout;
  if (latest < LEAST_TRAINING) {
    if (options.holdout === undefined) return { holdout, origins: [] };
    throw new Problem(
      `The history has ${counted(length, 'period')}, which leaves too few to learn from once ${whole(holdout)} are tested. Test fewer.`,
    ).withRemedy({ label: 'Test as many as suit', options: { holdout: undefined } });
  }
  const wanted = options.origins ?? (options.by.length === 0 ? 5 : options.holdout === undefined ? 3 : 1);
  // A season that the forecast can see should be seen from every origin too.
  const seasonal = [2 * period + 1, period + 1].find((needed) => needed < latest) ?? 0;
  const room = Math.max(0, latest - Math.max(LEAST_TRAINING, seasonal, Math.ceil(length / 2)));
  const count = Math.min(wanted, room + 1);
  const stride = count > 1 ? Math.min(holdout, Math.floor(room / (count - 1))) : 0;
  return { holdout, origins: Array.from({ length: count }, (_, at) => holdout + at * stride) };
}
