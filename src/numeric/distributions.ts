import betainc from '@stdlib/math-base-special-betainc';
import erfc from '@stdlib/math-base-special-erfc';
import erfcinv from '@stdlib/math-base-special-erfcinv';
import gammaln from '@stdlib/math-base-special-gammaln';
import studentQuantile from '@stdlib/stats-base-dists-t-quantile';
import { exp, log } from './portable';

// Tails are computed directly, never as 1 - cdf, so that tiny p-values keep their digits.

export const logGamma = gammaln;

/** The upper tail of Kolmogorov's limiting distribution, by whichever of its two series converges faster. */
export function kolmogorovUpperTail(x: number): number {
  if (x === 0) return 1;
  let sum = 0;
  for (let k = 1; k <= 6; k++) {
    const odd = (2 * k - 1) * Math.PI;
    sum += x < 1 ? exp(-(odd * odd) / (8 * x * x)) : (k % 2 ? 2 : -2) * exp(-2 * k * k * x * x);
  }
  return x < 1 ? 1 - (Math.sqrt(2 * Math.PI) / x) * sum : sum;
}

export const normalDensity = (z: number) => exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
export const normalCdf = (z: number) => erfc(-z / Math.SQRT2) / 2;
export const normalQuantile = (p: number) => -Math.SQRT2 * erfcinv(2 * p);
export const normalTwoSided = (z: number) => erfc(Math.abs(z) / Math.SQRT2);

/** P(F > statistic). */
export function fUpperTail(statistic: number, df: number, residualDf: number): number {
  if (!(statistic >= 0 && df > 0 && residualDf > 0)) return NaN;
  if (statistic === Infinity) return 0;
  const scaled = df * statistic;
  return scaled > residualDf
    ? betainc(residualDf / (residualDf + scaled), residualDf / 2, df / 2)
    : betainc(scaled / (residualDf + scaled), df / 2, residualDf / 2, true, true);
}

export const tTwoSided = (t: number, df: number) => fUpperTail(t * t, 1, df);
export const tQuantile = (p: number, df: number) => (df > 0 ? studentQuantile(p, df) : NaN);

/** P(X² > statistic). Written here because @stdlib's incomplete gamma function is wrong from 1,000 df. */
export function chiSquareUpperTail(statistic: number, df: number): number {
  if (Number.isNaN(statistic) || !(df > 0)) return NaN;
  if (statistic <= 0) return 1;
  if (statistic === Infinity) return 0;
  const [a, x] = [df / 2, statistic / 2];
  const front = exp(a * log(x) - x - gammaln(a));
  if (x < a + 1) {
    // The lower tail's power series (DLMF 8.7.1).
    let sum = 1 / a;
    for (let n = 1, term = sum; term > sum * Number.EPSILON; n++) sum += term *= x / (a + n);
    return 1 - front * sum;
  }
  // Legendre's continued fraction (DLMF 8.9.2), by Lentz's method.
  let fraction = x + 1 - a;
  for (let n = 1, upper = fraction, lower = 0, change = 0; Math.abs(change - 1) > 4 * Number.EPSILON; n++) {
    const [numerator, denominator] = [n * (a - n), x + 2 * n + 1 - a];
    lower = 1 / (denominator + numerator * lower);
    upper = denominator + numerator / upper;
    fraction *= change = upper * lower;
  }
  return front / fraction;
}
