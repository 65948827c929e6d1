import { square } from '../numeric/portable';
import { mean } from '../numeric/summary';

export const METHODS = ['auto', 'naive', 'seasonal-naive', 'ets', 'theta', 'arima', 'croston'] as const;
export type Method = (typeof METHODS)[number];

/** Something known ahead, such as a price. It has no gaps, and covers the history and then the periods to forecast. */
export interface Input {
  name: string;
  values: Float64Array;
}

/** Evenly spaced values, oldest first, with NaN for gaps. */
export interface Series {
  values: Float64Array;
  /** The whole number of periods in a season, or 1 for none. */
  period: number;
  /** A second, longer season, such as the 365.25 days of a year. Only `auto` models it. */
  longPeriod?: number;
  inputs?: readonly Input[];
}

/** The autoregressive terms, the differences and the moving-average terms. */
export type Order = readonly [number, number, number];

export interface Settings {
  method: Method;
  /** For `arima`. With neither order both are searched for, and with one the other is all zeros. */
  order?: Order;
  seasonalOrder?: Order;
  /** Models the logarithm, and comes back by the plain inverse. */
  log?: boolean;
}

export interface Coefficient {
  name: string;
  estimate: number;
  standardError: number | null;
}

/** What was fitted. A figure that the method lacks is null. */
export interface Fit {
  method: Method;
  /** Such as "ETS(M,Ad,M)" or "ARIMA(0,1,1)(0,1,1)[12]". */
  label: string;
  coefficients: Coefficient[];
  /** The standard deviation of the one-step errors. */
  sigma: number | null;
  logLikelihood: number | null;
  aicc: number | null;
  /** The orders of an ARIMA model. */
  order?: Order;
  seasonalOrder?: Order;
  /** The models whose median `auto` took, each with its share of the steps at which it was in the middle. */
  parts?: (Fit & { weight: number })[];
}

/** A method's answer. Unless it has `quantiles`, its errors are normal. */
export interface Projection {
  mean: Float64Array;
  standardErrors: Float64Array;
  quantiles?: (share: number) => Float64Array;
  /** The one-step forecasts of the history, with NaN where there is none. */
  fitted: Float64Array;
  fit: Fit;
}

export interface Forecast {
  mean: Float64Array;
  lower80: Float64Array;
  upper80: Float64Array;
  lower95: Float64Array;
  upper95: Float64Array;
  fitted: Float64Array;
  fit: Fit;
  /** Why a simpler method stood in for the one that was asked for. */
  fallback?: 'constant' | 'short';
}

export const plainFit = (
  method: Method,
  label: string,
  sigma: number,
  estimates: Record<string, number> = {},
): Fit => ({
  method,
  label,
  coefficients: Object.entries(estimates).map(([name, estimate]) => ({ name, estimate, standardError: null })),
  sigma,
  logLikelihood: null,
  aicc: null,
});

/** The root mean square of the one-step errors, or zero if there are none. */
export const oneStepSigma = (values: Float64Array, fitted: Float64Array) =>
  Math.sqrt(mean(fitted.map((guess, t) => square(values[t] - guess)))) || 0;
