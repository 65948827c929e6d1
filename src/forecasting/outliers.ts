import { exp, log } from '../numeric/portable';
import { quantile } from '../numeric/summary';
import { isPositive } from './adjust';
import { filled } from './gaps';
import { unitOf } from './likelihood';
import { robustnessWeights, smoothed, stl } from './stl';

/** The trend and season, by fits that give outliers no weight. */
function usualValues(values: Float64Array, period: number): Float64Array {
  if (period > 1 && values.length >= 4 * period) {
    const { trend, seasonal } = stl(values, period, 11, true);
    return trend.map((level, t) => level + seasonal[t]);
  }
  let trend = smoothed(values, { window: 11, degree: 1 });
  for (let pass = 0; pass < 4; pass++) {
    const weights = robustnessWeights(values.map((value, t) => value - trend[t]));
    trend = smoothed(values, { window: 11, degree: 1, weights });
  }
  return trend;
}

/** The places whose remainder lies over three interquartile ranges outside the quartiles. */
function beyondFences(values: Float64Array, usual: Float64Array): Set<number> {
  const remainder = values.map((value, t) => value - usual[t]);
  const sorted = remainder.filter((value) => !Number.isNaN(value)).sort();
  const [low, high] = [quantile(sorted, 0.25), quantile(sorted, 0.75)];
  // Robust fits follow the middle values closely, so the quartiles alone would draw the fences too near.
  const spread = Math.max(high - low, (quantile(sorted, 0.9) - quantile(sorted, 0.1)) / 1.5, 1e-9 * unitOf(usual));
  return new Set(
    [...remainder.keys()].filter((t) => remainder[t] < low - 3 * spread || remainder[t] > high + 3 * spread),
  );
}

/** The values far from the trend and season. Values above zero must be so both as a difference and as a ratio. */
export function outliers(values: Float64Array, period: number): { at: number; expected: number }[] {
  const whole = filled(values, period);
  if (whole.length < 12) return [];
  const usual = usualValues(whole, period);
  const far = [...beyondFences(values, usual)];
  if (far.length === 0 || !isPositive(whole)) return far.map((at) => ({ at, expected: usual[at] }));
  const usualLogs = usualValues(whole.map(log), period);
  const farInLogs = beyondFences(values.map(log), usualLogs);
  return far.filter((at) => farInLogs.has(at)).map((at) => ({ at, expected: exp(usualLogs[at]) }));
}
