import { polygonContains } from 'd3-polygon';
import { describe, expect, it } from 'vitest';
import { renumber } from '../../src/clusters/partition';
import { bandsOf } from '../../src/present/watch/surface';
import { blobs } from '../support/blobs';
import { ordinary, watched } from './support';

// The last scene that the player shows is the result of the ordinary analysis.

/** Three overlapping groups, in columns of unlike units. */
function dataOf(count) {
  const rows = blobs(7, count, 3, 3, 1.6);
  return {
    a: rows.map(([a]) => 1000 + 50 * a),
    b: rows.map(([, b]) => b / 10),
    c: rows.map(([, , c]) => c),
    g: rows.map((_, row) => 'pqr'[row % 3]),
  };
}

const [data, few] = [dataOf(300), dataOf(60)];
const columns = ['a', 'b'];
const plane = { x: 'a', y: 'b', classes: 'g' };

/** As a result numbers them. */
function clustersIn({ dots }) {
  const labels = Int32Array.from(dots.colours);
  renumber(labels);
  return Array.from(labels, (label) => label + 1);
}

const closeTo = (values, digits = 8) => values.map((value) => expect.closeTo(value, digits));
const lastOf = ({ series }, at = 0) => series[at].values.at(-1);
const isFalling = (values) => values.every((value, at) => at === 0 || value <= values[at - 1] * (1 + 1e-12));

describe('clusters', () => {
  it.each([1, 2, 3])('k-means from the centres of seed %i', async (seed) => {
    const { scenes, last, block } = await watched(data, { ...plane, k: 4, seed });
    const centers = scenes[0].centres.map(([a, b]) => ({ a, b }));
    const fit = await ordinary(data, { kind: 'kmeans', columns, k: 4, centers, tolerance: 0 });
    expect(clustersIn(last)).toEqual(fit.clusters);
    expect(last.centres.flat().sort((p, q) => p - q)).toEqual(
      closeTo(fit.centers.flatMap(Object.values).sort((p, q) => p - q)),
    );
    expect(lastOf(block.charts[0])).toBeCloseTo(fit.totalWithinSS, 8);
    expect(scenes).toHaveLength(2 * fit.iterations);
    expect(isFalling(block.charts[0].series[0].values.slice(1))).toBe(true);
  });

  it.each(['full', 'diagonal', 'spherical'])('EM with %s covariances', async (covariance) => {
    const { last, block } = await watched(data, { ...plane, algorithm: 'mixture', covariance, start: 'usual' });
    const fit = await ordinary(data, { kind: 'mixture', columns, covariance, starts: 1 });
    expect(clustersIn(last)).toEqual(fit.clusters);
    expect(lastOf(block.charts[0])).toBe(fit.logLikelihood);
    expect(block.charts[0].at.at(-1)).toBe(fit.iterations);
    const entries = (ellipses) =>
      ellipses.toSorted((p, q) => p.x - q.x).flatMap(({ x, y, xx, xy, yy }) => [x, y, xx, xy, yy]);
    expect(entries(last.ellipses)).toEqual(closeTo(entries(fit.view.own.ellipses), 6));
  });

  it.each(['ward', 'average', 'complete', 'single', 'centroid'])('merges by %s linkage', async (linkage) => {
    const { scenes, last, block } = await watched(few, { ...plane, algorithm: 'hierarchical', linkage, k: 4 });
    const fit = await ordinary(few, { kind: 'hierarchical', columns, linkage, k: 4 });
    expect(block.merges.brackets.map(({ height }) => height)).toEqual(fit.heights);
    expect(clustersIn(last)).toEqual(fit.clusters);
    expect(scenes.at(-2).hulls).toHaveLength(1);
  });

  it.each([undefined, 0.2])('DBSCAN with a radius of %s', async (eps) => {
    const { scenes, last } = await watched(data, { ...plane, algorithm: 'dbscan', eps });
    const fit = await ordinary(data, { kind: 'dbscan', columns, eps });
    expect(clustersIn(last)).toEqual(fit.clusters);
    // The links span each cluster's core points.
    expect(scenes.at(-3).lines).toHaveLength(fit.coreSizes.reduce((sum, size) => sum + size - 1, 0));
  });
});

describe('maps', () => {
  it.each(['metric', 'nonmetric'])('%s scaling', async (method) => {
    const asked = { method, columns: ['a', 'b', 'c'] };
    const { last, block } = await watched(few, { algorithm: 'mds', start: 'usual', ...asked });
    const fit = await ordinary(few, { kind: 'mds', ...asked });
    expect(Array.from(last.dots.x, (x, point) => [x, last.dots.y[point]])).toEqual(fit.points);
    const stresses = block.charts[0].series[0].values;
    expect(stresses.slice(-2)).toEqual(closeTo([fit.stress, fit.stress]));
    expect(isFalling(stresses.slice(0, -1))).toBe(true);
  });
});

describe('models', () => {
  const model = (table, learner, more) =>
    ordinary(table, {
      kind: 'model',
      formula: 'g ~ a + b',
      learner,
      validation: { kind: 'none' },
      predictions: true,
      ...more,
    });
  /** The class of the region that each point lies in. */
  const classesUnder = ({ patches }) =>
    data.a.map((a, row) => {
      const holds = ([low, high], value) => low <= value && value < high;
      return 'pqr'[patches.find(({ x, y }) => holds(x, a) && holds(y, data.b[row])).colour];
    });
  const marked = (table, { dots }) => ({ ...table, part: dots.hollow.map((isTest) => (isTest ? 'test' : 'train')) });
  const validation = { kind: 'column', column: 'part' };
  const UNPRUNED = { kind: 'cart', cp: 0, minSplit: 2 };

  it('a tree', async () => {
    const { scenes, last, block } = await watched(data, { ...plane, algorithm: 'tree', maxLeaves: 10 });
    const fit = await model(data, { ...UNPRUNED, maxLeaves: 10 });
    expect(classesUnder(last)).toEqual(fit.predictions);
    expect(scenes.map(({ patches }) => patches.length)).toEqual(
      Array.from({ length: fit.fit.leaves }, (_, at) => at + 1),
    );
    expect(lastOf(block.charts[0])).toBeCloseTo(1 - fit.train.accuracy, 12);
  });

  it('AdaBoost, at the last round and at an earlier one', async () => {
    const { scenes } = await watched(data, { ...plane, algorithm: 'adaboost', trees: 25 });
    for (const trees of [7, 25])
      expect(classesUnder(scenes[trees])).toEqual(
        (await model(data, { kind: 'adaboost', trees, maxDepth: 1 })).predictions,
      );
    // By the method's definition, what a stump missed then holds (classes - 1) / classes of the weight.
    for (const { dots, inset } of scenes.slice(1))
      expect(inset.scene.ringed.reduce((sum, point) => sum + dots.sizes[point], 0) / 300).toBeCloseTo(2 / 3, 8);
  });

  it('a network, at the last epoch and at an earlier one', async () => {
    const settings = { hidden: [6], activation: 'tanh', learningRate: 0.02 };
    const { result, last, block } = await watched(data, { ...plane, algorithm: 'network', epochs: 30, ...settings });
    const [early, fit] = await Promise.all(
      [5, 30].map((epochs) => model(data, { kind: 'network', epochs, ...settings })),
    );
    const losses = block.charts[0].series[0].values;
    expect([losses[5], losses.at(-1)]).toEqual(closeTo([early.train.logLoss, fit.train.logLoss]));
    expect(result.outcome.predicted).toEqual(fit.predictions);
    // The drawn boundary is traced on a grid, so a point right on it may fall either side.
    const regions = bandsOf(last.surface, block, [0]);
    const agreeing = fit.predictions.filter((level, row) =>
      regions['pqr'.indexOf(level)].bands[0].some((ring) => polygonContains(ring, [data.a[row], data.b[row]])),
    );
    expect(agreeing.length).toBeGreaterThanOrEqual(298);
  });

  it('trees of each depth', async () => {
    const { last, block } = await watched(data, { ...plane, algorithm: 'depth', maxDepth: 6 });
    const [training, test] = block.charts[0].series;
    for (const maxDepth of [1, 3, 6]) {
      const fit = await model(marked(data, last), { ...UNPRUNED, maxDepth }, { validation });
      expect([training.values[maxDepth - 1], test.values[maxDepth - 1]]).toEqual(
        closeTo([1 - fit.train.accuracy, 1 - fit.test.accuracy]),
      );
    }
  });

  it('polynomials of each degree', async () => {
    const { last, block } = await watched(few, { x: 'c', y: 'a', algorithm: 'polynomial', degree: 5 });
    const [training, test] = block.charts[0].series;
    for (const degree of [1, 5]) {
      const formula = `a ~ ${Array.from({ length: degree }, (_, n) => `I(c^${n + 1})`).join(' + ')}`;
      const fit = await model(marked(few, last), { kind: 'linear' }, { formula, validation });
      expect([training.values[degree], test.values[degree]]).toEqual(closeTo([fit.train.rmse, fit.test.rmse], 6));
    }
    expect(isFalling(training.values)).toBe(true);
  });
});
