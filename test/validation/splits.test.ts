import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stratifiedGroupFolds, stratifiedGroupHoldout } from '../../src/metrics/group-splits';
import { stratifiedFolds, stratifiedHoldout } from '../../src/metrics/splits';
import { randomStream } from '../../src/numeric/random';
import { near } from '../support/near';
import { answers, BY_DAY, changed, model, run, table } from './support';

const count = (items, passes) => [...items].filter(passes).length;
const holds = (property: fc.IProperty<unknown>) => fc.assert(property, { seed: 2 });

describe('dealing', () => {
  const strata = fc.array(fc.nat(2), { minLength: 6, maxLength: 80 }).map((codes) => Int32Array.from(codes));

  test('folds and holdouts keep every class’s share to within a row', () => {
    holds(
      fc.property(strata, fc.integer({ min: 2, max: 5 }), fc.nat(), (codes, k, seed) => {
        const rows = { strata: codes, strataCount: 3 };
        const folds = stratifiedFolds(rows, k, randomStream(seed));
        const held = stratifiedHoldout(rows, k, randomStream(seed));
        expect(count(held, (fold) => fold === 0)).toBe(k);
        for (const stratum of [0, 1, 2]) {
          const size = count(codes, (code) => code === stratum);
          const inFold = (marks, fold) => count(codes, (code, row) => code === stratum && marks[row] === fold);
          for (let fold = 0; fold < k; fold++) expect(Math.abs(inFold(folds, fold) - size / k)).toBeLessThan(1);
          expect(Math.abs(inFold(held, 0) - (size * k) / codes.length)).toBeLessThanOrEqual(1);
        }
      }),
    );
  });

  test('groups of any sizes leave no fold and no side empty', () => {
    holds(
      fc.property(strata, fc.nat(), fc.double({ min: 0.01, max: 0.99, noNaN: true }), (codes, seed, share) => {
        const groups = codes.map((_, row) => Math.min(row, 4));
        const grouped = { strata: codes, strataCount: 3, groups, groupCount: 7 };
        expect(new Set(stratifiedGroupFolds(grouped, 4, randomStream(seed)).subarray(0, 5))).toEqual(
          new Set([0, 1, 2, 3]),
        );
        expect(new Set(stratifiedGroupHoldout(grouped, share, randomStream(seed)).subarray(0, 5)).size).toBe(2);
      }),
    );
  });

  test('groups of a rare class are spread over the folds', () => {
    const groups = Int32Array.from({ length: 1000 }, (_, row) => row % 100);
    const grouped = { groups, groupCount: 100, strata: groups.map((group) => Number(group < 10)), strataCount: 2 };
    const rare = stratifiedGroupFolds(grouped, 5, randomStream(1)).slice(0, 10).sort();
    expect([...rare]).toEqual([0, 0, 1, 1, 2, 2, 3, 3, 4, 4]);
    const held = stratifiedGroupHoldout(grouped, 0.3, randomStream(1));
    expect([held.subarray(0, 10), held].map((marks) => count(marks, (fold) => fold === 0))).toEqual([3, 30]);
  });
});

test('a model’s holdout is stratified', async () => {
  const data = changed({ bad: (_, row) => (row % 12 ? 'no' : 'yes') });
  for (const seed of [1, 2, 3]) {
    const result = await run(model('bad ~ a', 'baseline', { kind: 'holdout', seed }), data);
    expect(result.test.confusion).toEqual({ no: { no: 33, yes: 0 }, yes: { no: 3, yes: 0 } });
  }
});

describe('groups', () => {
  const drop = [{ kind: 'drop', columns: ['bad', 'grade', 'day', 'fold'] }];

  test('as many folds as groups leaves one out at a time, and the column leaves the dot', async () => {
    const result = await run(model('sales ~ .', 'linear', { kind: 'folds', group: 'shop' }), table, drop);
    expect(result.test).toMatchObject(near(answers.byShop));
  });

  test('a holdout takes whole groups', async () => {
    const { view } = await run(model('sales ~ a', 'linear', { kind: 'holdout', group: 'day' }));
    const days = new Set(view.points.rowNumbers.map((number) => table.day[number - 1]));
    expect([days.size, view.points.total]).toEqual([9, 36]);
  });

  test('too few groups are named', async () => {
    const asked = model('sales ~ a', 'linear', { kind: 'folds', k: 6, group: 'shop' });
    await expect(run(asked)).rejects.toThrow('6 folds cannot be made from 5 groups of “shop”');
  });
});

describe('repeats', () => {
  test('inflate no count, profit or p-value', async () => {
    // Every repeat of leave-one-out makes the same predictions.
    const scores = async (formula, learner, repeats) =>
      (await run(model(formula, learner, { kind: 'folds', k: 120, repeats }, { profit: {} }))).test;
    expect(await scores('bad ~ a', 'naive-bayes', 3)).toEqual(near(await scores('bad ~ a', 'naive-bayes', 1)));
    expect(await scores('sales ~ a', 'linear', 3)).toEqual(near(await scores('sales ~ a', 'linear', 1)));
  });

  test.each([
    [{ kind: 'holdout' }, 36, 4],
    [{ kind: 'folds', k: 3 }, 120, 12],
  ])('split afresh, and report the first: %o', async (validation, rows, folds) => {
    const repeated = (repeats) => run(model('sales ~ a', 'linear', { ...validation, repeats }, { predictions: true }));
    const [once, often] = [await repeated(1), await repeated(4)];
    expect(often).toMatchObject({ fit: once.fit, predictions: once.predictions, test: { rows }, spread: { folds } });
    expect(often.test.rmse).not.toBeCloseTo(once.test.rmse, 4);
  });
});

describe('dates', () => {
  const iso = (day) => new Date(Date.UTC(2024, 0, 1 + day)).toISOString().slice(0, 10);
  const dated = (from) => model('log(sales) ~ a + b', 'linear', { ...BY_DAY, from });

  test('a date column splits as a number does, even once dropped', async () => {
    const result = await run(dated('2024-01-19'), changed({ day: iso }), [{ kind: 'drop', columns: ['day'] }]);
    expect(result.test).toMatchObject(near(answers.medians));
  });

  test('rows without a date take no part', async () => {
    const result = await run(dated(18), changed({ day: (day, row) => (row % 60 ? day : null) }));
    expect(result).toMatchObject({ train: { rows: 70 }, test: { rows: 48 } });
    expect(result.notes).toContain('2 rows with a gap in “day” took no part.');
  });

  test.each([
    ['2024-01-01', 'no rows to train on'],
    ['2025-01-01', 'runs from 2024-01-01 to 2024-01-30'],
    ['soon', 'Write a date as'],
    [18, 'Write a date as'],
  ])('testing from %s is refused', async (from, words) => {
    await expect(run(dated(from), changed({ day: iso }))).rejects.toThrow(words);
  });
});
