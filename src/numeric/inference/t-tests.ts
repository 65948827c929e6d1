import { tQuantile, tTwoSided } from '../distributions';
import { square } from '../portable';
import { sumBy } from '../summary';

/** `sd` is NaN for a single value. */
export interface SampleMoments {
  count: number;
  mean: number;
  sd: number;
}

export const squaresWithin = ({ count, sd }: SampleMoments) => (count > 1 ? (count - 1) * sd * sd : 0);

/** The square of anything less loses its digits. */
const LEAST_SPREAD = 1e-150;

/** Whether a spread can be squared, and is more than the rounding in values of this size. */
export const isRealSpread = (spread: number, samples: readonly SampleMoments[]) =>
  spread > LEAST_SPREAD &&
  spread < Infinity &&
  samples.every(({ mean }) => spread > 10 * Number.EPSILON * Math.abs(mean));

/** A two-sided test that `estimate` is `expected`, with the estimate's 95% interval. */
function tTest(estimate: number, expected: number, error: number, df: number, sd: number) {
  const statistic = (estimate - expected) / error;
  const margin = tQuantile(0.975, df) * error;
  return {
    statistic,
    df,
    pValue: tTwoSided(statistic, df),
    estimate,
    low: estimate - margin,
    high: estimate + margin,
    cohensD: (estimate - expected) / sd,
  };
}

/** Null where the values vary no more than the rounding in `source`, which they were computed from. */
export function oneSampleT(sample: SampleMoments, expected: number, source = sample) {
  const error = sample.sd / Math.sqrt(sample.count);
  return isRealSpread(sample.sd, [sample, source])
    ? tTest(sample.mean, expected, error, sample.count - 1, sample.sd)
    : null;
}

/** Of the first mean minus the second; Cohen's d divides by the pooled SD. Null for a single value or no spread. */
export function welchT(first: SampleMoments, second: SampleMoments) {
  const both = [first, second];
  const varianceOf = ({ sd, count }: SampleMoments) => (sd * sd) / count;
  const variance = sumBy(both, varianceOf);
  if (!isRealSpread(Math.sqrt(variance), both)) return null;
  const df = 1 / sumBy(both, (sample) => square(varianceOf(sample) / variance) / (sample.count - 1));
  const pooled = Math.sqrt(sumBy(both, squaresWithin) / (first.count + second.count - 2));
  return tTest(first.mean - second.mean, 0, Math.sqrt(variance), df, pooled);
}
