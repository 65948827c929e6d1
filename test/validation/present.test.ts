import { expect, test } from 'vitest';
import { blocksIn, titled } from '../support/blocks';
import { near } from '../support/near';
import { BY_DAY, BY_FOLD, changed, model, open, table } from './support';

const tabsOf = ({ blocks }) => blocks.find(({ type }) => type === 'tabs').tabs.map(({ title }) => title);
const actionsOf = (block) => block.findings.flatMap(({ actions }) => actions);

const CURVES = ['ROC', 'Lift', 'Gains', 'K-S', 'Calibration', 'Profit'];
const TUNED = { kind: 'knn', tune: { grid: { k: [1, 60], standardize: [true, false] }, folds: 2 } };
const learners = { bayes: { kind: 'forest', trees: 5 }, ['__proto__']: TUNED, mean: { kind: 'baseline' } };
const compare = (formula, more) => ({ kind: 'compare', formula, learners, ...more });
const REPEATED = { kind: 'folds', k: 3, repeats: 2 };

test.each([
  [model('sales ~ a', 'baseline', REPEATED, { by: 'shop' }), ['Scores', 'Intervals', 'By shop']],
  [model('bad ~ a', 'forest', REPEATED, { profit: {} }), ['Model', 'Scores', ...CURVES]],
  [model('bad ~ a', 'baseline', undefined, { cutoff: 1 }), ['Scores', ...CURVES]],
  [model('grade ~ a', TUNED, BY_FOLD), ['Scores', 'ROC', 'Lift', 'Gains', 'Calibration', 'Tuning']],
  [compare('sales ~ a'), ['Predicted', 'All scores', 'Tuning', 'Final model']],
  [
    compare('bad ~ a', { profit: {}, metric: 'profit' }),
    [...CURVES, 'Confusion', 'All scores', 'Tuning', 'Final model'],
  ],
  [
    compare('sales ~ a', { splits: [0.3], learningCurve: true }),
    ['Predicted', 'All scores', 'Splits', 'Learning curve', 'Tuning', 'Final model'],
  ],
  [model('sales ~ a + shop', 'clusterwise', REPEATED), ['Model', 'Scores', 'Intervals']],
  [model('bad ~ a', 'clusterwise'), ['Model', 'Scores', ...CURVES]],
  [model('sales ~ a', 'vote', BY_DAY), ['Model', 'Final model', 'Scores', 'Intervals']],
  [compare('grade ~ a'), ['ROC', 'Lift', 'Gains', 'Calibration', 'Confusion', 'All scores', 'Tuning', 'Final model']],
  [model('bad ~ a', 'baseline', BY_DAY), ['Scores'], changed({ bad: (value, row) => (row < 72 ? value : 'no') })],
  [
    model('bad ~ a', 'knn', BY_DAY, { profit: {} }),
    ['Scores'],
    changed({ a: (value, row) => (row < 72 ? value : null) }),
  ],
  [model('sales ~ a', 'knn', BY_DAY), ['Scores'], changed({ a: (value, row) => (row < 72 ? value : null) })],
])('presentation %# is whole, finite and explained', async (analysis, tabs, data = table) => {
  const shown = await open(data).show(analysis);
  expect(tabsOf(shown).filter((title) => title !== 'Explain')).toEqual(tabs);
  JSON.stringify(shown, (key, value) => {
    if (typeof value === 'number') expect(Number.isFinite(value), key).toBe(true);
    if (typeof value === 'string') expect(value).not.toMatch(/NaN|\[object/);
    return value;
  });
  for (const { type, columns, rows, stats } of blocksIn(shown)) {
    for (const column of stats ?? columns ?? [])
      if (column.format !== 'text') expect(column.explain, column.title).toBeTruthy();
    if (type !== 'table') continue;
    for (const { cells } of rows) {
      expect(cells).toHaveLength(columns.length);
      expect(cells).not.toContain(undefined);
    }
  }
});

test('smearing is offered while the total runs low, and its action applies it', async () => {
  const { show } = open();
  const asked = model('log(sales) ~ a + b', 'linear');
  const [action] = actionsOf(titled(await show(asked), 'The total runs low'));
  const smeared = await show({ ...asked, ...action.options });
  expect(titled(smeared, 'The total runs low')).toBeUndefined();
  expect(titled(smeared, 'Scores').caption).toContain('Smearing multiplies');
});

test('two actions lead from no stakes to the best cut-off', async () => {
  const { show } = open();
  let asked = model('bad ~ a + b', 'logistic', BY_FOLD, { cutoff: 0.05 });
  for (const title of ['Gains and costs', 'Best cut-off'])
    asked = { ...asked, ...actionsOf(titled(await show(asked), title))[0].options };
  expect(asked.cutoff).toBeGreaterThan(0.2);
  expect(actionsOf(titled(await show(asked), 'Best cut-off'))).toEqual([]);
});

test('the dots on the curves follow the cut-off and the positive class', async () => {
  const session = open();
  const asked = model('bad ~ a + b', 'logistic', BY_FOLD, { cutoff: 0.8, positive: 'no' });
  const { sensitivity, specificity, ppv } = (await session.run(asked)).test;
  const shown = await session.show(asked);
  const dot = (title) => titled(shown, title).panels[0].marks.find(({ type }) => type === 'points');
  expect(dot('ROC curve')).toMatchObject(near({ x: [1 - specificity], y: [sensitivity] }));
  expect(dot('Precision and recall')).toMatchObject(near({ x: [sensitivity], y: [ppv] }));
  for (const { cells, selects } of titled(shown, 'Confusion on held-out rows').rows)
    expect(selects.slice(1).map((rows) => rows.length)).toEqual(cells.slice(1));
});
