import { oneStepSigma, plainFit, type Projection } from './model';

/** Repeats the last `lag` values: a random walk for each place in the season, as R's `naive` and `snaive`. */
export function naive(values: Float64Array, lag: number, horizon: number): Projection {
  const count = values.length;
  const fitted = values.map((_, t) => (t < lag ? NaN : values[t - lag]));
  const sigma = oneStepSigma(values, fitted);
  return {
    mean: Float64Array.from({ length: horizon }, (_, step) => values[count - lag + (step % lag)]),
    standardErrors: Float64Array.from({ length: horizon }, (_, step) => sigma * Math.sqrt(Math.floor(step / lag) + 1)),
    fitted,
    fit: lag === 1 ? plainFit('naive', 'Naive', sigma) : plainFit('seasonal-naive', 'Seasonal naive', sigma),
  };
}
