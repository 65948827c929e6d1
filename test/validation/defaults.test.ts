import { expect, test } from 'vitest';
import { titled } from '../support/blocks';
import { times } from '../support/lists';
import { analyse } from '../support/tables';
import { model, open } from './support';

const noise = (row) => ((row * 37) % 101) / 101 - 0.5;

test.each([5, 13])('the baseline ranks no better and no worse than chance in %i folds of 13 rows', async (k) => {
  const data = { x: times(13, noise), y: times(13, (row) => (row % 3 ? 'no' : 'yes')) };
  const validation = { kind: 'folds', k };
  const { test: scores } = await analyse(data, model('y ~ x', 'baseline', validation));
  expect(scores).toMatchObject({ auc: 0.5, ks: 0, averagePrecision: expect.closeTo(5 / 13, 12) });
  const learners = { bayes: { kind: 'naive-bayes' } };
  const { baseline } = await analyse(data, { kind: 'compare', formula: 'y ~ x', learners, validation });
  expect(baseline).toMatchObject({ test: { auc: 0.5 }, interval: { low: 0.5, high: 0.5 } });
});

test('a vote loses no row to gaps, and fills them only for the voters that need it', async () => {
  const x = times(60, (row) => (row % 4 ? row : null));
  const y = x.map((value, row) => (value ?? 200) + noise(row));
  const predicted = (data, learner) => analyse(data, model('y ~ x', learner, undefined, { predictions: true }));
  const vote = await predicted(
    { x, y },
    { kind: 'vote', learners: { line: { kind: 'linear' }, trees: { kind: 'forest' } } },
  );
  const line = await predicted({ x: x.map((value) => value ?? 30), y }, 'linear');
  const trees = await predicted({ x, y }, 'forest');
  expect(vote.predictions).toEqual(
    times(60, (row) => expect.closeTo((line.predictions[row] + trees.predictions[row]) / 2, 9)),
  );
  expect(vote.notes[0]).toMatch(/^For “line”, gaps in “x” were filled/);
});

test.each([
  ['removed outliers', 'log(y) ~ x', 0.05, true, ['Outliers']],
  ['removed outliers, with no logarithm', 'y ~ x', 0.05, true, ['Outliers']],
  ['a logarithm', 'log(y) ~ x', 2, false, ['Bias']],
  ['both', 'log(y) ~ x', 2, true, ['Outliers', 'Bias']],
])('a low total is put down to %s', async (_, formula, scatter, trims, tags) => {
  const y = times(400, (row) => 100 * Math.exp(scatter * noise(row)) * (trims && row % 9 === 0 ? 20 : 1));
  const steps = trims ? [{ kind: 'outliers', columns: ['y'] }] : [];
  const { blocks } = await open({ x: times(400, (row) => row % 7), y }, steps).show(
    model(formula, 'linear', { kind: 'folds' }),
  );
  const { findings } = titled({ blocks }, 'The total runs low');
  expect(findings.map(({ tag }) => tag)).toEqual(tags);
});

const lassoTrials = async (formula, y, tune = {}) => {
  const data = { x: times(40, (row) => row % 7), y: times(40, y) };
  const { fit } = await analyse(data, model(formula, { kind: 'lasso', tune }));
  return fit.tuning.trials.filter(({ options }) => options.lambda !== null);
};
const penaltiesOf = (trials) => trials.map(({ options }) => options.lambda);
const price = (row) => 2 + (row % 7) + noise(row);

test.each([1e-9, 1e5, 1e12])('the lasso’s usual penalties follow a target in units of %d', async (unit) => {
  const [plain, scaled] = [await lassoTrials('y ~ x', price), await lassoTrials('y ~ x', (row) => unit * price(row))];
  expect(penaltiesOf(plain)).toEqual([0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3]);
  expect(scaled.map(({ score }) => score / unit)).toEqual(plain.map(({ score }) => expect.closeTo(score, 6)));
});

test('the lasso’s usual penalties are on the fitted scale, and listed ones stay as they are', async () => {
  const large = (row) => 1e6 * price(row);
  expect(penaltiesOf(await lassoTrials('log(y) ~ x', large)).at(-1)).toBe(0.3);
  expect(penaltiesOf(await lassoTrials('factor(y) ~ x', (row) => 1e6 * (row % 2))).at(-1)).toBe(0.3);
  expect(penaltiesOf(await lassoTrials('y ~ x', large, { grid: { lambda: [1, 10] } }))).toEqual([1, 10]);
});
