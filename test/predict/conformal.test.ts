import fc from 'fast-check';
import { expect, test } from 'vitest';
import { conformalEnds, coverageOf, fitConformal } from '../../src/metrics/conformal';
import { normalQuantile } from '../../src/numeric/distributions';
import { draws } from '../support/draws';
import { openTable } from '../support/workspace';
import { predict } from './support';

const NOISES = {
  normal: (u) => normalQuantile(u),
  skewed: (u) => -Math.log(u),
  heavy: (u) => Math.tan(Math.PI * (u - 0.5)),
  growing: (u, x) => x * normalQuantile(u),
};

function sample(seed, count, noise) {
  const x = draws(2 * seed, count, (random) => 1 + 9 * random.uniform());
  return { x, y: draws(2 * seed + 1, count, (random, row) => 3 * x[row] + NOISES[noise](random.uniform(), x[row])) };
}
const arraysOf = ({ x, y }) => [Float64Array.from(y), Float64Array.from(x, (value) => 3 * value)];
const shareHeld = (y, lower, upper) =>
  y.filter((value, row) => value >= lower[row] && value <= upper[row]).length / y.length;

test('intervals cover 95% of new rows on average, whatever the errors are like and however few', () => {
  const REPEATS = 150;
  const cases = [fc.constantFrom(...Object.keys(NOISES)), fc.integer({ min: 19, max: 300 }), fc.nat(1e6)];
  fc.assert(
    fc.property(...cases, (noise, count, seed) => {
      let held = 0;
      for (let repeat = 0; repeat < REPEATS; repeat++) {
        const conformal = fitConformal(...arraysOf(sample(seed + 2 * repeat, count, noise)), false);
        const [actual, predicted] = arraysOf(sample(seed + 2 * repeat + 1, 100, noise));
        held += shareHeld(actual, ...conformalEnds(conformal, predicted)) / REPEATS;
      }
      expect(held).toBeGreaterThan(0.94);
      expect(held).toBeLessThan(0.96 + 1 / (count + 1));
    }),
    { seed: 1, numRuns: 16 },
  );
});

test('the half-width is the error of rank 0.95 (n + 1), rounded up', () => {
  const halfWidth = (count) =>
    fitConformal(
      Float64Array.from({ length: count }, (_, row) => (row + 1) * (-1) ** row),
      new Float64Array(count),
      false,
    )?.intercept;
  expect([18, 19, 38, 39, 99, 100].map(halfWidth)).toEqual([undefined, 19, 38, 38, 95, 96]);
});

test('where errors grow with the prediction, low and high predictions are both covered', () => {
  const conformal = fitConformal(...arraysOf(sample(1, 3000, 'growing')), false);
  const { byPrediction } = coverageOf(conformal, ...arraysOf(sample(2, 5000, 'growing')), 5);
  expect(byPrediction.map(({ rows }) => rows)).toEqual([1000, 1000, 1000, 1000, 1000]);
  for (const { coverage } of byPrediction) expect(Math.abs(coverage - 0.95)).toBeLessThan(0.025);
  expect(byPrediction[4].meanWidth).toBeGreaterThan(3 * byPrediction[0].meanWidth);
});

const model = (learner, more) => ({ kind: 'model', formula: 'y ~ x', learner, ...more });
const [OLD, NEW] = [sample(3, 1500, 'skewed'), sample(4, 2000, 'skewed')];

test.each([
  ['a model that fits its rows exactly', model({ kind: 'knn', k: 1 })],
  ['a holdout', model({ kind: 'cart', cp: 0.001 }, { validation: { kind: 'holdout' } })],
  ['a logarithm, in folds', model({ kind: 'ridge' }, { formula: 'log(y) ~ x', validation: { kind: 'folds' } })],
  ['a line, if asked', model({ kind: 'linear' }, { intervals: 'conformal' })],
  ['a winner', { kind: 'compare', formula: 'y ~ x', learners: { tree: { kind: 'cart', cp: 0.001 } } }],
])('Predict’s intervals cover new rows: %s', async (_, analysis) => {
  const { cells, notes } = await predict(OLD, { x: NEW.x }, analysis);
  expect(Math.abs(shareHeld(NEW.y, cells.lower, cells.upper) - 0.95)).toBeLessThan(0.025);
  expect(Math.min(...cells.lower)).toBeGreaterThanOrEqual(0);
  expect(notes).toContain('conformal');
});

test('the result and Predict give the same intervals', async () => {
  const analysis = model({ kind: 'cart', cp: 0.001 }, { validation: { kind: 'folds', repeats: 2 } });
  const { intervals } = await openTable(OLD).result([], { id: 'it', ...analysis });
  const { cells } = await predict(OLD, { x: [2, 9] }, analysis);
  expect(intervals.rows).toBe(1500);
  expect([...conformalEnds(intervals.conformal, Float64Array.from(cells.prediction))[1]]).toEqual(cells.upper);
});

test('there are no intervals on too few rows, or where none are wanted', async () => {
  const few = await predict(sample(5, 18, 'normal'), { x: [2] }, model({ kind: 'knn' }));
  expect(Object.keys(few.cells)).toEqual(['x', 'prediction']);
  expect(few.notes).toContain('19 held-out rows');
  const none = await predict(OLD, { x: [2] }, model({ kind: 'linear' }, { intervals: 'none' }));
  expect(Object.keys(none.cells)).toEqual(['x', 'prediction']);
});
