import { exp, log } from '../numeric/portable';
import { extent, mean, moments } from '../numeric/summary';
import { hasTwoSeasons, relabelled, seasonallyAdjusted, type Season } from './adjust';
import { searchArima } from './arima/search';
import { median } from './combine';
import { fadingCroston } from './croston';
import { averagedEts } from './ets/search';
import { oneStepSigma, plainFit, type Input, type Projection, type Series } from './model';
import { naive } from './naive';
import { harmonicSeason } from './seasons';
import { shrunkSeasons } from './shrunk-season';
import { stl, subseries } from './stl';
import { plainTheta } from './theta';

/** Demand is sparse from a mean interval of 1.32 periods on (Syntetos, Boylan and Croston, 2005). */
const SPARSE_SHARE = 1 - 1 / 1.32;
const CLEAR_SEASON = 0.7;
const FEWEST_AFTER_LAUNCH = 5;

/** A value near zero would be a wild outlier among logarithms. */
const suitsLogs = (values: Float64Array) => extent(values)[0] > Math.max(0, mean(values) / 100);

/** Zeros that come and go, and that the season does not explain. */
function isSparse(values: Float64Array, period: number): boolean {
  const zeros = values.filter((value) => value === 0).length;
  const lulls = values.filter((value, t) => value === 0 && values[t - 1] !== 0).length;
  if (lulls < 2 || zeros < SPARSE_SHARE * values.length || extent(values)[0] < 0) return false;
  return shrunkSeasons(values, period, 0).reliability < CLEAR_SEASON;
}

/** Whether the changes over whole seasons nearly all go one way, so that repeating the last season is bound to miss. */
function hasSteadyTrend(values: Float64Array, period: number): boolean {
  const lag = period * Math.ceil(values.length / 10 / period);
  const changes = moments(values.subarray(lag).map((value, t) => value - values[t]));
  return Math.abs(changes.mean) > 1.5 * changes.sd;
}

/** From logarithms, with standard errors by the delta method. */
function unlogged(projection: Projection): Projection {
  const centres = projection.mean.map(exp);
  const standardErrors = projection.standardErrors.map((error, step) => error * centres[step]);
  const back = { ...projection, mean: centres, standardErrors, fitted: projection.fitted.map(exp) };
  return relabelled(back, (label) => `${label} on logarithms`);
}

/** The median of methods that err in different ways, which is seldom the best of them and never the worst. */
function combination(values: Float64Array, period: number, horizon: number): Projection {
  const inLogs = suitsLogs(values);
  const modelled = inLogs ? values.map(log) : values;
  const { evolving, fixed } = shrunkSeasons(modelled, period, horizon);
  const adjusted = (effects: Float64Array, project: (rest: Float64Array) => Projection) => {
    const projection = seasonallyAdjusted(modelled, { type: 'additive', effects }, project);
    return inLogs ? unlogged(projection) : projection;
  };
  const lag = values.length > period ? period : 1;
  const combined = [
    averagedEts(values, period, horizon),
    adjusted(evolving, (rest) => plainTheta(rest, horizon)),
    adjusted(fixed, (rest) => searchArima(rest, 1, [], horizon)),
    ...(hasSteadyTrend(modelled, lag) ? [] : [naive(values, lag, horizon)]),
  ];
  const { parts, ...paths } = median(combined);
  return { ...paths, fit: { ...plainFit('auto', 'Combination', oneStepSigma(values, paths.fitted)), parts } };
}

/** The long season, if there are two of it and it shows. Inputs add to the values, so with them it does too. */
function longSeasonOf({ values, period, longPeriod, inputs = [] }: Series, horizon: number): Season | undefined {
  if (!longPeriod || !hasTwoSeasons(values, Math.floor(longPeriod))) return undefined;
  const inLogs = inputs.length === 0 && suitsLogs(values);
  const modelled = inLogs ? values.map(log) : values;
  const short = period > 1 ? stl(modelled, period).seasonal : undefined;
  const rest = modelled.map((value, t) => value - (short?.[t] ?? 0));
  const { effects, harmonics } = harmonicSeason(rest, longPeriod, horizon, inputs);
  if (harmonics === 0) return undefined;
  return inLogs ? { type: 'multiplicative', effects: effects.map(exp) } : { type: 'additive', effects };
}

/** A place in the season that has always been zero, such as a day when a shop is shut, stays zero. */
function withClosures(projection: Projection, values: Float64Array, period: number): Projection {
  if (values.length < 3 * period) return projection;
  const closed = Array.from({ length: period }, (_, place) =>
    subseries(values, place, period).every((value) => value === 0),
  );
  const zeroed = (path: Float64Array, from: number) =>
    path.map((value, t) => (closed[(from + t) % period] ? 0 : value));
  return {
    ...projection,
    mean: zeroed(projection.mean, values.length),
    standardErrors: zeroed(projection.standardErrors, values.length),
    fitted: zeroed(projection.fitted, 0),
  };
}

function sinceLaunch(series: Series, horizon: number): Projection {
  const { values, period, inputs = [] } = series;
  if (inputs.length === 0 && isSparse(values, period)) return fadingCroston(values, horizon);
  const project = (rest: Float64Array) =>
    inputs.length > 0 ? searchArima(rest, period, inputs, horizon) : combination(rest, period, horizon);
  const longSeason = longSeasonOf(series, horizon);
  const projection = longSeason
    ? relabelled(seasonallyAdjusted(values, longSeason, project), (label) => `${label}, with a second season`)
    : project(values);
  return inputs.length > 0 ? projection : withClosures(projection, values, period);
}

/** How many zeros came before a product was first sold: a first run that is longer than any since. */
function launchOf({ values, inputs = [] }: Series): number {
  const first = values.findIndex((value) => value !== 0);
  let [run, longest] = [0, 0];
  for (const value of values.subarray(first)) longest = Math.max(longest, (run = value === 0 ? run + 1 : 0));
  return first > 2 * longest && values.length - first >= FEWEST_AFTER_LAUNCH + inputs.length ? first : 0;
}

/** Chooses and combines the methods that suit a series. */
export function auto(series: Series, horizon: number): Projection {
  const launch = launchOf(series);
  const values = series.values.subarray(launch);
  const inputs = series.inputs?.map((input): Input => ({ ...input, values: input.values.subarray(launch) }));
  const projection = sinceLaunch({ ...series, values, inputs }, horizon);
  return { ...projection, fitted: series.values.map((_, t) => (t < launch ? NaN : projection.fitted[t - launch])) };
}
