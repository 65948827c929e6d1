import { acf } from './autocorrelation';
import { WITHOUT, type SeasonType } from './decompose';
import type { Projection } from './model';

/** Seasonal effects for the history and then for the periods to forecast. */
export interface Season {
  type: SeasonType;
  effects: Float64Array;
}

export const isPositive = (values: Float64Array) => values.every((value) => value > 0);

export const hasTwoSeasons = (values: Float64Array, period: number) => period > 1 && values.length >= 2 * period;

/** The one-sided 5% test of the autocorrelation one season apart, by Bartlett's standard error, as in R's `thetaf`. */
export function isSeasonal(values: Float64Array, period: number): boolean {
  if (period < 2 || values.length <= 2 * period) return false;
  const correlations = acf(values, period);
  const variance = correlations.subarray(0, -1).reduce((sum, r) => sum + 2 * r * r, 1) / values.length;
  return Math.abs(correlations[period - 1]) > 1.6448536269514722 * Math.sqrt(variance);
}

/** Carries the last season of the effects on. */
export function repeated(effects: Float64Array, period: number, horizon: number): Float64Array {
  const longer = new Float64Array(effects.length + horizon);
  longer.set(effects);
  for (let t = effects.length; t < longer.length; t++) longer[t] = longer[t - period];
  return longer;
}

/** Forecasts the values without their season, and puts it back. */
export function seasonallyAdjusted(
  values: Float64Array,
  { type, effects }: Season,
  project: (adjusted: Float64Array) => Projection,
): Projection {
  const { mean, standardErrors, fitted, fit } = project(values.map((value, t) => WITHOUT[type](value, effects[t])));
  const restored = (adjusted: Float64Array, from: number) =>
    adjusted.map((value, t) => (type === 'additive' ? value + effects[from + t] : value * effects[from + t]));
  return {
    mean: restored(mean, values.length),
    standardErrors: type === 'additive' ? standardErrors : restored(standardErrors, values.length),
    fitted: restored(fitted, 0),
    fit,
  };
}

export const relabelled = (projection: Projection, label: (old: string) => string): Projection => ({
  ...projection,
  fit: { ...projection.fit, label: label(projection.fit.label) },
});
