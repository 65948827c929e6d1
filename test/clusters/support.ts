import fc from 'fast-check';
import { expect } from 'vitest';
import { columnsOf } from '../support/blobs';
import { sum } from '../support/lists';

export * from '../support/blobs';

export const check = (property, numRuns = 40) => fc.assert(property, { seed: 11, numRuns });
export const seeds = fc.integer({ min: 0, max: 1e6 });

export const mean = (values) => sum(values) / values.length;
export const meanRow = (rows) => rows[0].map((_, j) => mean(rows.map((row) => row[j])));

export const pointsOf = (rows, metric = { kind: 'euclidean' }) => ({
  count: rows.length,
  coordinates: Object.values(columnsOf(rows)).map((values) => Float64Array.from(values)),
  metric,
});

export const minkowski = (p) => (a, b) => sum(a.map((value, j) => Math.abs(value - b[j]) ** p)) ** (1 / p);
export const euclidean = (a, b) => Math.sqrt(sum(a.map((value, j) => (value - b[j]) ** 2)));
export const indexOfMin = (values) => values.indexOf(Math.min(...values));

export function expectClose(actual, expected, tolerance = 1e-9) {
  expect(actual.length).toBe(expected.length);
  const wrong = expected.findIndex(
    (value, i) => !(Math.abs(actual[i] - value) <= tolerance * Math.max(1e-3, Math.abs(value))),
  );
  expect(wrong, `${actual[wrong]} should be ${expected[wrong]}`).toBe(-1);
}
