import { describe, expect, test } from 'vitest';
import { near } from '../support/near';
import { answers, BY_DAY, BY_FOLD, changed, model, run, table } from './support';

const gapEvery = (period) => (value, row) => (row % period ? value : null);

describe('the target', () => {
  test('is never imputed', async () => {
    const data = changed({ sales: gapEvery(10) });
    const asked = model('sales ~ a', 'linear', BY_FOLD);
    const result = await run(asked, data, [{ kind: 'impute', columns: ['sales', 'a'] }]);
    expect(result.test).toEqual((await run(asked, data)).test);
    expect(result.notes).toContain('12 rows without “sales” were left out.');
  });

  test('has its bins fixed from all rows, and their source leaves the dot', async () => {
    const { sales, a, day } = table;
    const steps = [{ kind: 'bin', column: 'sales', bins: 2, by: 'quantile', labels: ['low', 'high'], into: 'band' }];
    const data = { a, day, sales: sales.toSorted((x, y) => x - y) };
    const result = await run(model('band ~ .', 'forest', BY_DAY), data, steps);
    const held = ({ confusion }, level) => confusion[level].low + confusion[level].high;
    expect([held(result.train, 'low'), held(result.train, 'high'), held(result.test, 'high')]).toEqual([60, 12, 48]);
    expect(Object.keys(result.fit.importance)).toEqual(['a']);
  });

  test('is scored in its own units after a transform and a scaling', async () => {
    const steps = [
      { kind: 'transform', columns: ['sales'] },
      { kind: 'scale', columns: ['sales'] },
    ];
    expect((await run(model('sales ~ a + b', 'linear', BY_DAY), table, steps)).test).toMatchObject(
      near(answers.medians),
    );
  });

  test('needs two classes among the training rows', async () => {
    const data = changed({ bad: (value, row) => (row < 72 ? 'no' : value) });
    await expect(run(model('bad ~ a', 'forest', BY_DAY), data)).rejects.toThrow('only one class of “bad”');
  });
});

describe('gaps and unseen levels', () => {
  const data = changed({ a: gapEvery(12), shop: (shop, row) => (row === 119 ? 'new' : shop) });
  const formula = 'sales ~ a + shop';

  test('cost a regression their rows, which are counted', async () => {
    const result = await run(model(formula, 'linear', BY_DAY, { predictions: true }), data);
    expect([result.train.rows, result.test.rows]).toEqual([66, 43]);
    expect([result.predictions[72], result.predictions[119]]).toEqual([null, null]);
    expect(result.notes.join(' ')).toMatch(/6 rows with gaps in “a”.*“new” of “shop”.*5 test rows/);
  });

  test('are counted once over repeats', async () => {
    const result = await run(model('sales ~ a', 'linear', { kind: 'folds', repeats: 3 }), data);
    expect(result.test.rows).toBe(110);
    expect(result.notes.join(' ')).toContain('10 test rows');
  });

  test('cost a forest none', async () => {
    expect((await run(model(formula, 'forest', BY_DAY), data)).test.rows).toBe(48);
  });

  test('are filled in a comparison', async () => {
    const learners = { line: { kind: 'linear' } };
    const result = await run({ kind: 'compare', formula, learners, validation: BY_DAY }, data);
    expect(result.learners.line).toMatchObject({ train: { rows: 72 }, test: { rows: 48 } });
    expect(result.notes[0]).toContain('line: Gaps in “a” were filled');
  });
});

describe('compare', () => {
  const compare = (learners, more) => ({ kind: 'compare', formula: 'sales ~ a + b', learners, ...more });

  test('gives each model the folds that it would have alone', async () => {
    const validation = { kind: 'folds', repeats: 2, seed: 9 };
    const learners = { near: { kind: 'knn' }, line: { kind: 'linear' } };
    const result = await run(compare(learners, { validation }));
    for (const [name, learner] of Object.entries(learners)) {
      const { test: scores, spread } = await run(model('sales ~ a + b', learner, validation));
      expect(result.learners[name]).toMatchObject({ test: scores, spread });
    }
  });

  test('scores all on the same rows when one model’s own steps drop some', async () => {
    const few = { kind: 'linear', steps: [{ kind: 'filter', where: 'day < 25' }] };
    const result = await run(compare({ few, all: { kind: 'linear' } }, { validation: BY_DAY }));
    expect(result.learners.few.test).toEqual(result.learners.all.test);
    expect(result.baseline.test.rows).toBe(28);
    expect(result.notes.join()).toContain('20 test rows that not every model could predict');
  });

  test('ranks the others when one model cannot run', async () => {
    const learners = {
      odds: { kind: 'logistic' },
      wrong: { kind: 'knn', tune: { grid: { k: [0] } } },
      cheat: { kind: 'linear', steps: [{ kind: 'derive', column: 'sales', expression: 'a' }] },
      mean: { kind: 'baseline' },
      line: { kind: 'linear' },
    };
    const result = await run(compare(learners, { metric: 'r2' }));
    expect(result.ranking).toEqual(['line', 'mean']);
    expect(['odds', 'wrong', 'cheat'].map((name) => result.learners[name].error)).toEqual(
      ['predicts classes', 'at least 1', 'own steps change'].map((words) => expect.stringContaining(words)),
    );
  });

  test.each([
    ['grade ~ a', 'f1', 'holds 3 classes'],
    ['bad ~ a', 'profit', 'set the gains and costs'],
  ])('%s cannot be ranked by %s', async (formula, metric, words) => {
    await expect(run(compare({ near: { kind: 'knn' } }, { formula, metric }))).rejects.toThrow(words);
  });
});
