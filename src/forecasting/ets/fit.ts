import { log } from '../../numeric/portable';
import { mean } from '../../numeric/summary';
import { classical, WITHOUT } from '../decompose';
import { aiccOf, logLikelihoodOf, unitOf } from '../likelihood';
import { minimise, type Range } from '../minimise';
import { trendLine } from '../regress';
import { ALPHA, Filter, LEVEL, SEASON, SLOPE, type Form } from './filter';

export interface Smoothing {
  form: Form;
  /** The parameters, for the values over `unit`. */
  at: Float64Array;
  unit: number;
  filter: Filter;
  parameters: number;
  logLikelihood: number;
  aicc: number;
}

const TOLERANCE = 2e-3;
/** The rates to start from, of which the likeliest is taken. */
const FIRST_ALPHAS = [0.05, 0.2, 0.5, 0.9];

const fixed = (value: number): Range => ({ lower: value, upper: value, scale: 0 });
const free = (scale: number): Range => ({ lower: -Infinity, upper: Infinity, scale });
const share = (scale: number): Range => ({ lower: 1e-4, upper: 0.9999, scale });

export const parameterCount = ({ trend, season }: Form, period: number) =>
  3 + { none: 0, additive: 2, damped: 3 }[trend] + (season === 'none' ? 0 : period);

/** The season by classical decomposition, and the level and slope of the first values without it. */
function firstStates(values: Float64Array, period: number, season: Form['season']) {
  const seasons = season === 'none' ? [0] : classical(values, period, season).seasonal.subarray(0, period);
  const without = WITHOUT[season === 'none' ? 'additive' : season];
  const early = values
    .slice(0, Math.max(10, 2 * period))
    .map((value, t) => without(value, seasons[t % seasons.length]));
  return { seasons, level: mean(early), line: trendLine(early) };
}

/** Fits forms to one series, with the rates and first states of greatest likelihood, within the bounds of R's `ets`. */
export function smoother(original: Float64Array, period: number) {
  const unit = unitOf(original);
  const values = original.map((value) => value / unit);
  const count = values.length;
  const filter = new Filter(values, period);
  const starts: Partial<Record<Form['season'], ReturnType<typeof firstStates>>> = {};

  function startOf({ trend, season }: Form): Float64Array {
    const { seasons, level, line } = (starts[season] ??= firstStates(values, period, season));
    const at = new Float64Array(SEASON + seasons.length);
    at.set([0, trend === 'none' ? 0 : 0.02, season === 'none' ? 0 : 0.02, trend === 'damped' ? 0.97 : 1]);
    at.set(seasons, SEASON);
    const lines =
      trend === 'none'
        ? [[level, 0]]
        : [
            [line.intercept, line.slope],
            [level, 0],
          ];
    let [best, least] = [at, Infinity];
    for ([at[LEVEL], at[SLOPE]] of lines) {
      for (at[ALPHA] of FIRST_ALPHAS) {
        const loss = filter.value(at);
        if (loss < least) [best, least] = [at.slice(), loss];
      }
    }
    return best;
  }

  function rangesOf({ trend, season }: Form, at: Float64Array): Range[] {
    filter.value(at);
    const sigma = Math.sqrt(filter.squares / count);
    const [rate, alpha] = [1 / Math.sqrt(count), at[ALPHA]];
    const seasonal = season === 'none' ? fixed(0) : free(sigma * Math.sqrt(period / count) * (1 - alpha / 3));
    return [
      share(rate * Math.sqrt(alpha)),
      trend === 'none' ? fixed(0) : share(rate / 2),
      season === 'none' ? fixed(0) : share(rate),
      trend === 'damped' ? { lower: 0.8, upper: 0.98, scale: rate / 3 } : fixed(1),
      free(sigma * Math.sqrt(alpha)),
      trend === 'none' ? fixed(0) : free(sigma * rate * alpha),
      ...Array<Range>(at.length - SEASON).fill(seasonal),
    ];
  }

  return (form: Form, tolerance = TOLERANCE): Smoothing => {
    filter.use(form);
    const at = startOf(form);
    const loss = minimise(filter, at, rangesOf(form, at), tolerance);
    const logLikelihood = logLikelihoodOf(loss, count) - count * log(unit);
    const parameters = parameterCount(form, period);
    return { form, at, unit, filter, parameters, logLikelihood, aicc: aiccOf(logLikelihood, parameters, count) };
  };
}
