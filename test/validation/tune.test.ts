import { expect, test } from 'vitest';
import { answers, BY_DAY, changed, model, near, run, table } from './support';

const SCALE = [{ kind: 'scale', columns: ['a', 'b'], with: 'minmax' }];
const tuned = (tune, validation, formula = 'sales ~ a + b') =>
  model(
    formula,
    { kind: 'knn', standardize: false, tune: { grid: { k: [1, 3, 9, 20] }, metric: 'mae', ...tune } },
    validation,
  );
const scoresOf = ({ fit }) => fit.tuning.trials.map(({ score }) => score);
const MARKED = { kind: 'column', column: 'fold' };
const marks = (fold) => (fold === 1 ? 'test' : 'train');

test('inner folds learn the steps again, as a grid search over a pipeline does', async () => {
  const result = await run(tuned({ folds: 90 }, MARKED), changed({ fold: marks }), SCALE);
  expect(scoresOf(result)).toEqual(near(answers.tuning.trials));
  expect(result.test.mae).toBeCloseTo(answers.tuning.mae, 9);
});

test('under a split by date, each inner fold tests later rows on earlier ones', async () => {
  expect(scoresOf(await run(tuned({ folds: 2 }, BY_DAY), table, SCALE))).toEqual(near(answers.tunedByDate));
});

test('inner folds keep groups together', async () => {
  const result = await run(tuned({}, { kind: 'folds', k: 2, group: 'shop' }), table, SCALE);
  expect(scoresOf(result)).toEqual(near(answers.tunedByShop));
});

test.each([
  [MARKED, (row) => row % 4 === 0],
  [BY_DAY, (row) => row >= 72],
])('changing the test rows changes nothing that was fitted: %o', async (validation, isTest) => {
  const spoil = (value, row) => (isTest(row) ? 50 * value + 7 : value);
  const asked = { ...tuned({}, validation, 'log(sales) ~ a + b'), smearing: true };
  const plain = await run(asked, changed({ fold: marks }), SCALE);
  const spoiled = await run(asked, changed({ fold: marks, a: spoil, b: spoil, sales: spoil }), SCALE);
  expect([spoiled.fit, spoiled.train]).toEqual([plain.fit, plain.train]);
  expect(spoiled.test.mae).toBeGreaterThan(plain.test.mae);
});

test('random trials are distinct points of the grid, however large it is', async () => {
  const upTo = (length) => Array.from({ length }, (_, i) => i + 1);
  const grid = { trees: upTo(3), maxDepth: [...upTo(30), null], minLeaf: upTo(30) };
  const forest = (tune) => run(model('bad ~ a + b', { kind: 'forest', tune: { grid, folds: 2, ...tune } }));
  const result = await forest({ trials: 8 });
  const { trials, best, score, metric } = result.fit.tuning;
  expect(new Set(trials.map(({ options }) => JSON.stringify(options))).size).toBe(8);
  expect([metric, score, result.fit.trees]).toEqual(['auc', Math.max(...scoresOf(result)), best.trees]);
  await expect(forest({})).rejects.toThrow('2,790 combinations');
});

test.each([
  [{ grid: { k: [3, 0] } }, 'cannot try {"k":0}: k must be at least 1'],
  [{ grid: { depth: [1] } }, 'no option “depth” to tune'],
  [{ grid: { kind: ['linear'] } }, 'no option “kind” to tune'],
  [{ grid: {} }, 'grid to tune is empty'],
  [{ metric: 'auc' }, 'AUC cannot score “sales”'],
])('%o is refused', async (tune, words) => {
  await expect(run(tuned(tune))).rejects.toThrow(words);
});
