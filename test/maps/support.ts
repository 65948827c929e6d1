import { expect } from 'vitest';
import { randomStream } from '../../src/numeric/random';

/** Columns of uniform numbers. */
export function uniformColumns(seed, count, width) {
  const random = randomStream(seed);
  return Array.from({ length: width }, () => new Float64Array(count).map(() => random.uniform()));
}

export const tableFrom = (columns) => Object.fromEntries(columns.map((values, j) => [`x${j}`, [...values]]));

export const pointsOf = (coordinates, kind = 'euclidean') => ({
  count: coordinates[0].length,
  coordinates,
  metric: { kind },
});

const flat = (values) => (typeof values === 'number' ? [values] : Array.from(values).flatMap(flat));

/** Numbers, or lists of them at any depth. */
export function expectClose(actual, expected, tolerance = 1e-9) {
  const [found, wanted] = [flat(actual), flat(expected)];
  expect(found).toHaveLength(wanted.length);
  expect(found.reduce((most, value, i) => Math.max(most, Math.abs(value - wanted[i])), 0)).toBeLessThan(tolerance);
}
