import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { planFolds } from '../../src/validation/folds';
import { validationOptions } from '../../src/validation/options';
import { ALL_ROWS } from '../../src/validation/plan';
import { poseQuestion } from '../../src/validation/question';
import { draws } from '../support/draws';
import { times } from '../support/lists';
import { analyse, makeTable, workspaceOf } from '../support/tables';
import { model } from './support';

const FOLDS = { kind: 'folds' };
const coin = (seed, count) => draws(seed, count, (random) => (random.uniform() < 0.5 ? 'no' : 'yes'));
const picked = (columns, rows) =>
  Object.fromEntries(Object.entries(columns).map(([name, cells]) => [name, rows.map((row) => cells[row])]));
const noise = (count, seed = 1) => ({ a: draws(seed, count), b: draws(seed + 1, count), y: coin(seed + 2, count) });
const repeated = (count, each) => times(count * each, (row) => row % count);

async function planOf(columns, formula, given = FOLDS) {
  const work = workspaceOf('').startJob();
  const [table, validation] = [makeTable(columns), validationOptions.parse(given)];
  const question = await poseQuestion(formula, [], validation, { prepared: async () => table, work }, {});
  return { plan: await planFolds(question, validation, [], work), work };
}

/** The keys that have rows on both sides of some fold. */
const parted = (folds, keys) =>
  folds.flatMap((fold) => {
    const trained = new Set(keys.filter((_, row) => fold.isTraining(row + 1)));
    return keys.filter((key, row) => fold.isTest(row + 1) && trained.has(key));
  });

describe('copies', () => {
  test('never fall on both sides, in inner folds too, and every row is still tested', () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.nat(59), { minLength: 2, maxLength: 60 }), fc.nat(99), async (extra, seed) => {
        const rows = [...repeated(60, 1), ...extra];
        const data = picked(noise(60, seed), rows);
        const { plan, work } = await planOf(data, 'y ~ .', { ...FOLDS, seed });
        const held = await planOf(data, 'y ~ .', { kind: 'holdout', seed });
        const none = await planOf(data, 'y ~ .', { kind: 'none' });
        const inner = await none.plan.within(ALL_ROWS, 3, seed, work);
        expect(parted([...plan.tested, ...held.plan.tested, ...inner], rows)).toEqual([]);
        expect(rows.map((_, row) => plan.tested.filter((fold) => fold.isTest(row + 1)).length)).toEqual(
          rows.map(() => 1),
        );
      }),
      { seed: 1, numRuns: 20 },
    ));

  const rows = repeated(200, 2);
  const copied = picked(noise(200), rows);
  test.each([
    [
      'with numbers of their own',
      { ...copied, n: times(400, (row) => row), id: times(400, (row) => `r${row}`) },
      'y ~ .',
    ],
    ['that differ in a column outside the model', { ...copied, loaded: draws(9, 400) }, 'y ~ a + b'],
    ['under a model of one coarse input', { ...copied, c: rows.map((row) => row % 7) }, 'y ~ c'],
  ])('are found %s', async (_, data, formula) => {
    const { plan } = await planOf(data, formula);
    expect(parted(plan.tested, rows)).toEqual([]);
    expect(plan.notes).toEqual([expect.stringMatching(/^200 rows are copies/)]);
  });

  test('give a forest no skill on noise, unless the rows are split one by one', async () => {
    const auc = async (more) => (await analyse(copied, model('y ~ .', 'forest', { ...FOLDS, ...more }))).test.auc;
    expect(await auc()).toBeLessThan(0.62);
    expect(await auc({ rowByRow: true })).toBeGreaterThan(0.85);
  });

  test('are left out together by leave-one-out', async () =>
    expect((await planOf(copied, 'y ~ .', { kind: 'folds', k: 400 })).plan.tested).toHaveLength(200));

  const stores = draws(4, 2000, (random) => random.below(100));
  const few = (seed) => draws(seed, 500, (random) => 'ab'[random.below(2)]);
  const zeroed = (seed) => draws(seed, 500).map((value, row) => (row % 2 ? 0 : value));
  test.each([
    ['few patterns', { a: few(1), b: few(2), y: few(1) }],
    [
      'columns that follow one another',
      { ...picked({ a: draws(1, 100), b: draws(2, 100), c: draws(3, 100) }, stores), y: coin(5, 2000) },
    ],
    ['a usual case', { ...Object.fromEntries(times(20, (j) => [`x${j}`, zeroed(j)])), y: zeroed(30) }],
  ])('are not the rows alike through %s', async (_, data) =>
    expect((await planOf(data, 'y ~ .')).plan.grouping).toBeUndefined(),
  );
});

describe('a repeating identifier', () => {
  const people = repeated(120, 5);
  const data = { ...picked(noise(120), people), b: draws(7, 600), customer_id: people.map((person) => 1000 + person) };

  test.each([
    ['that the dot skips', 'y ~ .', []],
    ['that the formula takes out', 'y ~ . - customer_id', []],
    ['that a step dropped', 'y ~ .', [{ kind: 'drop', columns: ['customer_id'] }]],
  ])('%s gives a forest no skill on a coin flip', async (_, formula, steps) => {
    const result = await analyse(data, model(formula, 'forest', FOLDS), { steps });
    expect(result.test.auc).toBeLessThan(0.62);
    expect(result.notes).toContainEqual(expect.stringMatching(/“customer_id” are held out together, in 120 groups/));
  });

  test('is parted where it is an input, or where another group is chosen', async () => {
    expect((await planOf(data, 'y ~ b + customer_id')).plan.grouping).toBeUndefined();
    const shop = draws(3, 600, (random) => random.below(6));
    const { plan } = await planOf({ ...data, shop }, 'y ~ .', { ...FOLDS, group: 'shop' });
    expect([parted(plan.tested, shop).length, plan.notes]).toEqual([0, []]);
  });

  test('is found by its codes under any name', async () => {
    const { customer_id: ids, ...rest } = data;
    const { plan } = await planOf({ ...rest, kunde: ids.map((id) => `K-${id}`) }, 'y ~ a + b');
    expect(parted(plan.tested, people)).toEqual([]);
  });

  test('is found by its email addresses, which are no input', async () => {
    const { customer_id: ids, ...rest } = data;
    const { plan } = await planOf({ ...rest, contact: ids.map((id) => `u${id}@example.org`) }, 'y ~ .');
    expect(parted(plan.tested, people)).toEqual([]);
  });

  test('is found in any text that fixes the target, and in no other', async () => {
    const { customer_id: ids, ...rest } = data;
    const town = draws(9, 600, (random) => random.below(150)).map((number) => `Town ${number}`);
    const { plan } = await planOf({ ...rest, town, who: ids.map((id) => `Name ${id}`) }, 'y ~ a + b');
    expect(parted(plan.tested, people)).toEqual([]);
    expect(plan.notes.join()).not.toContain('town');
  });

  test('that tells most of the target wins over one that crosses it', async () => {
    const { plan } = await planOf({ product_id: draws(8, 600, (random) => random.below(150)), ...data }, 'y ~ .');
    expect(parted(plan.tested, people)).toEqual([]);
    expect(plan.notes[1]).toMatch(/“product_id” also repeat/);
  });
});
