import { expect, test } from 'vitest';
import { toDigits } from '../../src/core/words';
import { histogram } from '../../src/numeric/histogram';
import { normalQq } from '../../src/numeric/qq';
import { analyse, makeTable } from '../support/tables';
import { outcomeOf } from './cases';

// The right answers to cases that the properties found.

const MOST = Number.MAX_VALUE;
const shown = (columns, options) => outcomeOf({ table: makeTable(columns), options });
const model = (kind, more?) => ({ kind: 'model', formula: 'y ~ .', learner: { kind }, ...more });

test('a column named like another coefficient keeps its own', async () => {
  const [a, b, g] = [[1, 5, 2, 8, 3, 9], [2, 1, 7, 4, 4, 6], Array.from('pqpqqp')];
  const y = a.map((_, row) => 1 + 2 * a[row] + 3 * b[row] + (g[row] === 'q' ? 4 : 0));
  const { fit } = await analyse({ '(Intercept)': a, g, 'g[q]': b, y }, model('linear'));
  const estimates = Object.entries(fit.coefficients).map(([name, { estimate }]) => [name, toDigits(estimate, 9)]);
  expect(Object.fromEntries(estimates)).toEqual({ '(Intercept)': 1, '(Intercept) (2)': 2, 'g[q]': 4, 'g[q] (2)': 3 });
});

test('a score that has no value stays out of the summary', async () => {
  const { summary } = await shown({ x: [1, 2, 3], y: [5, 5, 5] }, model('baseline'));
  expect(summary.join()).toContain('it scores RMSE 0;');
});

test('a target too large to square is refused', async () => {
  await expect(shown({ x: [1, 2, 3], y: [MOST, MOST, 1] }, model('cart'))).rejects.toThrow('“y” has values too large');
});

test('the spread of a score is null where it overflows', async () => {
  const y = [1, 9, 3, 20, 5, 2].map((value) => value * 1e100);
  const { result } = await shown({ y }, model('baseline', { validation: { kind: 'folds', k: 3 } }));
  expect(result.spread.metrics).toMatchObject({ mse: null, rmse: { sd: expect.any(Number) } });
});

test('differences that overflow are refused', async () => {
  const paired = { kind: 'mean-test', column: 'a', pairedWith: 'b' };
  await expect(shown({ a: [MOST, 1], b: [-MOST, 2] }, paired)).rejects.toThrow('too far apart to subtract');
});

test('the largest number is neither rounded nor binned into infinity', () => {
  expect([toDigits(-MOST, 15), toDigits(0.1 + 0.2, 15)]).toEqual([-MOST, 0.3]);
  expect(histogram(Float64Array.of(-MOST)).edges[0]).toBe(-MOST);
});

test('groups whose spread is too small to square get no test of their means', async () => {
  const y = [1, 2, 4, 3, 9, 5, 7, 8, 6].map((value) => value * 1e-160);
  const { result } = await shown({ y, g: Array.from('aaabbbccc') }, { kind: 'groups', column: 'y', by: 'g' });
  expect(result.welchAnova).toBeNull();
});

test('an input too small to square is refused, not called constant', async () => {
  const x = [1, 2, 4, 3, 9].map((value) => value * 1e-161);
  await expect(shown({ x, y: [1, 2, 4, 3, 8] }, model('linear'))).rejects.toThrow('“x” has values too small');
});

test('the band of a QQ plot stops at the largest numbers', () => {
  const { band } = normalQq(Float64Array.of(-MOST, -MOST, 0, 1, 1, MOST), (rank) => rank);
  expect([band.low[0], band.high.at(-1)]).toEqual([-MOST, MOST]);
});
