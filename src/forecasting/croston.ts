import { mean, quantile } from '../numeric/summary';
import { plainFit, type Projection } from './model';

const ALPHA = 0.1;

/** The smoothed size of a demand over the smoothed time between demands, before each period and after the last. */
export function demandRates(values: Float64Array): Float64Array {
  const rates = new Float64Array(values.length + 1).fill(NaN);
  let [size, interval, last] = [NaN, NaN, -1];
  for (let t = 0; t < values.length; t++) {
    if (values[t] !== 0) {
      size = last < 0 ? values[t] : size + ALPHA * (values[t] - size);
      interval = last < 0 ? t + 1 : interval + ALPHA * (t - last - interval);
      last = t;
    }
    rates[t + 1] = size / interval;
  }
  return rates;
}

/** A steady rate of demand. Sparse demand is far from normal, so the intervals are the history's own quantiles. */
export function steadyDemand(values: Float64Array, rates: Float64Array, horizon: number) {
  const [rate, fitted, sorted] = [rates[values.length], rates.slice(0, -1), values.toSorted()];
  const sigma = Math.sqrt(mean(fitted.map((guess, t) => (values[t] - guess) * (values[t] - guess)))) || 0;
  const steady = (value: number) => new Float64Array(horizon).fill(value);
  const quantiles = (share: number) => steady((share < 0.5 ? Math.min : Math.max)(rate, quantile(sorted, share)));
  return { sigma, projection: { mean: steady(rate), standardErrors: steady(sigma), quantiles, fitted } };
}

/** Croston's method (1972), with the rate and the start of R's `croston`. */
export function croston(values: Float64Array, horizon: number): Projection {
  const { sigma, projection } = steadyDemand(values, demandRates(values), horizon);
  return { ...projection, fit: plainFit('croston', 'Croston', sigma, { alpha: ALPHA }) };
}
