import { mean, quantile } from '../numeric/summary';
import { oneStepSigma, plainFit, type Projection } from './model';

const ALPHA = 0.1;
/** How many of the latest periods give the intervals. */
const RECENT = 60;

/**
 * A steady rate of demand, from `rates` before each period and after the last. Sparse demand is far from normal, so the
 * intervals are the quantiles of the recent values.
 */
function steadyDemand(label: string, values: Float64Array, rates: Float64Array, horizon: number): Projection {
  const [rate, fitted, sorted] = [rates[values.length], rates.slice(0, -1), values.slice(-RECENT).sort()];
  const sigma = oneStepSigma(values, fitted);
  const steady = (value: number) => new Float64Array(horizon).fill(value);
  return {
    mean: steady(rate),
    standardErrors: steady(sigma),
    quantiles: (share) => steady((share < 0.5 ? Math.min : Math.max)(rate, quantile(sorted, share))),
    fitted,
    fit: plainFit('croston', label, sigma, { alpha: ALPHA }),
  };
}

/** Croston's method (1972), as R's `croston`: the smoothed size of a demand over the smoothed time between demands. */
export function croston(values: Float64Array, horizon: number): Projection {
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
  return steadyDemand('Croston', values, rates, horizon);
}

/** The variant of Teunter, Syntetos and Babai (2011). It smooths the chance of a demand, so it fades when demand stops. */
export function fadingCroston(values: Float64Array, horizon: number): Projection {
  const demands = values.filter((value) => value !== 0);
  let [size, chance] = [mean(demands), demands.length / values.length];
  const rates = new Float64Array(values.length + 1).fill(NaN);
  for (let t = 0; t < values.length; t++) {
    chance += ALPHA * (Number(values[t] !== 0) - chance);
    if (values[t] !== 0) size += ALPHA * (values[t] - size);
    rates[t + 1] = size * chance;
  }
  return steadyDemand('Croston (TSB)', values, rates, horizon);
}
