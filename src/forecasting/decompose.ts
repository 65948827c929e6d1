import { exp, log, square } from '../numeric/portable';
import { mean, moments } from '../numeric/summary';
import { movingAverage, stl, subseries } from './stl';

export type SeasonType = 'additive' | 'multiplicative';

export interface Decomposition {
  trend: Float64Array;
  seasonal: Float64Array;
  remainder: Float64Array;
}

export interface DecompositionSettings {
  method: 'stl' | 'classical';
  type: SeasonType;
  seasonalWindow?: number;
  robust?: boolean;
}

/** How a part is taken out of a value. */
export const WITHOUT = {
  additive: (value: number, part: number) => value - part,
  multiplicative: (value: number, part: number) => value / part,
};

/** R's `decompose`: a centred moving average, which has gaps at both ends, and the same season every year. */
export function classical(values: Float64Array, period: number, type: SeasonType): Decomposition {
  const without = WITHOUT[type];
  const trend = new Float64Array(values.length).fill(NaN);
  trend.set(movingAverage(movingAverage(values, period), 2 - (period % 2)), Math.floor(period / 2));
  const detrended = values.map((value, t) => without(value, trend[t]));
  const figure = new Float64Array(period).map((_, place) => mean(subseries(detrended, place, period)));
  const centre = mean(figure);
  const seasonal = values.map((_, t) => without(figure[t % period], centre));
  return { trend, seasonal, remainder: detrended.map((value, t) => without(value, seasonal[t])) };
}

const eachPart = ({ trend, seasonal, remainder }: Decomposition, change: (value: number) => number) => ({
  trend: trend.map(change),
  seasonal: seasonal.map(change),
  remainder: remainder.map(change),
});

/** Needs two seasons without gaps, and for `multiplicative` values above zero, whose logarithms STL then splits. */
export function decompose(values: Float64Array, period: number, settings: DecompositionSettings): Decomposition {
  const { method, type, seasonalWindow, robust } = settings;
  if (method === 'classical') return classical(values, period, type);
  if (type === 'additive') return stl(values, period, seasonalWindow, robust);
  return eachPart(stl(values.map(log), period, seasonalWindow, robust), exp);
}

/** The share of the variance that each part takes from itself plus the remainder (Wang, Smith and Hyndman, 2006). */
export function strengths(parts: Decomposition, type: SeasonType) {
  const { trend, seasonal, remainder } = type === 'additive' ? parts : eachPart(parts, log);
  const noise = moments(remainder).sd;
  const rounding = 1e-12 * (Math.abs(mean(trend)) + moments(trend).sd);
  const strength = (part: Float64Array) => {
    const spread = moments(part.map((value, t) => value + remainder[t])).sd;
    return spread > rounding ? Math.max(0, 1 - square(noise / spread)) : 0;
  };
  return { trend: strength(trend), season: strength(seasonal) };
}
