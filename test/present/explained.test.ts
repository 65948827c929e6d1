import { expect, test } from 'vitest';
import { ANALYSES } from '../../src/analyses/registry';
import { kindOf } from '../../src/core/kinds';
import { LEARNERS } from '../../src/learners/registry';
import { alternativeTables } from '../../src/present/model/tree/alternatives';
import { makeTable } from '../support/tables';
import { model, open } from '../validation/support';

const of = (cell) => Array.from({ length: 90 }, (_, i) => cell(i));
const [a, b, c] = [1, 2.3, 3.7].map((k) => of((i) => Math.exp(Math.sin(k * i))));
const y = of((i) => 1 + 3 * a[i] + b[i] + Math.cos(i * i));
const DATA = {
  a,
  b,
  c,
  y,
  two: of((i) => (y[i] + 2 * Math.sin(5 * i) > 6 ? 'yes' : 'no')),
  three: of((i) => ['low', 'middle', 'high'][Math.min(2, Math.floor((y[i] + (i % 3)) / 4))]),
  side: of((i) => (i % 2 ? 'left' : 'right')),
  day: of((i) => `2024-0${1 + (i % 9)}-${10 + (i % 17)}`),
};
const { show } = open(DATA);

const HOLDOUT = { kind: 'holdout' };
const FOLDS = { kind: 'folds', k: 3 };
const SMALL = { trees: 5, epochs: 5, bins: 3 };
const PAIR = { ridge: { kind: 'ridge' }, knn: { kind: 'knn', tune: { grid: { k: [3, 9] } } } };
const columns = ['a', 'b', 'c'];

const everyLearner = LEARNERS.flatMap((learner) => {
  const small = Object.entries(SMALL).filter(([key]) => key in learner.options.shape);
  const targets = learner.targets.flatMap((type) => (type === 'number' ? ['log(y)'] : ['two', 'three']));
  const chosen = { kind: kindOf(learner), ...Object.fromEntries(small) };
  return targets.map((target) => model(`${target} ~ a + b + side`, chosen, HOLDOUT));
});

/** Options that bring tables of their own. */
const variants = [
  ...['a', 'three', 'day'].map((column) => ({ kind: 'distribution', column })),
  ...['y', 'side'].flatMap((column) => ['two', 'three'].map((by) => ({ kind: 'groups', column, by }))),
  { kind: 'mean-test', column: 'a', pairedWith: 'b' },
  { kind: 'scatter', x: 'a', y: 'y', colour: 'two', loess: true },
  { kind: 'trend', x: 'day', y: 'y', by: 'two' },
  { kind: 'correlation', method: 'spearman' },
  { kind: 'kmeans', columns, truth: 'three' },
  { kind: 'kmedoids', columns: ['a', 'side'], distance: 'gower' },
  { kind: 'hierarchical', input: 'correlations' },
  ...['mixture', 'kmedoids'].map((method) => ({ kind: 'cluster-count', columns, method, to: 3 })),
  { kind: 'mds', columns, method: 'nonmetric', distance: 'manhattan' },
  ...['both', 'subsets'].flatMap((method) => [
    model('y ~ a * side + c', { kind: 'linear', select: { method } }, FOLDS, { by: 'two', explain: {} }),
    model('two ~ a + c', { kind: 'logistic', select: { method } }, FOLDS, { profit: {}, explain: {} }),
  ]),
  model('y ~ a', PAIR.knn, HOLDOUT),
  ...['y', 'two', 'three'].map((target) => ({
    kind: 'compare',
    formula: `${target} ~ a + b`,
    learners: PAIR,
    validation: FOLDS,
    splits: [0.3],
    learningCurve: true,
  })),
];

/** What a row, a set of tabs or a click on a tree's root shows. */
const inside = ({ blocks, tabs, root, closed }) =>
  blocks ?? tabs?.flatMap((tab) => tab.blocks) ?? (root?.split ? alternativeTables(root.split, closed) : []);
const within = (blocks) => blocks.flatMap((block) => [block, ...within(inside(block))]);

/** A number, or one that was put into words, as an interval is. */
const isFigure = (cell) =>
  typeof cell === 'number' || /^[−-]?[\d.,]+%? (to|±) /.test(typeof cell === 'string' ? cell : '');

/** A figure is explained by its column or by its row, unless it is one of the user's own values. */
function unexplained({ title, stats = [], columns: heads = [], rows = [] }) {
  const isBare = (head, at) =>
    !head.explain && !(head.title in DATA) && rows.some(({ cells, explain }) => isFigure(cells[at]) && !explain);
  return [...stats.filter(({ explain }) => !explain), ...heads.filter(isBare)].map((bare) => `${title}: ${bare.title}`);
}

const table = makeTable({ ...DATA, day: DATA.day.map((text) => new Date(text)) });
const suggested = ANALYSES.map((analysis) => analysis.suggest(table));

test.each([...suggested, ...everyLearner, ...variants])(
  'every statistic of $kind (case %#) explains itself',
  async (asked) => {
    const { blocks } = await show(asked);
    expect(blocks).not.toEqual([]);
    expect(
      within(blocks)
        .filter(({ type }) => type === 'table' || type === 'stats')
        .flatMap(unexplained),
    ).toEqual([]);
  },
);
