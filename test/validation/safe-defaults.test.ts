import { describe, expect, test } from 'vitest';
import { roleOf } from '../../src/table/role';
import { draws } from '../support/draws';
import { times } from '../support/lists';
import { analyse, makeColumn } from '../support/tables';
import { openTable } from '../support/workspace';
import { model, open } from './support';

const ROWS = 300;
const [x, z, luck] = [1, 2, 3].map((seed) => draws(seed, ROWS));
const FOLDS = { kind: 'folds' };
const bell = (seed, count) =>
  draws(seed, count, (random) => times(12, () => random.uniform() - 0.5).reduce((a, b) => a + b));

describe('the positive class', () => {
  const of = (rare, common) => ({ x, y: x.map((value, row) => (value + luck[row] < 0.6 ? rare : common)) });
  test.each([
    ['fraud', 'ok', 'fraud'],
    ['spam', 'ham', 'spam'],
    ['No', 'Yes', 'Yes'],
    ['FALSE', 'TRUE', 'TRUE'],
    [0, 1, '1'],
    [2, 1, '2'],
  ])('of a rare %s and a common %s is %s', async (rare, common, positive) => {
    const result = await analyse(of(rare, common), model('y ~ x', 'logistic'));
    expect([result.positive, result.fit.modelledClasses]).toEqual([positive, [positive]]);
  });

  test('of equals is the last', async () =>
    expect((await analyse({ x, y: x.map((_, row) => 'ab'[row % 2]) }, model('y ~ x', 'cart'))).positive).toBe('b'));

  test.each([{ cutoff: 0.3 }, { profit: { truePositiveGain: 5 } }])('stays the last under %o', async (stakes) =>
    expect((await analyse(of('bad', 'good'), model('y ~ x', 'logistic', undefined, stakes))).positive).toBe('good'),
  );

  test('is named in a model and in a comparison', async () => {
    const { show } = open(of('bad', 'good'));
    const contest = { kind: 'compare', formula: 'y ~ x', learners: { tree: { kind: 'cart' } } };
    for (const analysis of [model('y ~ x', 'cart'), contest])
      expect((await show(analysis)).summary.join(' ')).toContain('the one to find, is “bad”');
  });
});

test.each([
  ['y ~ x', 'forest', {}, ['0', '1']],
  ['y ~ x', 'linear', {}, undefined],
  ['I(y) ~ x', 'forest', {}, undefined],
  ['y ~ x', { kind: 'cart', tune: { metric: 'mae', trials: 2 } }, {}, undefined],
  ['y ~ x', 'cart', { by: 'part' }, undefined],
])('a target of 0 and 1 in %s, for %o with %o, has the classes %o', async (formula, learner, more, classes) => {
  const data = { x, part: z.map(Math.round), y: x.map(Math.round) };
  const result = await analyse(data, model(formula, learner, undefined, more));
  expect([result.error, result.classes]).toEqual([undefined, classes]);
});

describe('identifiers', () => {
  const numbers = times(100, (row) => row % 25);
  test.each(['store_id', 'Id', 'customerID', 'CUSTOMERID', 'Invoice No', 'id_client', 'patient'])(
    'include %s',
    (name) => expect(roleOf(makeColumn(name, numbers))).toBe('identifier'),
  );
  test.each(['PAID', 'grid', 'key', 'week_no', 'price_index', 'customers', 'humidity'])('exclude %s', (name) =>
    expect(roleOf(makeColumn(name, numbers))).toBeUndefined(),
  );

  const store_id = z.map((value) => Math.ceil(1 / value ** 2));
  const data = { x, store_id, code: x.map((_, row) => `K${row}`), y: x.map((value, row) => value + luck[row]) };
  test('leave the dot with a note, and enter by name', async () => {
    const result = await analyse(data, model('y ~ .', 'linear'));
    expect(result.fit.terms).toEqual(['x']);
    expect(result.notes).toEqual([expect.stringMatching(/^“store_id” and “code” look like identifiers/)]);
    expect((await analyse(data, model('y ~ . + store_id', 'linear'))).fit.terms).toEqual(['x', 'store_id']);
  });

  test('get no findings about numbers', async () => {
    const { findings } = await analyse({ store_id, size: store_id }, { kind: 'profile' });
    const tags = (name) => findings.filter(({ columns }) => columns.includes(name)).map(({ tag }) => tag);
    expect([tags('store_id'), tags('size')]).toEqual([['Identifier'], ['Outliers']]);
  });
});

describe('added results', () => {
  const data = { x, z, y: luck };
  const parts = (columns) => ({ id: 'parts', kind: 'pca', columns });
  const ATTACH = { kind: 'attach', analysis: 'parts' };
  const fit = (formula, validation) => ({ id: 'm', ...model(formula, 'linear', validation) });

  test('are no default inputs, even once scaled', async () => {
    const steps = [ATTACH, { kind: 'scale', columns: ['PC1'] }];
    const { result } = openTable(data);
    expect((await result(steps, parts(['x', 'z']), fit('y ~ .'))).fit.terms).toEqual(['x', 'z']);
    const means = { id: 'k', kind: 'kmeans', k: 3 };
    const [alone, beside] = [await result([], means), await result(steps, parts(['x', 'z']), means)];
    expect(beside.centers).toEqual(alone.centers);
    expect(beside.notes).toContainEqual(expect.stringMatching(/“PC1” and “PC2” are added results/));
  });

  test('are the inputs where nothing else is left', async () => {
    const steps = [ATTACH, { kind: 'drop', columns: ['x', 'z'] }];
    expect((await openTable(data).result(steps, parts(['x', 'z']), fit('y ~ .'))).fit.terms).toEqual(['PC1', 'PC2']);
  });

  const derive = (column, expression) => ({ kind: 'derive', column, expression });
  test.each([
    ['components', [ATTACH], 'y ~ PC1 + PC2'],
    ['what is made from them', [ATTACH, derive('sum', 'PC1 + PC2')], 'y ~ sum'],
    ['components of its source', [ATTACH, derive('twice', '2 * y')], 'twice ~ PC1'],
    ['a ratio', [derive('ratio', 'y / x'), { kind: 'rename', column: 'y', to: 'price' }], 'price ~ ratio + x'],
  ])('a target cannot be tested on %s', (_, steps, formula) =>
    expect(openTable(data).result(steps, parts(['x', 'y']), fit(formula, FOLDS))).rejects.toThrow(/made from/),
  );

  test('a target may be predicted from what it was made from', async () => {
    const result = await openTable(data).result([derive('sales', 'x * z')], fit('sales ~ x', FOLDS));
    expect(result.fit.terms).toEqual(['x']);
  });
});

describe('gaps', () => {
  const gapped = x.map((value, row) => (luck[row] > 0.8 ? null : value));
  const count = gapped.filter((value) => value === null).length;
  const lostNotes = async (y, learner) =>
    (await analyse({ gapped, y }, model('y ~ .', learner))).notes.filter((note) => note.includes('unlike'));

  test('that cost rows unlike the rest are told', async () => {
    expect(await lostNotes(luck, 'linear')).toEqual([
      expect.stringMatching(/mean “y” is 0\.(89|9)\d*, against 0\.[34]/),
    ]);
    const classes = luck.map((value) => (value > 0.7 ? 'bad' : 'good'));
    expect(await lostNotes(classes, 'logistic')).toEqual([expect.stringMatching(/“y” is “bad” in 100/)]);
    expect(await lostNotes(z, 'linear')).toEqual([]);
  });

  test('that were filled in an input are counted, in a learner’s own steps too', async () => {
    const steps = [{ kind: 'impute', columns: ['gapped'] }];
    const notesOf = async (...given) => (await analyse({ gapped, x, y: z }, model(...given), { steps })).notes;
    const note = `Gaps were filled in “gapped” (${count} rows).`;
    expect([await notesOf('y ~ sqrt(gapped)', 'linear'), await notesOf('y ~ x', 'linear')]).toEqual([[note], []]);
    expect((await analyse({ gapped, y: z }, model('y ~ .', { kind: 'linear', steps }))).notes).toEqual([note]);
  });
});

test('a target that drifts with a date is offered the date split', async () => {
  const sold = times(ROWS, (row) => new Date(Date.UTC(2023, 0, 1 + row)).toISOString().slice(0, 10));
  const offered = async (y, validation) =>
    (await analyse({ x, sold, y }, model('y ~ x', 'linear', validation))).dateSplit;
  const rising = luck.map((value, row) => value + row / ROWS);
  const split = await offered(rising, FOLDS);
  expect(split).toEqual({ kind: 'date', column: 'sold', from: sold[210] });
  expect([await offered(luck, FOLDS), await offered(rising, split)]).toEqual([undefined, undefined]);
});

test('a class of one row does not count in a mean over classes', async () => {
  const y = x.map((value, row) => (row ? 'abc'[Math.floor(3 * value)] : 'typo'));
  const { test: scores, notes } = await analyse({ x, y }, model('y ~ x', 'cart', FOLDS));
  expect(Math.min(scores.auc, scores.macroF1)).toBeGreaterThan(0.97);
  expect(notes.join()).toContain('“typo”');
});

test.each([1, 2, 3, 4, 5, 6])('a winner’s lead is the difference of the scores that rank, on seed %i', async (seed) => {
  const learners = { near: { kind: 'knn' }, tree: { kind: 'cart' }, bayes: { kind: 'naive-bayes' } };
  const data = { x, z, y: draws(seed + 9, ROWS, (random) => 'ab'[random.below(2)]) };
  const result = await analyse(data, { kind: 'compare', formula: 'y ~ .', learners });
  const [first, second] = result.ranking.map((name) => result.learners[name].test.auc);
  expect(result.lead.difference).toBeCloseTo(first - second, 12);
});

test('a model that the baseline beats has no lead', async () => {
  const learners = { near: { kind: 'knn', k: 1 } };
  expect((await analyse({ x, y: luck }, { kind: 'compare', formula: 'y ~ x', learners })).lead).toBeNull();
});

describe('learners’ defaults', () => {
  const split = (count) => times(count, (row) => (row % 3 ? 'train' : 'test'));
  const BY_SPLIT = { kind: 'column', column: 'split' };

  test.each(['ridge', 'lasso'])('%s keeps a penalty where the classes separate', async (kind) => {
    const inputs = times(20, (j) => bell(j, 150));
    const y = bell(99, 150).map((error, row) => (inputs[0][row] + inputs[1][row] + error / 2 > 0 ? 'yes' : 'no'));
    const data = { ...Object.fromEntries(inputs.map((cells, j) => [`x${j}`, cells])), y, split: split(150) };
    const result = await analyse(data, model('y ~ .', kind, BY_SPLIT));
    expect(result.fit.lambdaChosenBy).toBe('folds');
    expect(result.test.logLoss).toBeLessThan(0.5);
  });

  test('a network finds a class of one in a hundred', async () => {
    const [a, b] = [bell(1, 9000), bell(2, 9000)];
    const y = draws(3, 9000).map((chance, row) =>
      chance < 1 / (1 + Math.exp(6.8 - 2 * a[row] * b[row])) ? 'yes' : 'no',
    );
    const auc = async (more) =>
      (
        await analyse(
          { a, b, y, split: split(9000) },
          model('y ~ .', { kind: 'network', epochs: 40, ...more }, BY_SPLIT),
        )
      ).test.auc;
    expect(await auc()).toBeGreaterThan(0.85);
    expect(await auc({ l2: 0.01 })).toBeLessThan(0.8);
  });

  test('AdaBoost stops before it chases a long tail, and tuning sees the same trees', async () => {
    const [a, b] = [bell(1, 3000), bell(2, 3000)];
    const y = bell(3, 3000).map((size, row) => (row % 7 ? 0 : Math.exp(6 + 1.3 * size + a[row] / 3)));
    const fitted = (learner) => analyse({ a, b, y, split: split(3000) }, model('y ~ .', learner, BY_SPLIT));
    const [boosted, baseline] = [await fitted('adaboost'), await fitted('baseline')];
    expect(boosted.test.rmse).toBeLessThan(1.15 * baseline.test.rmse);
    expect(boosted.notes.join()).toContain('chased outliers');
    const trials = async (trees) => (await fitted({ kind: 'adaboost', tune: { grid: { trees } } })).fit.tuning.trials;
    expect(await trials([9, 60])).toEqual([...(await trials([9])), ...(await trials([60]))]);
  });
});

test('counts that are mostly zero have no fences', async () => {
  const { table } = openTable({ n: times(50, (row) => (row % 10 ? 0 : row)) });
  expect((await table([{ kind: 'outliers', columns: ['n'] }])).n).toHaveLength(50);
});

test('equal differences of decimals tie in the signed-rank test', async () => {
  const tenths = { before: [11, 23, 34, 48, 57, 69, 72], after: [10, 22, 35, 46, 55, 66, 72] };
  const decimals = Object.fromEntries(Object.entries(tenths).map(([name, cells]) => [name, cells.map((n) => n / 10)]));
  const rankTest = async (data, mean) =>
    (await analyse(data, { kind: 'mean-test', column: 'before', pairedWith: 'after', mean })).rankTest;
  expect(await rankTest(decimals, 0)).toEqual(await rankTest(tenths, 0));
  expect(await rankTest(decimals, 0.1)).toEqual(await rankTest(tenths, 1));
});

test.each([
  ['owner', 'Daniel', 'Daniela', false],
  ['owner', 'Maria', 'Mario', false],
  ['first_name', 'Kristen', 'Kristin', false],
  ['city', 'London', 'Londonn', true],
  ['city', 'London', 'Lodnon', true],
])('in %s, whether a common %s has a rare %s as a misspelling is %s', async (name, common, rare, isSlip) => {
  const { findings } = await analyse(
    { [name]: times(60, (row) => (row ? [common, 'Other'][row % 2] : rare)), x: x.slice(0, 60) },
    { kind: 'profile' },
  );
  expect(findings.some(({ tag }) => tag === 'Spelling')).toBe(isSlip);
});
