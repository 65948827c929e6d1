import { expect, test } from 'vitest';
import { mapBlocks } from '../../src/present/map-blocks';
import { present } from '../../src/present/registry';
import { draws } from '../support/draws';
import { times } from '../support/lists';
import { near } from '../support/near';
import { analyse, recipeOf } from '../support/tables';
import { openTable } from '../support/workspace';

const ROWS = 300;
const x = draws(1, ROWS);
const score = draws(2, ROWS, (random, row) => x[row] + random.uniform());
const DATA = {
  x,
  gappy: score.map((value, row) => (row % 7 ? value + x[(row + 1) % ROWS] : null)),
  g: times(ROWS, (row) => (row === 5 ? 'lone' : 'ab'[row % 2])),
  day: times(ROWS, (row) => `2024-0${1 + (row % 3)}-${10 + (row % 17)}`),
  flag: score.map((value) => Number(value > 1.2)),
  code: score.map((value) => 1 + Number(value > 1.2)),
  three: score.map((value) => 'pqr'[Math.floor(1.5 * value)]),
  ten: score.map((value) => `c${Math.floor(5 * value)}`),
};

async function shown(analysis) {
  const asked = { id: 'it', ...analysis };
  const result = await openTable(DATA).result([], asked);
  const blocks = [];
  mapBlocks(present(result, recipeOf({ analyses: [asked] }).analyses[0]).blocks, (block, tabs) => {
    blocks.push({ ...block, tabs });
    return block;
  });
  return { result, blocks };
}

test.each([
  { formula: 'flag ~ x + gappy + g', kind: 'logistic', positive: '0', cutoff: 0.3, profit: { falsePositiveCost: 4 } },
  { formula: 'code ~ x + gappy + g', kind: 'logistic' },
  { formula: 'flag ~ x + gappy + g', kind: 'linear' },
  { formula: 'three ~ x + gappy + g', kind: 'discriminant', validation: { kind: 'holdout', seed: 4 } },
])('a ranked model opens with the same scores: %j', async ({ kind, ...options }) => {
  const own = { kind: 'knn', formula: `${options.formula} - x`, steps: [{ kind: 'scale', columns: ['gappy'] }] };
  const { result, blocks } = await shown({
    kind: 'compare',
    ...options,
    learners: { A: { kind }, B: { kind: 'cart' }, C: own },
  });
  const { rows } = blocks.find(({ title }) => title === 'Ranking');
  for (const [place, name] of result.ranking.entries())
    expect((await analyse(DATA, rows[place].action.analysis)).test).toEqual(result.learners[name].test);
});

const rocTabs = (blocks) =>
  blocks
    .filter(({ title }) => title === 'ROC curve')
    .map(({ tabs, caption }) => [tabs.at(-1), caption.match(/“(.*)”/)?.[1]]);

test('a comparison of several classes has curves for each', async () => {
  const { blocks } = await shown({ kind: 'compare', formula: 'three ~ x', learners: { A: { kind: 'logistic' } } });
  expect(rocTabs(blocks)).toEqual(['p', 'q', 'r'].map((name) => [name, name]));
});

test('a model of more classes than one chart holds offers each alone', async () => {
  const { blocks } = await shown({ kind: 'model', formula: 'ten ~ x', learner: { kind: 'discriminant' } });
  expect(rocTabs(blocks)).toEqual([['The 8 commonest', undefined], ...times(10, (k) => [`c${k}`, `c${k}`])]);
});

const byColumn = (by, more = {}) =>
  analyse(DATA, {
    kind: 'model',
    formula: 'flag ~ x',
    learner: { kind: 'logistic' },
    validation: { kind: 'folds' },
    by,
    predictions: true,
    ...more,
  });

test('errors of classes are broken down by a column, at the cut-off', async () => {
  const { errorsBy, probabilities } = await byColumn('g', { cutoff: 0.3 });
  const rows = times(ROWS, (row) => row).filter((row) => DATA.g[row] === 'a');
  const share = (value) =>
    rows.reduce((sum, row) => sum + value(probabilities[1][row], DATA.flag[row]), 0) / rows.length;
  expect(errorsBy[0]).toMatchObject(
    near({
      level: 'a',
      rows: rows.length,
      accuracy: share((chance, flag) => Number(chance > 0.3) === flag),
      logLoss: share((chance, flag) => -Math.log(flag ? chance : 1 - chance)),
    }),
  );
  expect(errorsBy[2]).toMatchObject({ level: 'lone', rows: 1, auc: null });
});

test('dates are grouped by period, and numbers of many values by tenths', async () => {
  expect((await byColumn('day')).errorsBy.length).toBeLessThan(15);
  const { errorsBy } = await byColumn('gappy');
  expect(errorsBy.map(({ level }) => level.replace(/[\d.]+/g, '#'))).toEqual([
    'up to #',
    ...times(8, () => '# to #'),
    'over #',
    '(missing)',
  ]);
  expect(errorsBy.at(-1).rows).toBe(43);
});
