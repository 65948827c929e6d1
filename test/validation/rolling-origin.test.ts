import { expect, test } from 'vitest';
import { BY_DAY, model, open, run, table } from './support';

const SCALE = [{ kind: 'scale', columns: ['a', 'b'], with: 'minmax' }];
const TUNED = { kind: 'knn', standardize: false, tune: { grid: { k: [1, 3, 9, 20] }, folds: 2 } };
const ROLLING = { ...BY_DAY, periods: 3 };

test.for(['linear', TUNED])('each period scores as a single split of the rows up to its end: %o', async (learner) => {
  const from = (day: number, end: number) =>
    run(model('sales ~ a + b', learner, { ...BY_DAY, from: day }), table, [
      { kind: 'filter', where: `day < ${end}` },
      ...SCALE,
    ]);
  const singles = [await from(18, 22), await from(22, 26), await from(26, 30)];
  const errors = singles.map((single) => single.test.mae);
  const rolling = await run(model('sales ~ a + b', learner, ROLLING), table, SCALE);
  expect(rolling.test.rows).toBe(48);
  expect(rolling.test.mae).toBeCloseTo((errors[0] + errors[1] + errors[2]) / 3, 9);
  expect(rolling.spread.metrics.mae).toMatchObject({ least: Math.min(...errors), greatest: Math.max(...errors) });
  expect(rolling.train).toEqual(singles[0].train);
});

test('rows of one date stay in one period', async () => {
  const { notes, test: scores } = await run(model('sales ~ a', 'linear', { ...BY_DAY, from: 28, periods: 5 }));
  expect(scores.rows).toBe(8);
  expect(notes.join()).toContain('only 2 periods');
});

test('a comparison rolls too, and says so', async () => {
  const learners = { line: { kind: 'linear' }, near: { kind: 'knn' } };
  const asked = { kind: 'compare', formula: 'sales ~ a + b', learners, validation: ROLLING };
  const alone = await run(model('sales ~ a + b', 'linear', ROLLING));
  expect((await run(asked)).learners.line.test.mae).toBeCloseTo(alone.test.mae, 9);
  expect(JSON.stringify(await open().show(asked))).toContain('from day 18 on (rolling origin)');
});
