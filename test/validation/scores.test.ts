import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { logistic } from '../../src/learners/logistic';
import { rankingCurveOf } from '../../src/metrics/curves';
import { bestCutoff } from '../../src/metrics/profit';
import { areaUnderRoc, decilesOf, rankByScore, kolmogorovSmirnov } from '../../src/metrics/ranking';
import { kolmogorovUpperTail } from '../../src/numeric/distributions';
import { randomStream } from '../../src/numeric/random';
import { sum } from '../support/lists';
import { near } from '../support/near';
import { answers, BY_DAY, BY_FOLD, changed, model, open, run, table } from './support';

describe('numbers', () => {
  const logged = (more) => model('log(sales) ~ a + b', 'linear', BY_DAY, more);

  test('a logarithm comes back as medians, overall and by a column that is no input', async () => {
    const result = await run(logged({ by: 'shop' }), table, [{ kind: 'drop', columns: ['shop'] }]);
    expect(result).toMatchObject(near({ test: answers.medians, errorsBy: answers.shops }));
  });

  test('smearing gives means, whether the formula or the steps take the logarithm', async () => {
    const expected = near({ test: answers.means, fit: { smearingFactor: answers.factor } });
    expect(await run(logged({ smearing: true }))).toMatchObject(expected);
    const steps = [
      { kind: 'derive', column: 'less', expression: 'sales - 1' },
      { kind: 'transform', columns: ['less'], with: 'log1p' },
      { kind: 'scale', columns: ['less'] },
    ];
    const shifted = await run(model('less ~ a + b', 'linear', BY_DAY, { smearing: true }), table, steps);
    expect(shifted.test.rmse).toBeCloseTo(answers.means.rmse, 8);
  });

  test('smearing without a logarithm says that it is idle', async () => {
    const result = await run(model('sales ~ a', 'linear', BY_DAY, { smearing: true }));
    expect(result.fit.smearingFactor).toBeUndefined();
    expect(result.notes.join()).toContain('Smearing changes nothing');
  });

  test('a total of zero has no bias', async () => {
    const { train } = await run(model('y ~ x', 'linear'), { x: [1, 2, 4], y: [0.1, 0.2, -0.3] });
    expect(train.bias).toBeNull();
  });

  test('the spread is over each fold scored alone', async () => {
    const { spread } = await run(model('sales ~ a + b', 'linear', BY_FOLD));
    expect(spread).toMatchObject(near({ folds: 4, metrics: { mae: answers.spread } }));
  });
});

describe('classes', () => {
  const credit = (more, learner = 'logistic', validation = BY_DAY) => model('bad ~ a + b', learner, validation, more);

  test('two and three classes score as in scikit-learn', async () => {
    expect((await run(credit())).test).toMatchObject(near(answers.two, 6));
    expect((await run(model('grade ~ a + b', 'logistic', BY_DAY))).test).toMatchObject(near(answers.three, 6));
  });

  test.each(answers.kolmogorov)('Kolmogorov’s tail at %d', (x, tail) => {
    expect(kolmogorovUpperTail(x) / tail).toBeCloseTo(1, 10);
  });

  test('class weights reach a learner that takes them', async () => {
    const { test: scores } = await run(credit({}, { kind: 'logistic', classWeights: 'balanced' }));
    expect(scores).toMatchObject(near(answers.balanced, 6));
  });

  test('class weights multiply the odds of any other learner', async () => {
    const chances = async (learner) => (await run(credit({ predictions: true }, learner))).probabilities.yes;
    const plain = await chances({ kind: 'knn' });
    expect(await chances({ kind: 'knn', classWeights: { yes: 3 } })).toEqual(
      near(plain.map((p) => (3 * p) / (1 + 2 * p))),
    );
    expect(await chances({ kind: 'baseline', classWeights: 'balanced' })).toEqual(near(plain.map(() => 0.5)));
    await expect(chances({ kind: 'knn', classWeights: { maybe: 2 } })).rejects.toThrow('no class “maybe”');
  });

  test('each confusion cell holds its own rows, by their numbers in the file', async () => {
    const steps = [{ kind: 'filter', where: 'day >= 5' }];
    const { view, predictions } = await run(
      credit({ predictions: true, cutoff: 0.3 }, 'logistic', BY_FOLD),
      table,
      steps,
    );
    const rowsOf = (actual, called) =>
      predictions.flatMap((predicted, i) => (predicted === called && table.bad[i + 20] === actual ? [i + 21] : []));
    const cells = ['no', 'yes'].flatMap((actual) => ['no', 'yes'].map((called) => rowsOf(actual, called)));
    expect(view.cells.map((rows) => [...rows])).toEqual(cells);
  });

  test('a new cut-off or new stakes refit nothing, and the best cut-off earns what it promises', async () => {
    const named = (more) => credit({ positive: 'yes', ...more });
    const session = open();
    await session.run(named());
    const fit = vi.spyOn(logistic, 'fit');
    const profit = { truePositiveGain: 5, falsePositiveCost: 2, falseNegativeCost: 1, trueNegativeGain: 0.5 };
    expect(await session.estimate(named({ profit }))).toBe(0);
    const { test: scores, bestCutoff: best } = await session.run(named({ profit }));
    const { yes, no } = scores.confusion;
    expect(scores.profit).toBe(5 * yes.yes - 2 * no.yes - yes.no + 0.5 * no.no);
    expect((await session.run(named({ profit, cutoff: best.cutoff }))).test.profit).toBe(best.profit);
    expect(fit).not.toHaveBeenCalled();
    fit.mockRestore();
  });

  test('test rows of one class leave undefined what needs both', async () => {
    const { test: scores } = await run(credit(), changed({ bad: (value, row) => (row < 72 ? value : 'no') }));
    expect(scores).toMatchObject({ auc: null, ks: null, ksPValue: null, sensitivity: null, bcr: null });
    expect(scores.specificity).toBe(scores.accuracy);
  });
});

describe('rankings', () => {
  const rows = fc
    .array(fc.record({ score: fc.integer({ min: 0, max: 8 }).map((n) => n / 8), hit: fc.boolean() }), { maxLength: 40 })
    .filter((all) => new Set(all.map(({ hit }) => hit)).size === 2);
  const rank = (all) =>
    rankByScore(
      Float64Array.from(all, ({ score }) => score),
      Int32Array.from(all, ({ hit }) => Number(hit)),
      1,
    );
  const holds = (property: fc.IProperty<unknown>) => fc.assert(property, { seed: 4 });

  test('AUC is the share of pairs in order, and the deciles hold every positive', () => {
    holds(
      fc.property(rows, (all) => {
        const [hits, others] = [true, false].map((side) => all.filter(({ hit }) => hit === side));
        const pairs = hits.flatMap((a) => others.map((b) => (1 + Math.sign(a.score - b.score)) / 2));
        expect(areaUnderRoc(rank(all))).toBeCloseTo(sum(pairs) / pairs.length, 12);
        expect(sum(decilesOf(rank(all)).map(({ response }) => response)) * all.length).toBeCloseTo(10 * hits.length, 9);
      }),
    );
  });

  test('no cut-off earns more than the best', () => {
    const amount = fc.integer({ min: 0, max: 9 });
    holds(
      fc.property(rows, amount, amount, (all, gain, cost) => {
        const earned = (cutoff) => sum(all.map(({ score, hit }) => (score > cutoff ? (hit ? gain : -cost) : 0)));
        const stakes = { truePositiveGain: gain, falsePositiveCost: cost, falseNegativeCost: 0, trueNegativeGain: 0 };
        const { cutoff, profit } = bestCutoff(rank(all), stakes, 1);
        expect(earned(cutoff)).toBe(profit);
        expect(Math.max(...Array.from({ length: 9 }, (_, n) => earned(n / 8)))).toBe(profit);
      }),
    );
  });

  test('a thinned curve keeps its area and its widest gap, and true chances are calibrated', () => {
    const random = randomStream(1);
    const chances = Array.from({ length: 100_000 }, () => random.uniform() ** 3);
    const ranking = rank(chances.map((score) => ({ score, hit: random.uniform() < score })));
    const curve = rankingCurveOf(ranking, 1);
    expect(curve.scores.length).toBeLessThan(1250);
    expect(areaUnderRoc(curve)).toBeCloseTo(areaUnderRoc(ranking), 4);
    expect(kolmogorovSmirnov(curve).distance).toBe(kolmogorovSmirnov(ranking).distance);
    expect(curve.calibration.observed).toHaveLength(10);
    expect(curve.calibration.observed).toEqual(near(curve.calibration.predicted, 1.5));
  });
});
