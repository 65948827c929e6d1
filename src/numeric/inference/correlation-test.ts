import { normalQuantile, tTwoSided } from '../distributions';
import { exp } from '../portable';

/** The two-sided t test that a correlation is zero. NaN below three rows. */
export const correlationPValue = (r: number, rows: number) =>
  tTwoSided(r * Math.sqrt((rows - 2) / ((1 - r) * (1 + r))), rows - 2);

/** A 95% interval by Fisher's z. For ranks, the variance is that of Bonett and Wright (2000). Null below four rows. */
export function correlationInterval(r: number, rows: number, ofRanks = false) {
  if (rows < 4) return null;
  const widening = exp(2 * normalQuantile(0.975) * Math.sqrt((ofRanks ? 1 + (r * r) / 2 : 1) / (rows - 3)));
  const bound = (factor: number) => ((1 + r) * factor - (1 - r)) / ((1 + r) * factor + (1 - r));
  return { low: bound(1 / widening), high: bound(widening) };
}
