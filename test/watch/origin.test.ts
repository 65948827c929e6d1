import { describe, expect, it } from 'vitest';
import { originNote } from '../../src/analyses/watch/differences';
import { watchingOf } from '../../src/analyses/watch/offer';
import { renumber } from '../../src/clusters/partition';
import { QUERIES } from '../../src/engine/queries';
import { gather } from '../../src/export/report/gather';
import { present } from '../../src/present/registry';
import { blobs } from '../support/blobs';
import { recipeOf, workspaceOf } from '../support/tables';

/** Groups that overlap so much that the start matters. */
function dataOf(count) {
  const rows = blobs(7, count, 3, 3, 1);
  const [a, b, c] = [0, 1, 2].map((j) => rows.map((row) => row[j]));
  return { a, b, c, g: rows.map((_, row) => 'pqr'[row % 3]) };
}

const DATA = dataOf(60);
const columns = ['a', 'b'];

/** An analysis and the watch that its button adds, which `changes` then alters. */
async function watchedFrom(analysis, { data = DATA, steps = [], changes = {} } = {}) {
  const workspace = workspaceOf(data);
  const desk = { workspace, work: workspace.startJob() };
  const source = recipeOf({ steps, analyses: [{ id: 'o', ...analysis }] });
  const origin = await workspace.analyse(source, source.analyses[0], desk.work);
  const offer = watchingOf(source.analyses[0], origin, (await QUERIES.outline({ source }, desk)).columns);
  const recipe = recipeOf({ steps, analyses: [...source.analyses, { id: 'w', ...offer, ...changes }] });
  const options = recipe.analyses[1];
  const watched = await workspace.analyse(recipe, options, desk.work);
  const { scenes } = present(watched, options).blocks[0];
  return { origin, ...watched, scenes, note: originNote(options, watched, recipe) };
}

const SAME = 'the same rows, columns, options and seed';

describe('a watch ends where its analysis does', () => {
  it('for k-means, whatever the seed, with the clusters in the same order', async () => {
    let transfers = 0;
    for (let seed = 1; seed <= 12; seed++) {
      const analysis = { kind: 'kmeans', columns, k: 6, seed, starts: 1 + (seed % 3) };
      const { origin, outcome, scenes, note } = await watchedFrom(analysis);
      expect(outcome.clusters).toEqual(origin.clusters);
      expect(Array.from(scenes.at(-1).dots.colours, (colour: number) => colour + 1)).toEqual(origin.clusters);
      expect(outcome.totalWithinSS).toBeCloseTo(origin.totalWithinSS, 8);
      expect(note).toContain(SAME);
      transfers += Number(scenes.at(-1).text.includes('Hartigan'));
    }
    expect(transfers).toBeGreaterThan(0);
  });

  const centers = [0, 1].map((row) => ({ a: DATA.a[row], b: DATA.b[row] }));
  it.each([
    { kind: 'kmeans', centers },
    { kind: 'mixture', k: 4, seed: 5 },
    { kind: 'mixture', covariance: 'spherical', standardize: false, starts: 3 },
    { kind: 'hierarchical', k: 5 },
    { kind: 'dbscan', eps: 0.4, minPoints: 4 },
    { kind: 'dbscan' },
  ])('for %j', async (analysis) => {
    const { origin, outcome, note } = await watchedFrom({ ...analysis, columns });
    const labels = Int32Array.from(outcome.clusters, (cluster: number) => cluster - 1);
    renumber(labels);
    expect(Array.from(labels, (label) => label + 1)).toEqual(origin.clusters);
    expect([outcome.logLikelihood, note]).toEqual([origin.logLikelihood, expect.stringContaining(SAME)]);
  });

  const hues = Array.from({ length: 12 }, (_, at) => at);
  const likeness = (i) => hues.map((j) => 2 + Math.cos((i - j) / 2) + ((i * j) % 5) / 20);
  const similarities = Object.fromEntries(hues.map((i) => [`h${i}`, likeness(i)]));
  it.each([
    [{ method: 'nonmetric', input: 'similarities' }, similarities],
    [{ method: 'metric', input: 'rankings', columns: ['h0', 'h2', 'h3', 'h7', 'h9'] }, similarities],
    [
      { method: 'metric', flip: [1] },
      { ...DATA, g: DATA.g.map((g) => 'pqr'.indexOf(g)) },
    ],
    [{ method: 'nonmetric', distance: 'gower', columns: ['a', 'c', 'g'] }, DATA],
    [{ method: 'metric', distance: 'minkowski', p: 3 }, DATA],
  ])('for the map %j', async (analysis, data) => {
    const { origin, outcome, note } = await watchedFrom({ kind: 'mds', ...analysis }, { data });
    expect([outcome.stress, outcome.points]).toEqual([origin.stress, origin.points]);
    expect(note).toContain(SAME);
  });

  it.each([
    { kind: 'cart', minSplit: 10 },
    { kind: 'cart', cp: 1 },
    { kind: 'adaboost', maxDepth: 1, trees: 20 },
    { kind: 'svm', cost: 3, gamma: 0.8, seed: 2 },
    { kind: 'network', hidden: [4], epochs: 10, learningRate: 0.02, seed: 3 },
  ])('for the model %j', async (learner) => {
    const analysis = { kind: 'model', formula: 'g ~ a + b', learner, validation: { kind: 'none' }, predictions: true };
    const { origin, outcome, note } = await watchedFrom(analysis);
    expect([outcome.predicted, note]).toEqual([origin.predictions, expect.stringContaining(SAME)]);
  });
});

it.each([
  { kind: 'kmeans' },
  {
    kind: 'model',
    formula: 'g ~ .',
    learner: { kind: 'network', epochs: 3, learningRate: 0.1, hidden: [2] },
    validation: { kind: 'none' },
  },
])('an identifier that %j skips is not watched either', async (analysis) => {
  const { a, b, g } = DATA;
  const { view, note } = await watchedFrom(analysis, { data: { store_id: a.map((_, row) => row % 20), a, b, g } });
  expect([view.x.name, view.y.name, note]).toEqual(['a', 'b', expect.stringContaining(SAME)]);
});

const model = (learner, more = {}) => ({ kind: 'model', formula: 'g ~ a + b', learner, ...more });
const LATER_FILTER = [
  { kind: 'attach', analysis: 'o' },
  { kind: 'filter', where: 'a > b' },
];

it.each([
  [{ kind: 'kmeans' }, {}, 'It measures on “a” and “b”, and the analysis on “a”, “b” and “c”.'],
  [{ kind: 'kmeans', columns, k: 9 }, {}, 'Clusters (3 here, 9 there)'],
  [{ kind: 'kmeans', columns, init: 'tree' }, {}, '(k-means++) here, A dendrogram’s cut there)'],
  [{ kind: 'kmeans', columns }, { changes: { seed: 2 } }, 'An option differs: Seed (2 here, 1 there).'],
  [{ kind: 'kmeans', columns }, { changes: { start: 'random' } }, 'It starts from random places'],
  [{ kind: 'kmeans', columns }, { steps: LATER_FILTER }, 'prepared by other steps'],
  [{ kind: 'hierarchical', columns }, { data: dataOf(90) }, 'only a sample'],
  [{ kind: 'dbscan', eps: 0.5 }, {}, 'Radius (eps) (at the knee of the curve here, 0.5 there)'],
  [{ kind: 'mds', dimensions: 3 }, {}, 'Method (Metric here, Classical there) and Dimensions (2 here, 3 there)'],
  [model({ kind: 'cart' }, { formula: 'g ~ .' }), {}, 'in place of the model’s inputs'],
  [model({ kind: 'cart' }, { validation: { kind: 'folds' } }), {}, 'the model holds rows out'],
  [model({ kind: 'adaboost', maxDepth: 3, trees: 5 }), {}, 'Greatest depth (1 here, 3 there)'],
  [model({ kind: 'network', epochs: 3, optimizer: 'sgd' }), {}, 'Optimizer (Adam here, SGD there)'],
])('a watch of %j with %j says what differs', async (analysis, more, difference) => {
  const { note } = await watchedFrom(analysis, more);
  expect(note).toContain('This can end elsewhere than');
  expect(note).toContain(difference);
});

it.each([{ algorithm: 'dbscan' }, { points: 'moons' }, { from: 'removed' }])(
  'a watch that has gone its own way by %j is not compared',
  async (changes) => expect((await watchedFrom({ kind: 'kmeans' }, { changes })).note).toBeUndefined(),
);

it('a report says what differs too', async () => {
  const watch = { id: 'w', kind: 'watch', from: 'o', x: 'a', y: 'b', k: 2, start: 'usual', starts: 10 };
  const recipe = recipeOf({ analyses: [{ id: 'o', kind: 'kmeans', columns }, watch] });
  const workspace = workspaceOf(DATA);
  const { results } = await gather(
    recipe,
    recipe,
    () => 'd.csv',
    async (name, input) => QUERIES[name](input, { workspace, work: workspace.startJob() }),
  );
  expect(results[1].outcome.notes).toEqual([expect.stringContaining('An option differs: Clusters (2 here, 3 there).')]);
});
