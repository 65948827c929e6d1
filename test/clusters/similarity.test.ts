import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyse } from '../support/tables';

const dot = (a, b) => a.reduce((sum, value, j) => sum + value * b[j], 0);
const countWhere = (a, b, holds) => a.filter((value, j) => holds(value !== 0, b[j] !== 0)).length;
const BY_DEFINITION = {
  cosine: (a, b) => (dot(a, a) + dot(b, b) ? 1 - (dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)) || 0) : 0),
  jaccard: (a, b) => countWhere(a, b, (x, y) => x !== y) / countWhere(a, b, (x, y) => x || y) || 0,
};

const tableOf = (rows) => Object.fromEntries(rows[0].map((_, j) => [`c${j}`, rows.map((row) => row[j])]));
const sparseRows = (count) =>
  fc.array(fc.array(fc.constantFrom(0, 0, 0, 1, 2, -3, 7), { minLength: 6, maxLength: 6 }), {
    minLength: count,
    maxLength: count,
  });

test.each(Object.entries(BY_DEFINITION))('%s distances follow their definition', (distance, between) =>
  fc.assert(
    fc.asyncProperty(sparseRows(12), async (some) => {
      const rows = [...some, some[0].map(() => 0), some[0].map(() => 0)];
      const data = tableOf(rows);
      const options = { kind: 'distances', columns: Object.keys(data), distance, standardize: false };
      const { distances } = await analyse(data, options);
      rows.forEach((a, i) => rows.forEach((b, j) => expect(distances[i + 1][j + 1]).toBeCloseTo(between(a, b), 12)));
    }),
    { seed: 1, numRuns: 5 },
  ),
);

test.each([
  ['cosine', 0.013],
  ['jaccard', 0.18],
])('DBSCAN’s boxes hide no %s neighbour', async (distance, eps) => {
  const [rows] = fc.sample(sparseRows(600), { seed: 2, numRuns: 1 });
  const minPoints = distance === 'cosine' ? 3 : 14;
  const near = rows.map((a) => [...rows.keys()].filter((j) => BY_DEFINITION[distance](a, rows[j]) <= eps));
  const isNoise = near.map((others) => others.every((j) => near[j].length < minPoints));
  const data = tableOf(rows);
  const options = { kind: 'dbscan', columns: Object.keys(data), distance, standardize: false, eps, minPoints };
  const { clusters } = await analyse(data, options);
  expect(clusters.map((cluster) => cluster === 0)).toEqual(isNoise);
  expect(new Set(isNoise).size).toBe(2);
});

test('Jaccard’s distance reads yes and no, and is never standardized', async () => {
  const data = { milk: ['Yes', 'Yes', 'No'], tea: [4, 0, 0], size: ['S', 'M', 'L'] };
  const options = { kind: 'distances', distance: 'jaccard' };
  const { distances } = await analyse(data, { ...options, columns: ['milk', 'tea'] });
  expect(distances[1]).toEqual({ 1: 0, 2: 0.5, 3: 1 });
  expect((await analyse(data, { ...options, columns: ['milk', 'size'] })).error).toContain('only yes and no');
});
