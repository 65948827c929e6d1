import { stl } from './stl';

/** Joins the values on either side of each gap by a straight line, and carries the first and the last outwards. */
export function interpolated(values: Float64Array): Float64Array {
  const joined = values.slice();
  let last = -1;
  for (let t = 0; t < values.length; t++) {
    if (Number.isNaN(values[t])) continue;
    for (let gap = last + 1; gap < t; gap++) {
      joined[gap] = last < 0 ? values[t] : values[last] + ((values[t] - values[last]) * (gap - last)) / (t - last);
    }
    last = t;
  }
  return joined.fill(values[last], last + 1);
}

/** Each round leaves about a quarter of the last one's error. */
const ROUNDS = 6;

/** Fills gaps by straight lines through the seasonally adjusted values. The season and the fills refine each other. */
export function filled(values: Float64Array, period: number): Float64Array {
  if (!values.some(Number.isNaN)) return values;
  let whole = interpolated(values);
  if (period < 2 || values.length <= 2 * period) return whole;
  const least = values.some((value) => value < 0) ? -Infinity : whole.reduce((a, b) => Math.min(a, b)) / 2;
  for (let round = 0; round < ROUNDS; round++) {
    const { seasonal } = stl(whole, period);
    const adjusted = interpolated(values.map((value, t) => value - seasonal[t]));
    whole = values.map((value, t) => (Number.isNaN(value) ? Math.max(least, adjusted[t] + seasonal[t]) : value));
  }
  return whole;
}
