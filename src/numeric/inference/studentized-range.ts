import { logGamma, normalCdf, normalDensity } from '../distributions';
import { exp, expm1, log, log1p } from '../portable';
import { bisect } from '../bisection';

// Both integrands are smooth and die away at both ends, where the trapezoid rule converges geometrically.

const STEP = 0.25;
const INTEGRATION_LIMIT = 8;

/** P(the range of `count` standard normal values > width), integrating over the greatest value. */
function rangeUpperTail(width: number, count: number): number {
  let sum = 0;
  for (let z = width / 2 - INTEGRATION_LIMIT; z < width / 2 + INTEGRATION_LIMIT; z += STEP) {
    const below = normalCdf(z);
    const notAllNear = -expm1((count - 1) * log1p(-Math.min(1, normalCdf(z - width) / below)));
    sum += normalDensity(z) * exp((count - 1) * log(below)) * notAllNear;
  }
  return count * sum * STEP;
}

/** P(Q > q) for the range of `count` means over an SD with `df` degrees of freedom, integrating over the SD's logarithm. */
export function studentizedRangeUpperTail(q: number, count: number, df: number): number {
  const constant = Math.LN2 + (df / 2) * (log(df / 2) - 1) - logGamma(df / 2);
  const termAt = (t: number) => exp(constant + df * (t - expm1(2 * t) / 2)) * rangeUpperTail(q * exp(t), count);
  const peak = -log1p((q * q) / (2 * df)) / 2;
  const step = Math.min(0.1, 0.5 / Math.sqrt(df));
  let sum = termAt(peak);
  for (const stride of [-step, step]) {
    for (let i = 1, term = sum; term > 1e-13 * sum; i++) sum += term = termAt(peak + i * stride);
  }
  return Math.min(1, sum * step);
}

/** The q that is exceeded with the given probability. */
export const studentizedRangeCriticalValue = (upperTail: number, count: number, df: number) =>
  exp(bisect((logQ) => upperTail - studentizedRangeUpperTail(exp(logQ), count, df), -5, 10));
