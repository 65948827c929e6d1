import { expect, test } from 'vitest';
import { draws } from '../support/draws';
import { times } from '../support/lists';
import { near } from '../support/near';
import { analyse } from '../support/tables';
import answers from './answers/penguins.json';
import { onPenguins } from './support';

const KINDS = ['shared', 'separate'];

const run = (data, learner, formula = 'y ~ .') =>
  analyse(data, { kind: 'model', formula, learner: { kind: 'discriminant', ...learner }, predictions: true });

test.each(KINDS)('a %s covariance gives the posteriors and the discriminants of MASS', async (covariance) => {
  const { some, fit } = await onPenguins('classes', { kind: 'discriminant', covariance });
  expect(some).toEqual(near(answers[covariance]));
  expect(fit.discriminants.map(({ share }) => share)).toEqual(near(answers.trace));
  expect(fit.discriminants.map(({ coefficients }) => Object.values<number>(coefficients).map(Math.abs))).toEqual(
    near(answers.scaling),
  );
});

const y = times(60, (row) => 'pqr'[row % 3]);
const [a, b] = [1, 2].map((seed) => draws(seed, 60, (random, row) => 2 * seed * random.uniform() + (row % 3)));

test.each(KINDS)('with a %s covariance, a sum of other inputs is named and changes nothing', async (covariance) => {
  const { probabilities, notes } = await run({ a, b, total: a.map((x, row) => x + b[row]), y }, { covariance });
  expect(probabilities).toEqual(near((await run({ a, b, y }, { covariance })).probabilities));
  expect(notes.join()).toMatch(/“total” added nothing/);
});

test.each(KINDS)(
  'with a %s covariance, an input that is constant in each class is used, by shrinking',
  async (covariance) => {
    const { fit, notes, predictions } = await run({ a, tell: y.map((_, row) => 0.1 * (row % 3)), y }, { covariance });
    expect([fit.shrinkage, predictions]).toEqual([0.1, y]);
    expect(notes.join()).toMatch(/a shrinkage of 0.1 was used/);
  },
);

test('full shrinkage takes the inputs as unrelated, whatever the classes’ own covariances', async () => {
  const [shared, separate] = await Promise.all(
    KINDS.map((covariance) => run({ a, b, y }, { covariance, shrinkage: 1 })),
  );
  expect(separate.probabilities).toEqual(near(shared.probabilities));
});

test('too many covariances are refused with the limit', async () => {
  const data = { g: times(2000, (row) => `g${row % 500}`), y: times(2000, (row) => `c${row % 99}`) };
  expect((await run(data, { covariance: 'separate' }, 'y ~ g')).error).toMatch(/the limit is 20,000,000/);
});
