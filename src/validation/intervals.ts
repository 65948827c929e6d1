import { metricOf, type MetricName } from '../metrics/catalog';
import { tQuantile, tTwoSided } from '../numeric/distributions';
import { sortedPresent } from '../numeric/sort';
import { moments, quantile } from '../numeric/summary';

const TAIL = 0.025;
/** A score that is undefined in more of the resamples than this has no interval. */
const MOST_UNDEFINED = 0.1;

export interface Interval {
  low: number;
  high: number;
}

/** How each model's score would vary on other rows. The models' values are paired. */
export type Variation =
  | { method: 'bootstrap'; values: Float64Array[] }
  /** `values` are the folds' scores, and `ratio` a fold's test rows over its training rows. */
  | { method: 'corrected-t'; values: Float64Array[]; ratio: number };

/** Nadeau and Bengio (2003): folds share training rows, so the variance of their mean is more than that over their number. */
function correctedResampledT(estimate: number, values: Float64Array, ratio: number) {
  const { sd, count } = moments(values);
  const error = sd * Math.sqrt(1 / count + ratio);
  const reach = error * tQuantile(1 - TAIL, count - 1);
  const pValue = error > 0 ? tTwoSided(estimate / error, count - 1) : Number(estimate === 0);
  return { low: estimate - reach, high: estimate + reach, pValue };
}

/** The percentile interval, and the p-value at which it would just reach 0. */
function percentileInterval(estimate: number, deviations: Float64Array) {
  const sorted = sortedPresent(deviations.map((deviation) => estimate + deviation));
  if (sorted.length < (1 - MOST_UNDEFINED) * deviations.length) return null;
  const beyond = Math.min(sorted.filter((value) => value <= 0).length, sorted.filter((value) => value >= 0).length);
  const pValue = Math.min(1, (2 * (beyond + 1)) / (sorted.length + 1));
  return { low: quantile(sorted, TAIL), high: quantile(sorted, 1 - TAIL), pValue };
}

/** Centred on the pooled estimate, which is the one that ranks, so that the two cannot disagree. */
const intervalAround = (estimate: number, values: Float64Array, variation: Variation) =>
  variation.method === 'corrected-t'
    ? correctedResampledT(estimate, values, variation.ratio)
    : percentileInterval(estimate, values);

/** The 95% interval of one model's score, kept to the values that the metric can take. */
export function intervalOf(variation: Variation, model: number, score: number, metric: MetricName): Interval | null {
  const found = intervalAround(score, variation.values[model], variation);
  if (!found) return null;
  const { better, isShare } = metricOf(metric);
  const least = better === 'lower' || isShare || metric === 'auc' ? 0 : -Infinity;
  const greatest = better === 'higher' && metric !== 'profit' ? 1 : Infinity;
  return { low: Math.max(least, found.low), high: Math.min(greatest, found.high) };
}

/** By how much one model is better than another, with the 95% interval and the two-sided p-value of that. */
export function leadOf(variation: Variation, models: [number, number], scores: [number, number], metric: MetricName) {
  const sign = metricOf(metric).better === 'lower' ? -1 : 1;
  const [first, second] = models.map((model) => variation.values[model]);
  const differences = first.map((value, i) => sign * (value - second[i]));
  const difference = sign * (scores[0] - scores[1]) + 0;
  const found = intervalAround(difference, differences, variation);
  return found && { method: variation.method, difference, ...found };
}
