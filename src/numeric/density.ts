import { normalDensity } from './distributions';
import { pow } from './portable';
import { quantile } from './summary';

const CELLS = 1024;
const POINTS = 129;

/** `count` evenly spaced values, both ends included. */
export const evenlySpaced = (from: number, to: number, count: number) =>
  Array.from({ length: count }, (_, i) => (i === count - 1 ? to : from + ((to - from) * i) / (count - 1)));

/**
 * A Gaussian kernel density of ascending values that vary, between two bounds that enclose them. The bandwidth is
 * Silverman's (R's `bw.nrd0`), but at least the distance between the curve's points, which would miss a narrower peak.
 */
export function kernelDensity(sorted: Float64Array, sd: number, from: number, to: number) {
  const spread = Math.min(sd, (quantile(sorted, 0.75) - quantile(sorted, 0.25)) / 1.34) || sd;
  const bandwidth = Math.max(0.9 * spread * pow(sorted.length, -0.2), (to - from) / (POINTS - 1));
  // Each value is shared between its two neighbours on a fine grid.
  const step = (to - from) / CELLS;
  const weights = new Float64Array(CELLS + 2);
  for (let i = 0; i < sorted.length; i++) {
    const position = (sorted[i] - from) / step;
    const cell = Math.floor(position);
    weights[cell] += cell + 1 - position;
    weights[cell + 1] += position - cell;
  }
  const kernel = weights.map((_, distance) => normalDensity((distance * step) / bandwidth) / bandwidth / sorted.length);
  const x = evenlySpaced(from, to, POINTS);
  const y = x.map((_, point) => {
    const at = (point * CELLS) / (POINTS - 1);
    return weights.reduce((sum, weight, cell) => sum + weight * kernel[Math.abs(cell - at)], 0);
  });
  return { x, y };
}
