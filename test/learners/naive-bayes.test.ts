import { expect, test } from 'vitest';
import { analysisOptions } from '../../src/analyses/registry';
import { present } from '../../src/present/registry';
import { analyse } from '../support/tables';

const modelWith = (smoothing) => ({
  kind: 'model',
  formula: 'y ~ .',
  learner: { kind: 'naive-bayes', smoothing },
  predictions: true,
});
const DATA = { x: [1, 2, 3, 2, 6, null, null], g: ['p', 'p', null, 'q', 'q', 'p', null], y: 'aaabbbb'.split('') };

test('multiplies the prior, normal densities and smoothed shares, and skips gaps', async () => {
  const density = (value, mean, sd) => Math.exp(-(((value - mean) / sd) ** 2) / 2) / sd;
  const share = (a, b) => expect.closeTo((3 * a) / (3 * a + 4 * b), 12);
  const { probabilities } = await analyse(DATA, modelWith(1));
  expect([0, 2, 5, 6].map((row) => probabilities.a[row])).toEqual([
    share(density(1, 2, 1) * (3 / 4), density(1, 4, Math.sqrt(8)) * (2 / 5)),
    share(density(3, 2, 1), density(3, 4, Math.sqrt(8))),
    share(3 / 4, 2 / 5),
    share(1, 1),
  ]);
});

test('without smoothing, a level rules out a class that never had it', async () => {
  expect((await analyse(DATA, modelWith(0))).probabilities.a[3]).toBeLessThan(1e-290);
});

test('a class with one value of an input gets a narrow spread', async () => {
  const { fit, predictions } = await analyse({ x: [0, 0, 0, 6, 6, 0], y: 'aaabbb'.split('') }, modelWith(1));
  expect(fit.inputs.x.sd.a).toBe(1);
  expect(predictions).toEqual('aaabba'.split(''));
});

test('is presented as a table of the inputs in each class', async () => {
  const shown = present(await analyse(DATA, modelWith(1)), analysisOptions.parse({ id: 'm', ...modelWith(1) }));
  for (const cells of [
    ['x, mean', 2, 4],
    ['g is p', 0.75, 0.4],
  ])
    expect(JSON.stringify(shown)).toContain(JSON.stringify(cells));
});
