import { tQuantile } from './distributions';
import { correlationPValue } from './inference/correlation-test';
import { square } from './portable';
import { correlation, moments } from './summary';

/** The least-squares line through three or more points without gaps. Null for fewer, or if either series is constant. */
export function straightLine(x: Float64Array, y: Float64Array) {
  const count = x.length;
  const r = correlation(x, y);
  const [across, up] = [moments(x), moments(y)];
  const slope = (r * up.sd) / across.sd;
  if (count < 3 || !Number.isFinite(slope)) return null;
  const slopeMargin = tQuantile(0.975, count - 2) * (up.sd / across.sd) * Math.sqrt(((1 - r) * (1 + r)) / (count - 2));
  return {
    statistics: {
      intercept: up.mean - slope * across.mean,
      slope,
      low: slope - slopeMargin,
      high: slope + slopeMargin,
      r,
      r2: r * r,
      pValue: correlationPValue(r, count),
    },
    heightAt: (at: number) => up.mean + slope * (at - across.mean),
    /** Half the 95% interval of the line's height. */
    marginAt: (at: number) =>
      slopeMargin * Math.sqrt((square(across.sd) * (count - 1)) / count + square(at - across.mean)),
  };
}
