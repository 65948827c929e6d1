import { describe, expect, test } from 'vitest';
import { analysisOptions } from '../../src/analyses/registry';
import { randomStream } from '../../src/numeric/random';
import { presentSnapshot } from '../../src/present/live';
import { near } from '../support/near';
import { BY_DAY, BY_FOLD, changed, model, open, run, table } from './support';

const contest = (formula, learners, validation, more) => ({ kind: 'compare', formula, learners, validation, ...more });
const PAIR = { line: { kind: 'linear' }, near: { kind: 'knn' } };
const MARKED = { kind: 'column', column: 'split' };
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const variance = (values) => {
  const centre = mean(values);
  return values.reduce((sum, value) => sum + (value - centre) ** 2, 0) / (values.length - 1);
};
const errorOfMean = (values) => Math.sqrt(variance(values) / values.length);
/** An interval's half-width over the one that a standard error gives. */
const widthOver = ({ low, high }, error) => (high - low) / 2 / (1.96 * error);

function simulated(rows) {
  const random = randomStream(3);
  const column = (cell) => Array.from({ length: rows }, (_, row) => cell(row));
  const x = column(() => random.uniform());
  const y = column((row) => x[row] + random.uniform());
  return {
    x,
    y,
    high: y.map((value) => (value > 1 ? 'yes' : 'no')),
    split: column((row) => (row < 300 ? 'train' : 'test')),
  };
}

test('over folds, the interval and the lead are Nadeau and Bengio’s', async () => {
  const missesByFold = async (learner) => {
    const { predictions } = await run(model('sales ~ a + b', learner, BY_FOLD, { predictions: true }));
    const misses = predictions.map((value, row) => Math.abs(value - table.sales[row]));
    return [1, 2, 3, 4].map((fold) => mean(misses.filter((_, row) => table.fold[row] === fold)));
  };
  const { ranking, learners, lead } = await run(contest('sales ~ a + b', PAIR, BY_FOLD, { metric: 'mae' }));
  const [first, second] = await Promise.all(ranking.map((name) => missesByFold(PAIR[name])));
  // R's qt(0.975, 3), and the closed form of Student's distribution with 3 degrees of freedom.
  const QUANTILE = 3.18244630528371;
  const twoSided = (t) => 1 - (2 / Math.PI) * (Math.atan(t / Math.sqrt(3)) + (t * Math.sqrt(3)) / (3 + t * t));
  const errorOf = (values) => Math.sqrt((1 / 4 + 1 / 3) * variance(values));
  const gains = second.map((miss, fold) => miss - first[fold]);
  const [gain, error] = [mean(gains), errorOf(gains)];
  expect(lead).toEqual(
    near({
      over: ranking[1],
      method: 'corrected-t',
      difference: gain,
      low: gain - QUANTILE * error,
      high: gain + QUANTILE * error,
      pValue: twoSided(gain / error),
    }),
  );
  const { test: scores, interval } = learners[ranking[0]];
  expect(interval.high).toBeCloseTo(scores.mae + QUANTILE * errorOf(first), 7);
});

describe('on a holdout', () => {
  test.each([2300, 30_300])('the bootstrap of a mean agrees with its standard error, on %i rows', async (rows) => {
    const data = simulated(rows);
    const session = open(data);
    const { ranking, learners, lead } = await session.run(contest('y ~ x', PAIR, MARKED, { metric: 'mae' }));
    const missesOf = async (name) => {
      const { predictions } = await session.run(model('y ~ x', PAIR[name], MARKED, { predictions: true }));
      return predictions.map((value, row) => Math.abs(value - data.y[row])).slice(300);
    };
    const [first, second] = await Promise.all(ranking.map(missesOf));
    expect(widthOver(learners[ranking[0]].interval, errorOfMean(first))).toBeCloseTo(1, 0.7);
    expect(widthOver(lead, errorOfMean(second.map((miss, row) => miss - first[row])))).toBeCloseTo(1, 0.7);
    expect([lead.method, lead.low > 0, lead.pValue < 0.05]).toEqual(['bootstrap', true, true]);
  });

  const data = simulated(1300);
  const CLASSIFIERS = { odds: { kind: 'logistic' }, near: { kind: 'knn' } };

  test('the bootstrap of AUC agrees with DeLong’s standard error, ties included', async () => {
    const { probabilities } = await run(model('high ~ x', 'knn', MARKED, { predictions: true }), data);
    const [hits, others] = ['yes', 'no'].map((level) =>
      probabilities.yes.filter((_, row) => row >= 300 && data.high[row] === level),
    );
    const placements = (these, those) =>
      these.map((one) => mean(those.map((other) => (Math.sign(one - other) + 1) / 2)));
    const error = Math.hypot(errorOfMean(placements(hits, others)), errorOfMean(placements(others, hits)));
    const { learners } = await run(contest('high ~ x', CLASSIFIERS, MARKED), data);
    expect(widthOver(learners.near.interval, error)).toBeCloseTo(1, 0.7);
  });

  test.each(['accuracy', 'logLoss', 'ks', 'averagePrecision', 'probabilityRae', 'profit'])(
    'the interval of %s holds the score',
    async (metric) => {
      const { learners } = await run(
        contest('high ~ x', CLASSIFIERS, MARKED, { metric, profit: {}, cutoff: 0.3 }),
        data,
      );
      const { test: scores, interval } = learners.odds;
      expect([interval.low < scores[metric], scores[metric] < interval.high]).toEqual([true, true]);
      expect((interval.high - interval.low) / scores[metric]).toBeLessThan(0.5);
    },
  );

  test('rows that are held out together are resampled together', async () => {
    const { x, y } = simulated(100);
    const copied = (cells) => cells.flatMap((cell) => Array.from({ length: 16 }, () => cell));
    const width = async (group) => {
      const asked = contest('y ~ x', { line: PAIR.line }, { kind: 'holdout', testShare: 0.5, group, rowByRow: true });
      const { low, high } = (await run(asked, { x: copied(x), y: copied(y), shop: copied([...x.keys()]) })).learners
        .line.interval;
      return high - low;
    };
    expect((await width('shop')) / (await width())).toBeGreaterThan(3);
  });

  test('the sentence tells a sure lead from a tie', async () => {
    const said = async (learners) => (await open(data).show(contest('y ~ x', learners, MARKED))).summary[1];
    expect(await said({ line: PAIR.line })).toMatch(/over the baseline is more than noise/);
    expect(await said({ line: PAIR.line, shrunk: { kind: 'ridge', lambda: 0.002 } })).toMatch(/could be noise/);
    expect(await said({ line: PAIR.line, twin: PAIR.line })).toBe('It is level with twin.');
  });
});

test('the ranking fills in as each model finishes', async () => {
  const asked = contest(
    'sales ~ a + b',
    { slow: { kind: 'forest' }, quick: PAIR.line, wrong: { kind: 'c45' } },
    BY_DAY,
  );
  const states = new Set();
  const options = analysisOptions.parse({ id: 'it', ...asked });
  await open().run(asked, (take) => {
    states.add(
      presentSnapshot(take(), options)
        .blocks[0].rows.map(({ cells }) => cells.slice(0, 2).join(' '))
        .join('; '),
    );
  });
  expect([...states]).toContainEqual(expect.stringMatching(/^1\. quick Done; slow Waiting/));
  expect([...states].at(-1)).toMatch(/^1\. \w+ Done; 2\. \w+ Done; wrong Cannot run$/);
});

test('each other split is the contest on that holdout', async () => {
  const { splits } = await run(contest('sales ~ a + b', PAIR, { kind: 'folds', seed: 4 }, { splits: [0.4, 0.25] }));
  for (const [at, testShare] of [0.25, 0.4].entries()) {
    const { learners } = await run(contest('sales ~ a + b', PAIR, { kind: 'holdout', testShare, seed: 4 }));
    expect(splits[at]).toMatchObject({ testShare, learners: { near: { test: learners.near.test } } });
  }
  await expect(run(contest('sales ~ a', PAIR, BY_DAY, { splits: [0.3] }))).rejects.toThrow(
    'later than those they test',
  );
});

test('a learning curve fits on more and more rows, and never on test rows', async () => {
  const learners = { near: { kind: 'knn', k: 1, tune: { grid: { k: [1, 2] }, folds: 2 } } };
  const curveOf = async (data) =>
    (await run(contest('sales ~ a + b', learners, BY_DAY, { learningCurve: true }), data)).learningCurve.map(
      (step) => step.learners.near,
    );
  const curve = await curveOf(table);
  const rows = curve.map(({ train }) => train.rows);
  expect(rows).toEqual([...new Set(rows)].sort((a, b) => a - b));
  expect(curve.map(({ test: scores }) => scores.rows)).toEqual([48, 48, 48, 48]);
  const spoiled = await curveOf(changed({ sales: (value, row) => (row < 72 ? value : 9 * value) }));
  expect(spoiled.map(({ train }) => train)).toEqual(curve.map(({ train }) => train));
});

test('a model may bring its own formula, but not another target', async () => {
  const learners = { logs: { kind: 'linear', formula: 'log(sales) ~ b' }, other: { kind: 'linear', formula: 'b ~ a' } };
  const { logs, other } = (await run(contest('sales ~ a', learners, BY_DAY))).learners;
  expect(logs.test).toEqual((await run(model('log(sales) ~ b', 'linear', BY_DAY))).test);
  expect(other.error).toContain('predicts “b”, not “sales”');
});
