import { describe, expect, test } from 'vitest';
import { analyse } from '../support/tables';
import { BY_FOLD, model, open, run, table } from './support';

const { a, b, sales, fold } = table;
const flag = sales.map((value, row) => Number(a[row] > b[row] !== (row % 5 === 0)));
const data = { a, b, sales, fold, flag };

describe('a target of two numbers', () => {
  test.each([
    ['logistic', {}],
    ['naive-bayes', {}],
    ['cart', { positive: 1 }],
    ['ridge', { positive: 0 }],
    [{ kind: 'vote', learners: { odds: { kind: 'logistic' }, tree: { kind: 'cart' } } }, {}],
  ])('holds classes for %o with %o', async (learner, more) => {
    const result = await run(model('flag ~ a + b', learner, BY_FOLD, more), data);
    expect(result.test).toEqual((await run(model('factor(flag) ~ a + b', learner, BY_FOLD, more), data)).test);
    expect(result.notes).toContain('“flag” holds only 0 and 1, which are read as classes.');
  });

  test('holds numbers for a learner of numbers, even after another learner read it as classes', async () => {
    const { run: inOne } = open(data);
    const classes = async (learner, more = {}) => (await inOne(model('flag ~ a', learner, BY_FOLD, more))).classes;
    expect(await classes('logistic')).toEqual(['0', '1']);
    expect(await classes('cart')).toEqual(['0', '1']);
    await expect(classes('cart', { positive: 'yes' })).rejects.toThrow('has no class “yes”');
    expect(await classes('linear', { positive: 1 })).toBeUndefined();
  });

  test('cannot be both scaled and classes', () =>
    expect(
      run(model('factor(flag) ~ a', 'logistic', BY_FOLD), data, [{ kind: 'scale', columns: ['flag'] }]),
    ).rejects.toThrow('cannot be scaled'));
});

describe('a column with no values', () => {
  const blank = a.map(() => null);

  test.each([model('sales ~ .', 'linear', BY_FOLD), { kind: 'pca' }, { kind: 'kmeans' }, { kind: 'mds' }])(
    'is left out of the default columns of $kind',
    async (analysis) => {
      const [result, without] = [await run(analysis, { ...data, blank }), await run(analysis, data)];
      expect(result.notes).toContain('Left out for having no values: “blank”.');
      expect({ ...result, notes: [], view: null }).toEqual({ ...without, notes: [], view: null });
    },
  );

  test('is an error where it is asked for', () =>
    expect(run(model('sales ~ a + blank', 'linear', BY_FOLD), { ...data, blank })).rejects.toThrow('“blank”'));
});

test('a level may be written as a number', async () => {
  const steps = [
    { kind: 'recode', column: 'g', map: { no: 0, yes: 1 } },
    { kind: 'bin', column: 'x', bins: 2, labels: [1, 2] },
  ];
  const { columns } = await analyse({ g: ['no', 'yes', 'no'], x: [1, 2, 9] }, { kind: 'rows' }, { steps });
  expect(columns).toEqual({ g: ['0', '1', '0'], x: ['1', '1', '2'] });
});
