import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runOne } from '../../src/core/work';
import { startJob } from '../../src/engine/job';
import { blended, fitBlend } from '../../src/learners/auto/blend';
import { presentSnapshot } from '../../src/present/live';
import { draws } from '../support/draws';
import { sum, times } from '../support/lists';
import { model, open, run } from '../validation/support';

const HOLDOUT = { kind: 'holdout' };
const noise = (seed, count) => draws(seed, count, (random) => random.uniform() - 0.5);
const weightsFor = async (predictions, actual, classCount) => {
  const given = { predictions: predictions.map((own) => own.map((column) => Float64Array.from(column))), classCount };
  const found = await runOne(startJob(), fitBlend, { ...given, actual: Float64Array.from(actual) }, 0);
  return { ...found, prediction: blended(given.predictions, found.weights, classCount) };
};

describe('the blend', () => {
  test('weighs independent errors by their precision, in any unit', async () => {
    const holds = fc.asyncProperty(fc.nat(99), fc.constantFrom(1e-9, 1, 1e9), async (seed, unit) => {
      const actual = noise(seed, 5000).map((value) => unit * value);
      const guess = (size) => [noise(seed + 100 * size, 5000).map((error, row) => actual[row] + unit * size * error)];
      const { weights } = await weightsFor([guess(1), guess(2), guess(30)], actual, 0);
      expect(weights).toEqual([expect.closeTo(0.8, 1), expect.closeTo(0.2, 1), 0]);
      expect(sum(weights)).toBeCloseTo(1, 12);
    });
    await fc.assert(holds, { seed: 1, numRuns: 6 });
  });

  test('tempers a member that is twice too sure', async () => {
    const logOdds = noise(1, 8000).map((value) => 3 * value);
    const chance = (score) => 1 / (1 + Math.exp(-score));
    const actual = draws(2, 8000).map((draw, row) => Number(draw < chance(logOdds[row])));
    const { weights, prediction } = await weightsFor(
      [[-2, 2].map((by) => logOdds.map((score) => chance(by * score)))],
      actual,
      2,
    );
    expect(weights[0]).toBeCloseTo(0.5, 1);
    expect(Math.max(...logOdds.map((score, row) => Math.abs(prediction[1][row] - chance(score))))).toBeLessThan(0.03);
  });
});

describe('the search', () => {
  const [a, b] = [noise(1, 300), noise(2, 300)];
  const line = { a, b, y: noise(3, 300).map((error, row) => a[row] - b[row] + error) };
  const stairs = {
    a,
    b,
    y: a.map((value) => Math.floor(8 * value + 4) % 2).map((step, row) => 5 * step + b[row] / 10),
  };

  test('gives the most say to the kind of model that suits the table', async () => {
    const leader = async (data) =>
      Object.keys((await run(model('y ~ a + b', { kind: 'auto', effort: 1 }), data)).fit.blend)[0];
    expect([await leader(line), await leader(stairs)]).toEqual(['Ridge regression', 'Boosting']);
  });

  test('never sees a test row', async () => {
    const split = times(300, (row) => (row < 200 ? 'train' : 'test'));
    const fitOn = async (y) =>
      (await run(model('y ~ a + b', 'auto', { kind: 'column', column: 'split' }), { ...line, y, split })).fit;
    expect(await fitOn(line.y.map((value, row) => (row < 200 ? value : -9 * value)))).toEqual(await fitOn(line.y));
  });

  test('does not reward a model for knowing a group’s other rows', async () => {
    const shop = times(300, (row) => row % 30);
    const data = { shop, a: shop.map((at) => a[at]), y: shop.map((at) => b[at]) };
    const { fit } = await run(model('y ~ a', { kind: 'auto', effort: 1 }, { ...HOLDOUT, group: 'shop' }), data);
    const [baseline, boosting] = fit.candidates;
    expect(boosting.error).toBeGreaterThan(0.9 * baseline.error);
  });

  test('is stopped with the candidates that had finished, which a fresh run repeats', async () => {
    const analysis = model('y ~ a + b', 'auto', HOLDOUT);
    const workbench = open(line);
    const stops = [];
    await workbench.run(analysis, (take) => {
      const { blocks } = presentSnapshot(take(), analysis);
      stops.push(...blocks[0].actions.map(({ options }) => ({ ...analysis, ...options })));
    });
    const { fit } = await workbench.run(stops[0]);
    expect(fit.candidates.map(({ name }) => name)).toEqual(expect.arrayContaining(stops[0].learner.only));
    expect(fit.candidates.length).toBeLessThan(4);
    expect((await run(stops[0], line)).fit).toEqual(fit);
  });

  test.each([3, 4])('can run every candidate at effort %i', async (effort) => {
    const few = { a: a.slice(0, 60), y: line.y.slice(0, 60).map((value) => (value > 0 ? 'up' : 'down')) };
    const { candidates } = (await run(model('y ~ a', { kind: 'auto', effort }), few)).fit;
    expect(candidates.filter(({ error }) => error > 0)).toHaveLength(effort === 3 ? 14 : 20);
  });
});
