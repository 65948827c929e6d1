import type { Forecast } from '../../forecasting/model';
import { orNull } from '../../numeric/summary';

export const PATH_FIELDS = ['mean', 'lower80', 'upper80', 'lower95', 'upper95'] as const;

/** A forecast and its intervals, for each step ahead. */
export type Path = Pick<Forecast, (typeof PATH_FIELDS)[number]>;

/** One forecast of the past, beside the seasonal naive one. */
export interface Trial {
  /** The place of its origin in the plan. */
  origin: number;
  path: Path;
  naive: Path;
  actual: Float64Array;
  /** What MASE divides by. */
  scale: number;
}

/** The mean error of the seasonal naive forecast within `values`, or of the naive one if they span no season. */
export function naiveError(values: Float64Array, period: number): number {
  const lag = values.length > period ? period : 1;
  let [sum, count] = [0, 0];
  for (let at = lag; at < values.length; at++) {
    const error = Math.abs(values[at] - values[at - lag]);
    if (!Number.isNaN(error)) [sum, count] = [sum + error, count + 1];
  }
  return sum / count;
}

/** Sums over the periods that were tested, in one series or many. */
class Tally {
  private count = 0;
  private error = 0;
  private size = 0;
  private within80 = 0;
  private within95 = 0;
  private smape = { sum: 0, count: 0 };
  private mase = { sum: 0, count: 0 };

  /** Adds one step of a forecast, unless the actual value is a gap. */
  add(path: Path, { actual: all, scale }: Trial, step: number): void {
    const [actual, expected] = [all[step], path.mean[step]];
    if (Number.isNaN(actual)) return;
    const error = Math.abs(actual - expected);
    this.count++;
    this.error += error;
    this.size += Math.abs(actual);
    this.within80 += Number(actual >= path.lower80[step] && actual <= path.upper80[step]);
    this.within95 += Number(actual >= path.lower95[step] && actual <= path.upper95[step]);
    this.smape.sum += error && (2 * error) / (Math.abs(actual) + Math.abs(expected));
    this.smape.count++;
    if (!(scale > 0)) return;
    this.mase.sum += error / scale;
    this.mase.count++;
  }

  /** Adds a whole series. sMAPE and MASE are means over the series, and the other scores pool all periods. */
  addSeries(other: Tally): void {
    for (const field of ['count', 'error', 'size', 'within80', 'within95'] as const) this[field] += other[field];
    for (const field of ['smape', 'mase'] as const) {
      if (other[field].count === 0) continue;
      this[field].sum += other[field].sum / other[field].count;
      this[field].count++;
    }
  }

  get scores() {
    return {
      periods: this.count,
      wmape: orNull(this.error / this.size),
      mase: orNull(this.mase.sum / this.mase.count),
      smape: orNull(this.smape.sum / this.smape.count),
      mae: orNull(this.error / this.count),
      coverage80: orNull(this.within80 / this.count),
      coverage95: orNull(this.within95 / this.count),
    };
  }
}

export type Scores = Tally['scores'];
export type Compared = Scores & { naive: Scores };

/** The tallies of a forecast and of the seasonal naive one, on the same periods. */
class Pair {
  private readonly own = new Tally();
  private readonly naive = new Tally();

  add(trial: Trial, step: number): void {
    this.own.add(trial.path, trial, step);
    this.naive.add(trial.naive, trial, step);
  }

  addSeries(other: Pair): void {
    this.own.addSeries(other.own);
    this.naive.addSeries(other.naive);
  }

  /** Null where nothing was tested. */
  get compared(): Compared | null {
    const { scores } = this.own;
    return scores.periods ? { ...scores, naive: this.naive.scores } : null;
  }
}

/** A backtest's scores: from the latest origin, from all, and for each step ahead. */
export class Scorecard {
  readonly latest = new Pair();
  readonly all = new Pair();
  readonly bySteps: Pair[];

  constructor(holdout: number, trials: readonly Trial[] = []) {
    this.bySteps = Array.from({ length: holdout }, () => new Pair());
    for (const trial of trials) {
      for (const [step, pair] of this.bySteps.entries()) {
        pair.add(trial, step);
        this.all.add(trial, step);
        if (trial.origin === 0) this.latest.add(trial, step);
      }
    }
  }

  addSeries(other: Scorecard): void {
    this.latest.addSeries(other.latest);
    this.all.addSeries(other.all);
    for (const [step, pair] of this.bySteps.entries()) pair.addSeries(other.bySteps[step]);
  }

  get scores() {
    const all = this.all.compared;
    const byHorizon = this.bySteps.flatMap(({ compared }, step) =>
      compared ? [{ ahead: step + 1, ...compared }] : [],
    );
    return { test: this.latest.compared, backtest: all && { ...all, byHorizon } };
  }
}
