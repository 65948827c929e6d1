import type { Component } from '../../clusters/mixture/components';
import type { Projection } from './projection';

/** A component's mean and covariance as seen on the plane, if both of its directions run through the space. */
export function ellipsesOn({ directions }: Projection, components: Component[]) {
  const [across, up] = directions.map(({ line }) => line);
  if (!across || !up) return [];
  return components.map(({ mean, covariance }) => {
    const width = mean.length;
    const at = ({ offset, weights }: typeof across) => mean.reduce((sum, value, j) => sum + value * weights[j], offset);
    const spread = (a: ArrayLike<number>, b: ArrayLike<number>) => {
      let sum = 0;
      for (let j = 0; j < width; j++)
        for (let l = 0; l < width; l++) sum += a[j] * b[l] * covariance[Math.max(j, l) * width + Math.min(j, l)];
      return sum;
    };
    const [x, y] = [across.weights, up.weights];
    return { x: at(across), y: at(up), xx: spread(x, x), xy: spread(x, y), yy: spread(y, y) };
  });
}
