import { cos } from './portable';

/** The Legendre polynomial of a degree, and its slope, by the three-term recurrence. */
function legendre(degree: number, x: number) {
  let [lower, value] = [1, x];
  for (let k = 2; k <= degree; k++) [lower, value] = [value, ((2 * k - 1) * x * value - (k - 1) * lower) / k];
  return { value, slope: (degree * (x * value - lower)) / (x * x - 1) };
}

const NEWTON_STEPS = 8;

/** Gauss-Legendre quadrature on [0, 1]. It is exact for polynomials of a degree below twice the `count`. */
export function gaussLegendre(count: number) {
  const [points, weights] = [new Float64Array(count), new Float64Array(count)];
  for (let at = 0; at < count; at++) {
    let x = cos((Math.PI * (at + 0.75)) / (count + 0.5));
    for (let step = 0; step < NEWTON_STEPS; step++) {
      const { value, slope } = legendre(count, x);
      x -= value / slope;
    }
    const { slope } = legendre(count, x);
    points[at] = (1 - x) / 2;
    weights[at] = 1 / ((1 - x * x) * slope * slope);
  }
  return { points, weights };
}
