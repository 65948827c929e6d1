import { raiseOrder } from '../autocorrelation';

/** A polynomial in the lag operator is its coefficients from lag 1, with the signs of an autoregression: 1 - Σ aᵢBⁱ. */
export type Lags = Float64Array;

/** The polynomial with these partial autocorrelations. It is stationary when they all lie between -1 and 1. */
export function fromPartials(partials: Float64Array, start = 0, count = partials.length): Lags {
  const lags = new Float64Array(count);
  for (let order = 0; order < count; order++) raiseOrder(lags, order, partials[start + order]);
  return lags;
}

/** Undoes `fromPartials`. Nothing if the polynomial is not stationary. */
export function toPartials(lags: Lags): Float64Array | undefined {
  const partials = lags.slice();
  for (let order = lags.length - 1; order >= 0; order--) {
    const partial = partials[order];
    if (!(Math.abs(partial) < 1)) return undefined;
    if (partial === 0) continue;
    raiseOrder(partials, order, -partial);
    for (let j = 0; j < order; j++) partials[j] /= 1 - partial * partial;
    partials[order] = partial;
  }
  return partials;
}

/** The product of a polynomial and one whose lags are `period` apart. */
export function product(plain: Lags, seasonal: Lags, period: number): Lags {
  const lags = new Float64Array(plain.length + period * seasonal.length);
  lags.set(plain);
  for (let j = 0; j < seasonal.length; j++) {
    const lag = (j + 1) * period;
    lags[lag - 1] += seasonal[j];
    for (let i = 0; i < plain.length; i++) lags[lag + i] -= plain[i] * seasonal[j];
  }
  return lags;
}

/** Whether every root lies further than `radius` from zero. */
export function hasRootsBeyond(lags: Lags, radius: number): boolean {
  let power = 1;
  return toPartials(lags.map((value) => value * (power *= radius))) !== undefined;
}

/** Applies a polynomial whose lags are `spacing` apart, in place, with zeros before the start. */
export function applyLags(values: Float64Array, lags: Lags, spacing: number): void {
  if (lags.length === 0) return;
  for (let t = values.length - 1; t >= spacing; t--) {
    let value = values[t];
    for (let j = 0, from = t - spacing; j < lags.length && from >= 0; j++, from -= spacing)
      value -= lags[j] * values[from];
    values[t] = value;
  }
}

/** Undoes `applyLags`, from `start` on. */
export function undoLags(values: Float64Array, lags: Lags, spacing: number, start = spacing): void {
  if (lags.length === 0) return;
  for (let t = start; t < values.length; t++) {
    let value = values[t];
    for (let j = 0, from = t - spacing; j < lags.length && from >= 0; j++, from -= spacing)
      value += lags[j] * values[from];
    values[t] = value;
  }
}

/** The autocovariances from lag 0 of an ARMA process whose errors have unit variance. Nothing if it is not stationary. */
export function autocovariances(ar: Lags, ma: Lags, count: number): Float64Array | undefined {
  const partials = toPartials(ar);
  if (!partials) return undefined;
  // Those of the autoregression alone, by Levinson's recursion.
  const pure = new Float64Array(Math.max(count + ma.length, ar.length + 1));
  const rising = new Float64Array(ar.length);
  pure[0] = 1;
  for (let order = 0; order < ar.length; order++) pure[0] /= 1 - partials[order] * partials[order];
  for (let order = 0; order < ar.length; order++) {
    raiseOrder(rising, order, partials[order]);
    for (let j = 0; j <= order; j++) pure[order + 1] += rising[j] * pure[order - j];
  }
  undoLags(pure, ar, 1, ar.length + 1);

  const covariances = new Float64Array(count);
  for (let apart = 0; apart <= ma.length; apart++) {
    let weight = apart === 0 ? 1 : -ma[apart - 1];
    for (let j = 0; j + apart < ma.length; j++) weight += ma[j] * ma[j + apart];
    if (weight === 0) continue;
    if (apart === 0) weight /= 2;
    for (let lag = 0; lag < count; lag++)
      covariances[lag] += weight * (pure[lag + apart] + pure[Math.abs(lag - apart)]);
  }
  return covariances;
}
