import { describe, expect, test } from 'vitest';
import { crimcoord } from '../../src/learners/single-trees/quest/crimcoord';
import { superclasses } from '../../src/learners/single-trees/quest/discriminant';
import { chiSquareUpperTail, normalQuantile } from '../../src/numeric/distributions';
import { draws } from '../support/draws';
import { times } from '../support/lists';
import { fromCounts, FULL, grow } from './support';

const STUMP = { ...FULL, kind: 'quest', maxDepth: 1 };

const byClass = (...groups) => ({
  x: groups.flat(),
  y: groups.flatMap((values, k) => values.map(() => `k${k}`)),
});
const splitOf = async (columns, more, training) => (await grow(columns, { ...STUMP, ...more }, training)).root.split;

describe('the cut', () => {
  test('with equal variances, lies between the means, shifted by the priors', async () => {
    // Means 2 and 8 and variances 1: 5 - ln(3 / 5) / (2 - 8).
    const split = await splitOf(byClass([1, 2, 3], [7, 7, 8, 9, 9]));
    expect(split.threshold).toBeCloseTo(5 + Math.log(3 / 5) / 6, 10);
    // Between the classes 67.5 on 1 df, within them 6 on 6 df. In R, pf(67.5, 1, 6, lower = FALSE).
    expect(split.pValue).toBeCloseTo(0.0001754714755, 10);
  });

  test('takes class weights as priors', async () => {
    const split = await splitOf(byClass([1, 2, 3], [7, 8, 9]), {}, { classWeights: [4, 1] });
    expect(split.threshold).toBeCloseTo(5 + Math.log(4) / 6, 10);
  });

  test('with unequal variances, is the nearer root of the quadratic', async () => {
    // Means 2 and 10, variances 1 and 16: a = 1 - 16, b = 2 (2 × 16 - 10), c = 10² - (2 × 4)² + 2 × 16 ln 4.
    const [a, b, c] = [-15, 44, 36 + 32 * Math.log(4)];
    const { threshold } = await splitOf(byClass([1, 2, 3], [6, 10, 14]));
    expect(threshold).toBeCloseTo((-b - Math.sqrt(b * b - 4 * a * c)) / (2 * a), 10);
  });

  test('hugs a class without spread, and moves to leave enough rows in a leaf', async () => {
    expect((await splitOf(byClass([2, 2, 2], [6, 10, 14]))).threshold).toBeCloseTo(2, 6);
    expect((await splitOf(byClass([1, 2, 3], [7, 8, 9, 10, 11]), { minLeaf: 4 })).threshold).toBe(7.5);
  });
});

test('two-means merges classes, moving one that started on the wrong side', () => {
  const sizes = (means) =>
    superclasses(means.map((mean, k) => ({ mean, count: k + 1, weight: 1, sd: 0 }))).map(({ count }) => count);
  // From centres 0 and 20, 11 goes high. They become 6 and 15.5, whose middle is still below 11.
  expect(sizes([0, 9, 9, 11, 20])).toEqual([1 + 2 + 3, 4 + 5]);
  // Here they become 6.75 and 15.5, whose middle is past 11.
  expect(sizes([0, 9, 9, 9, 11, 20])).toEqual([1 + 2 + 3 + 4 + 5, 6]);
  expect(sizes([3, 3, 3])).toEqual([3, 1 + 2]);
});

test('CRIMCOORD is the first linear discriminant of the levels’ indicators', async () => {
  const counts = { p: [10, 2, 1], q: [1, 3, 9], r: [8, 4, 2], s: [2, 9, 5] };
  const [p, q, r, s] = crimcoord(Object.values(counts).map((level) => Float64Array.from(level)));
  // In R, MASS::lda(y ~ x)$scaling[, 1] over its first entry.
  expect([(r - p) / (q - p), (s - p) / (q - p)]).toEqual([
    expect.closeTo(0.2344097716, 8),
    expect.closeTo(0.773186084, 8),
  ]);
  // In R, chisq.test.
  expect(await splitOf(fromCounts(counts))).toMatchObject({
    levels: ['p', 'r'],
    pValue: expect.closeTo(0.0001539329395, 12),
  });
});

test('where no means differ, Levene’s test finds the input whose spread does', async () => {
  const normal = times(40, (i) => normalQuantile((i + 0.5) / 40));
  const { x: spread, y } = byClass(
    normal,
    normal.map((z) => 5 * z),
  );
  const shifted = [...normal, ...normal.map((z) => z + 0.3)];
  expect((await splitOf({ shifted, spread, y })).column).toBe('spread');
  expect((await splitOf({ shifted, spread, y }, { alpha: 0.9 })).column).toBe('shifted');
});

test('ranks inputs whose p-values are too small to hold', async () => {
  const y = times(4000, (row) => `k${row % 2}`);
  const input = (seed, apart) => draws(seed, 4000, (random, row) => random.uniform() + apart * (row % 2));
  expect(await splitOf({ strong: input(1, 0.7), stronger: input(2, 0.8), y })).toMatchObject({
    column: 'stronger',
    pValue: 0,
  });
});

test('picks evenly among useless columns of 2 to 20 levels, where CART favours the many', async () => {
  const [levels, trials, rows] = [[2, 3, 5, 10, 20], 500, 200];
  const wins = { quest: levels.map(() => 0), cart: levels.map(() => 0) };
  for (let trial = 0; trial < trials; trial++) {
    const column = (count, part) => draws(10 * trial + part, rows, (random) => `v${random.below(count)}`);
    const columns = { ...Object.fromEntries(levels.map((count, i) => [`x${i}`, column(count, i)])), y: column(2, 9) };
    for (const kind of ['quest', 'cart']) {
      // The split as grown, whether or not pruning would keep it.
      const { model } = await grow(columns, { ...STUMP, kind, surrogates: 0 });
      wins[kind][model.tests.input[0]]++;
    }
  }
  const even = trials / levels.length;
  const evenness = (counts) =>
    chiSquareUpperTail(
      counts.reduce((sum, n) => sum + (n - even) ** 2 / even, 0),
      4,
    );
  expect(evenness(wins.quest)).toBeGreaterThan(0.05);
  expect(wins.cart.at(-1) / trials).toBeGreaterThan(0.7);
  expect(wins.cart[0] / trials).toBeLessThan(0.02);
});
