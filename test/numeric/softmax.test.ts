import fc from 'fast-check';
import { expect, test } from 'vitest';
import { softmax } from '../../src/numeric/softmax';

function sharesOf(scores) {
  const columns = scores.map((score) => Float64Array.of(score));
  softmax(columns, 1);
  return columns.map(([share]) => share);
}

test('every share has the digits of the plain formula, however small it is', () => {
  const score = fc.oneof(
    fc.double({ min: -350, max: 350, noNaN: true }),
    fc.integer({ min: -4000, max: 4000 }).map((x) => x / 997),
  );
  fc.assert(
    fc.property(fc.array(score, { minLength: 1, maxLength: 7 }), (scores) => {
      const powers = scores.map((x) => Math.exp(x - Math.max(...scores)));
      const sum = powers.reduce((a, b) => a + b);
      sharesOf(scores).forEach((share, k) => expect(Math.abs(share / (powers[k] / sum) - 1)).toBeLessThan(2e-15));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('a hopeless class gets nothing, and a gap spreads', () => {
  expect(sharesOf([0, -Infinity, -1e300, -709, 0])).toEqual([0.5, 0, 0, 0, 0.5]);
  expect(sharesOf([0, NaN])).toEqual([NaN, NaN]);
});

test('rows keep their places across blocks', () => {
  const columns = [Float64Array.from({ length: 301 }, (_, row) => Math.log(row + 1)), new Float64Array(301)];
  softmax(columns, 301);
  columns[1].forEach((share, row) => expect(share).toBeCloseTo(1 / (row + 2), 14));
});
