import { describe, expect, test } from 'vitest';
import { analysisOptions } from '../../src/analyses/registry';
import { kindOf } from '../../src/core/kinds';
import { learnerOptions, LEARNERS } from '../../src/learners/registry';
import { randomStream } from '../../src/numeric/random';
import { presentSnapshot } from '../../src/present/live';
import { gridPoints } from '../../src/validation/grid';
import { near } from '../support/near';
import { answers, BY_DAY, changed, model, open, run, table } from './support';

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

describe.each([
  ['forest', 'sales', {}],
  ['bagging', 'grade', { voting: 'accuracy' }],
  ['adaboost', 'sales', {}],
  ['adaboost', 'bad', {}],
  ['boosting', 'grade', { rowShare: 0.7 }],
  ['boosting', 'sales', { earlyStopping: true, patience: 3 }],
])('%s of %s', (kind, target, options) => {
  test('sharing trees between trials changes no score', async () => {
    const metric = target === 'sales' ? 'rmse' : 'logLoss';
    const scores = async (trees) =>
      scoresOf(
        await run(model(`${target} ~ a + b`, { kind, ...options, tune: { grid: { trees }, folds: 2, metric } })),
      );
    const alone = await Promise.all([3, 12, 7].map((trees) => scores([trees])));
    expect(await scores([3, 12, 7])).toEqual(alone.flat());
    expect(new Set(alone.flat()).size).toBeGreaterThan(1);
  });
});

test('trials that share a fit cost no more than the largest', async () => {
  const cost = (trees) => open().estimate(model('sales ~ a', { kind: 'forest', tune: { grid: { trees } } }));
  expect(await cost([100, 600, 1200])).toBe(await cost([1200]));
});

test.each(LEARNERS.filter(({ space }) => space).map((learner) => [kindOf(learner), learner]))(
  'every usual value of %s is one that it takes',
  (kind, { space }) => {
    for (const inputs of [0, 1, 30]) {
      const options = learnerOptions.parse({ kind, tune: { trials: 1000 } });
      const total = Object.values(space({ inputs })).reduce((product, { length }) => product * length, 1);
      expect(gridPoints(options, options.tune, { inputs })).toHaveLength(total);
    }
  },
);

describe('successive halving', () => {
  const random = randomStream(5);
  const x = Array.from({ length: 3000 }, () => random.uniform());
  const data = { x, y: x.map((value) => Math.sin(6 * value) + random.uniform()) };
  const ks = Array.from({ length: 27 }, (_, i) => 1 + 3 * i);
  const asked = (tune) => model('y ~ x', { kind: 'knn', tune: { grid: { k: ks }, folds: 2, halving: true, ...tune } });
  const session = open(data);
  const search = async (tune) => (await session.run(asked(tune))).fit.tuning;
  const kOf = ({ options }) => options.k;

  test('keeps the best third of each round, and scores the last as a full search does', async () => {
    const { trials, best } = await search();
    const rounds = [1 / 9, 1 / 3, undefined].map((share) => trials.filter((trial) => trial.share === share));
    expect(rounds.map(({ length }) => length)).toEqual([27, 9, 3]);
    const leaders = (round, count) =>
      new Set(
        round
          .toSorted((a, b) => a.score - b.score)
          .slice(0, count)
          .map(kOf),
      );
    expect([new Set(rounds[1].map(kOf)), new Set(rounds[2].map(kOf)), new Set([best.k])]).toEqual([
      leaders(rounds[0], 9),
      leaders(rounds[1], 3),
      leaders(rounds[2], 1),
    ]);
    expect((await search({ grid: { k: rounds[2].map(kOf) }, halving: false })).trials).toEqual(rounds[2]);
  });

  test('a search stopped at any snapshot gives that snapshot’s result, also from scratch', async () => {
    const snapshots = [];
    await open(data).run(asked(), (take) => snapshots.push(take()));
    // Trials finish in any order, but each round ends with a snapshot.
    for (const { kind, ...seen } of [snapshots[0], snapshots.find(({ trials }) => trials.length > ks.length)]) {
      expect(seen.trials.length).toBeLessThan(seen.planned);
      const [{ actions }] = presentSnapshot({ kind, ...seen }, analysisOptions.parse({ id: 'it', ...asked() })).blocks;
      expect((await run({ ...asked(), ...actions[0].options }, data)).fit.tuning).toEqual(seen);
    }
  });

  test('the trials before a stop are not run again', async () => {
    await search();
    const stopped = asked({ stopAfter: 30 });
    expect(await session.estimate(stopped)).toBeLessThan((await open(data).estimate(stopped)) / 2);
  });
});
