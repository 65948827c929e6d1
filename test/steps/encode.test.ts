import { expect, test } from 'vitest';
import { linear, predict } from '../predict/support';
import { draws } from '../support/draws';
import { openTable } from '../support/workspace';

const ROWS = 900;
const encode = (more) => ({ kind: 'encode', columns: ['code'], ...more });
const place = draws(1, ROWS, (random) => random.below(150));
const noise = draws(2, ROWS);
const DATA = {
  code: place.map((at) => `c${at}`),
  y: place.map((at, row) => 1 + (at % 3) + noise[row]),
  grade: place.map((at) => 'abc'[at % 3]),
  noise,
};
const tested = (formula, kind = 'linear') => ({
  id: 'it',
  kind: 'model',
  formula,
  learner: { kind },
  validation: { kind: 'folds' },
  predictions: true,
});

test('a new row gets its level’s smoothed mean, a gap that of the gaps, and an unknown level the overall mean', async () => {
  const old = { code: [...'aaaabb'.split(''), null, null], y: [1, 2, 3, 6, 10, 14, 0, 4] };
  const steps = [encode({ smoothing: 2 })];
  const { fit } = await openTable(old).result(steps, { id: 'it', ...linear('y ~ 0 + code') });
  const { cells, notes } = await predict(
    old,
    { code: ['a', 'b', null, 'z'], n: [1, 2, 3, 4] },
    linear('y ~ 0 + code'),
    {
      steps,
    },
  );
  const means = [22 / 6, 34 / 4, 14 / 4, 5];
  expect(cells.prediction).toEqual(means.map((mean) => expect.closeTo(mean * fit.coefficients.code.estimate, 10)));
  expect(notes).toContain('Training had no “z” of “code”. Such levels are encoded as the overall mean.');
});

test('codes that are noise explain nothing, even of the training rows', async () => {
  const { train, test: held } = await openTable(DATA).result([encode({ smoothing: 0 })], tested('noise ~ code'));
  expect(train.r2).toBeLessThan(0.01);
  expect(held.r2).toBeGreaterThan(-0.02);
});

test.each([
  ['a number', [], 'y ~ code'],
  ['a logarithm', [], 'log(y) ~ code'],
  ['a target made later', [{ kind: 'derive', column: 'z', expression: '-y' }], 'z ~ code'],
  ['a column renamed later', [{ kind: 'rename', column: 'code', to: 'shop_id' }], 'y ~ . - grade - noise'],
])('codes that matter predict %s', async (_, later, formula) => {
  const { test: held, fit } = await openTable(DATA).result([encode(), ...later], tested(formula));
  expect([held.rows, Object.keys(fit.coefficients).length]).toEqual([ROWS, 2]);
  expect(held.r2).toBeGreaterThan(0.6);
});

test('three classes get a column each, which the formula’s name stands for, also in Predict', async () => {
  const analysis = tested('grade ~ code', 'cart');
  const { test: held } = await openTable(DATA).result([encode()], analysis);
  expect(held.accuracy).toBeGreaterThan(0.95);
  const { cells } = await predict(DATA, { code: ['c3', 'c4', 'c5'] }, analysis, { steps: [encode()] });
  expect(cells.prediction).toEqual(['a', 'b', 'c']);
});

test('a fold’s own targets change none of its predictions', async () => {
  const split = place.map((_, row) => 1 + (row % 3));
  const analysis = { ...tested('y ~ code', 'cart'), validation: { kind: 'column', column: 'split' } };
  const firstFold = async (y) =>
    (await openTable({ ...DATA, split, y }).result([encode()], analysis)).predictions.filter((_, row) => row % 3 === 0);
  expect(await firstFold(DATA.y.map((y, row) => (row % 3 ? y : 99 * noise[row])))).toEqual(await firstFold(DATA.y));
});

test('copies of a row are still held out together', async () => {
  const twice = Object.fromEntries(Object.entries(DATA).map(([name, cells]) => [name, [...cells, ...cells]]));
  const { notes } = await openTable(twice).result([encode()], tested('y ~ code + noise'));
  expect(notes.join()).toContain('copies of a row are held out together');
});

test('outside a model the column stays as it is, and its finding is answered', async () => {
  const table = openTable(DATA);
  const findings = async (steps) => (await table.result(steps, { id: 'it', kind: 'profile' })).findings;
  const { steps } = (await findings([]))[0].actions.find(({ label }) => label === 'Encode by the target');
  expect(await table.table(steps)).toEqual(await table.table([]));
  expect(await findings(steps)).toEqual([]);
});
