import { expect, test } from 'vitest';
import { draws } from '../support/draws';
import { times } from '../support/lists';
import { near } from '../support/near';
import { analyse } from '../support/tables';
import answers from './answers/penguins.json';
import { onPenguins } from './support';

test('it agrees with glmnet', async () => {
  const kind = 'elastic-net';
  expect((await onPenguins('number', { kind, mix: 0.3, lambda: 200 })).some).toEqual(near(answers.net.number, 4));
  expect((await onPenguins('classes', { kind, mix: 0.3, lambda: 0.05 })).some).toEqual(near(answers.net.classes, 6));
});

test('a mix of 1 is the lasso', async () => {
  expect((await onPenguins('number', { kind: 'elastic-net', mix: 1 })).fit).toEqual(
    (await onPenguins('number', { kind: 'lasso' })).fit,
  );
});

test('among more inputs than rows, twins share their effect and count as less than two', async () => {
  const data = Object.fromEntries(times(120, (j) => [`x${j}`, draws(j, 50)]));
  const y = draws(200, 50, (random, row) => 10 * data.x0[row] + random.uniform());
  const learner = { kind: 'elastic-net', lambda: 1 };
  const { fit } = await analyse({ ...data, twin: data.x0, y }, { kind: 'model', formula: 'y ~ .', learner });
  expect(fit.nonzero).toBe(2);
  expect(fit.coefficients.twin.estimate).toBeCloseTo(fit.coefficients.x0.estimate, 6);
  const ridgePart =
    0.5 /
    Math.sqrt(y.reduce((sum, value) => sum + value ** 2, 0) / 50 - (y.reduce((sum, value) => sum + value) / 50) ** 2);
  expect(fit.effectiveDf).toBeCloseTo(1 + 2 / (2 + ridgePart), 6);
});
