import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analysisFor, analysisOptions } from '../../src/analyses/registry';
import { agreementOf } from '../../src/clusters/agreement';
import { startJob } from '../../src/engine/job';
import { present } from '../../src/present/registry';
import { times } from '../support/lists';
import { analyse, makeTable, recipeOf, workspaceOf } from '../support/tables';
import { blobs, check, columnsOf, euclidean, expectClose } from './support';

const KINDS = ['kmeans', 'kmedoids', 'hierarchical', 'mixture', 'dbscan', 'cluster-count'];
const rows = blobs(7, 90, 3, 3, 12);
const planted = times(90, (i) => (i % 3) + 1);
const data = { ...columnsOf(rows), group: planted.map((number) => `g${number}`) };
const presented = (result, options) => present(result, analysisOptions.parse({ id: 'it', ...options }));
const OWN = { dbscan: { eps: 0.6 } };

test.each(KINDS)('%s finds planted groups, and adds them by name', async (kind) => {
  const options = { kind, truth: 'group', names: ['<b>', '', '<b>'], ...OWN[kind] };
  const found = await analyse(data, options);
  const result = found.chosen ?? found;
  expect(result.clusters).toEqual(planted);
  expect(result.names).toEqual(['<b>', 'Cluster 2', '<b> (3)']);
  expect(result.agreement).toMatchObject({ adjustedRand: 1, purity: 1 });
  expect(presented(found, options).summary.join(' ')).toContain('of 30 rows each');
});

test.each(KINDS)('%s places rows that it never saw, and learns nothing from them', async (kind) => {
  const { attachment } = analysisFor({ kind });
  const options = analysisOptions.parse({ id: 'it', kind, names: ['a', 'b', 'c'], ...OWN[kind] });
  const work = startJob();
  const learned = await attachment.learn(makeTable(columnsOf(rows.slice(0, 60))), options, work, {});
  const table = makeTable(columnsOf([...rows, [null, 0, 0], [1e6, 0, 0]]));
  const [{ codes, levels }] = await attachment.apply(learned, table, { output: 'clusters', into: 'c', options }, work);
  expect([...codes.subarray(0, 91)]).toEqual([...planted.map((number) => number - 1), -1]);
  expect(levels).toEqual(kind === 'dbscan' ? ['a', 'b', 'c', '0'] : ['a', 'b', 'c']);
  expect(codes[91] === 3).toBe(kind === 'dbscan');
});

test('a matrix of distances gives the clusters of the rows that it came from', async () => {
  const some = rows.slice(0, 24);
  const matrix = { name: some.map((_, i) => `x${i}`), ...columnsOf(some.map((a) => some.map((b) => euclidean(a, b)))) };
  for (const own of [{ kind: 'kmedoids' }, { kind: 'hierarchical', linkage: 'average' }, { kind: 'dbscan', eps: 4 }]) {
    const given = await analyse(matrix, { ...own, input: 'distances' });
    const measured = await analyse(columnsOf(some), { ...own, standardize: false });
    expect(given.clusters).toEqual(measured.clusters);
    expect(given.items.x1).toBe(2);
    expectClose([given.silhouette.mean], [measured.silhouette.mean]);
  }
});

test('columns cluster by their correlation, with or without its sign', async () => {
  const { x0, x1, x2 } = columnsOf(blobs(1, 200, 3, 1));
  const table = { a: x0, b: x1, minusA: x0.map((x, i) => 0.1 * x2[i] - x), flat: x0.map(() => 1) };
  const options = { kind: 'hierarchical', input: 'correlations', linkage: 'average', k: 2 };
  const result = await analyse(table, options);
  expect(result.items).toEqual({ a: 1, b: 2, minusA: 1 });
  expect(result.notes).toEqual([expect.stringContaining('flat')]);
  expect(JSON.stringify(presented(result, options))).toContain('a and minusA');
  const { items } = await analyse(table, { ...options, ignoreSign: false });
  expect(items.a).not.toBe(items.minusA);
});

test('past its limit a tree is of a sample, says so, and still places every row', async () => {
  const result = await analyse(columnsOf(blobs(7, 4500, 2, 3, 30)), {
    kind: 'hierarchical',
    linkage: 'divisive',
    silhouette: false,
  });
  expect(result.notes.join(' ')).toMatch(/sample of 4,000 of the 4,500/);
  expect(result.clusters).toEqual(times(4500, (i) => (i % 3) + 1));
});

test('k-means can start from a dendrogram’s cut', async () => {
  const loose = columnsOf(blobs(3, 120, 2, 1));
  const { centers } = await analyse(loose, { kind: 'hierarchical', linkage: 'complete', k: 5 });
  const fromTree = await analyse(loose, { kind: 'kmeans', init: 'tree', linkage: 'complete', k: 5 });
  expect(fromTree.clusters).toEqual((await analyse(loose, { kind: 'kmeans', centers, k: 5 })).clusters);
});

test('a mixture with a flat cluster never counts as best', async () => {
  const x = [...blobs(1, 80, 1, 1).flat(), 2.5, 2.5, 2.5];
  const { criteria, best } = await analyse({ x }, { kind: 'cluster-count', method: 'mixture', to: 8 });
  expect(Object.values(criteria).some(({ isFlat }) => isFlat)).toBe(true);
  expect(criteria[best].isFlat).toBe(false);
});

test('a new cut or a new name is not estimated as a new fit', async () => {
  const workspace = workspaceOf(data);
  const source = recipeOf({});
  for (const [kind, change] of [
    ['hierarchical', { k: 4 }],
    ['kmeans', { names: ['a'] }],
  ]) {
    const [first, next] = [{}, change].map((own) =>
      analysisOptions.parse({ id: 'it', kind, silhouette: false, ...own }),
    );
    expect(await workspace.estimate(source, next, startJob())).toBeGreaterThan(0);
    await workspace.analyse(source, first, startJob());
    expect(await workspace.estimate(source, next, startJob())).toBe(0);
  }
});

test('agreement counts pairs and information', () => {
  const { rand, adjustedRand, pairF1, purity, nmi } = agreementOf([
    [2, 0],
    [1, 1],
  ]);
  const [clusters, classes, joint] = [1, 2 - 0.75 * Math.log2(3), 1.5];
  expectClose([rand, adjustedRand, pairF1, purity, nmi], [0.5, 0, 0.4, 0.75, 2 * (1 - joint / (clusters + classes))]);
});

test('suggestions leave out identifiers and constants', () => {
  const table = makeTable({ id: times(90, (i) => i + 1), ...data, flat: planted.map(() => 4) });
  for (const kind of [...KINDS, 'distances'])
    expect(analysisFor({ kind }).suggest(table).columns).toEqual(['x0', 'x1', 'x2']);
});

test.each([...KINDS, 'distances'])('%s meets awkward tables with a sound result or a clear error', async (kind) => {
  const cell = fc.constantFrom(0, 0, 1, 1, 2, -3.5, 0.1, 1e9, 1e-9, null);
  const tables = fc
    .integer({ min: 1, max: 3 })
    .chain((width) => fc.array(fc.tuple(...times(width, () => cell)), { minLength: 1, maxLength: 14 }));
  const choices = fc.record({
    k: fc.integer({ min: 1, max: 4 }),
    standardize: fc.boolean(),
    distance: fc.constantFrom('euclidean', 'manhattan', 'mahalanobis', 'gower'),
    linkage: fc.constantFrom('single', 'complete', 'average', 'centroid', 'ward', 'divisive'),
    method: fc.constantFrom('kmeans', 'kmedoids', 'hierarchical', 'mixture'),
    init: fc.constantFrom('kmeans++', 'random', 'tree'),
    minPoints: fc.integer({ min: 1, max: 4 }),
    heatmap: fc.constant(true),
    truth: fc.constant('name'),
  });
  const findBroken = (_, value) => (
    expect(typeof value !== 'number' || Number.isFinite(value), `${_} is ${value}`).toBe(true),
    value
  );
  await check(
    fc.asyncProperty(tables, choices, async (cells, all) => {
      const own = Object.entries(all).filter(([key]) => key in analysisFor({ kind }).options.shape);
      const options = { kind, ...Object.fromEntries(own) };
      const result = await analyse(
        { ...columnsOf(cells), name: cells.map((_, i) => ['__proto__', 'b'][i % 2]) },
        options,
      );
      if (result.error) return !result.error.includes('could not finish');
      const { sizes, k, noise = 0, rows: count } = result.chosen ?? result;
      if (sizes) expect([sizes.filter(Boolean).length, sizes.reduce((a, b) => a + b, noise)]).toEqual([k, count]);
      expect(JSON.stringify([result, presented(result, options)], findBroken)).not.toMatch(/NaN|undefined|Infinity/);
    }),
    120,
  );
});

test('a count of mixtures is refused for its largest before any is fitted', async () => {
  const wide = columnsOf(blobs(1, 30, 500));
  expect((await analyse(wide, { kind: 'cluster-count', method: 'mixture' })).error).toContain(
    'A mixture of 10 clusters takes up to 447 columns, not 500.',
  );
});
