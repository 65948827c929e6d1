import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analysisFor, analysisOptions } from '../../src/analyses/registry';
import { startJob } from '../../src/engine/job';
import { indicesWhere } from '../../src/numeric/indices';
import { present } from '../../src/present/registry';
import { takeRows } from '../../src/table/table';
import { analyse, makeTable } from '../support/tables';
import { openTable } from '../support/workspace';
import answers from './answers/answers.json';
import { expectClose, tableFrom, uniformColumns } from './support';

const { data } = answers;
const METHODS = ['classical', 'metric', 'nonmetric'];
const manhattan = (method, more?) => ({ kind: 'mds', distance: 'manhattan', method, ...more });

describe('against R', () => {
  test('prcomp', async () => {
    const { variances, loadings, scores } = await analyse(data, { kind: 'pca' });
    expectClose([variances, Object.values(loadings), scores], Object.values(answers.pca));
  });

  test('cmdscale', async () => {
    const { eigenvalues, explainedShare, points } = await analyse(data, manhattan('classical', { dimensions: 3 }));
    expectClose([eigenvalues, explainedShare, points], Object.values(answers.classical), 1e-8);
  });

  test.each(['metric', 'nonmetric'])('the least %s stress', async (method) => {
    const { stress, byDimension, stressShares } = await analyse(data, manhattan(method));
    expectClose(stress, answers[method], 1e-5);
    expect(byDimension[1].stress).toBe(stress);
    expectClose(
      stressShares.reduce((a, b) => a + b),
      1,
    );
  });
});

describe('limits', () => {
  const long = tableFrom(uniformColumns(1, 5100, 2));

  test('a classical map of straight-line distances takes every row', async () => {
    const { points, notes } = await analyse(long, { kind: 'mds' });
    expect(points).not.toContain(null);
    expect(notes).toEqual([expect.stringContaining('Stress is measured on a random sample of 5,000')]);
  });

  test('any other map takes a sample, and says so', async () => {
    const { points, notes } = await analyse(long, { kind: 'mds', method: 'metric' });
    expect(points.filter(Boolean)).toHaveLength(2000);
    expect(notes).toEqual([expect.stringContaining('sample of 2,000 of the 5,100 rows')]);
  });

  test('a fit that is cut short says so', async () => {
    const { notes } = await analyse(data, manhattan('metric', { maxIterations: 2 }));
    expect(notes).toEqual([expect.stringContaining('still falling after 2 iterations')]);
  });
});

describe('coordinates as columns', () => {
  const ATTACH = [{ kind: 'attach', analysis: 'm' }];
  const rowsOf = (a, b) => a.map((value, row) => [value, b[row]]);

  test('are the scores, with a gap for a row that has one', async () => {
    const { table, result } = openTable({ ...data, a: data.a.with(0, null) });
    const analysis = { id: 'm', kind: 'pca' };
    const [{ PC1, PC2, PC3 }, { scores }] = [await table(ATTACH, analysis), await result([], analysis)];
    expect([PC1[0], scores[0], PC3]).toEqual([null, null, undefined]);
    expectClose(
      rowsOf(PC1, PC2).slice(1),
      scores.slice(1).map((row) => row.slice(0, 2)),
    );
  });

  test.each(METHODS)('are the points of a %s map', async (method) => {
    const { table, result } = openTable(data);
    const analysis = manhattan(method, { id: 'm' });
    const { MDS1, MDS2 } = await table(ATTACH, analysis);
    expectClose(rowsOf(MDS1, MDS2), (await result([], analysis)).points, 1e-8);
  });

  test.each(METHODS)('rows that a %s map never saw land at their true distances', async (method) => {
    const [x, y] = uniformColumns(3, 80, 2);
    const analysis = { id: 'm', kind: 'mds', method, standardize: false };
    const { attachment } = analysisFor(analysis);
    const options = analysisOptions.parse(analysis);
    const whole = makeTable(tableFrom([x, y]));
    const learned = await attachment.learn(
      takeRows(
        whole,
        indicesWhere(80, (row) => x[row] < 0.8),
      ),
      options,
      startJob(),
    );
    const [u, v] = (await attachment.apply(learned, whole, { into: 'MDS', options }, startJob())).map(
      ({ values }) => values,
    );
    const from = (a, b) => a.map((_, row) => Math.hypot(a[row] - a[0], b[row] - b[0]));
    expectClose(from(u, v), from(x, y), 0.01);
  });

  test('of a matrix go to its rows, and rankings have none', async () => {
    const { table } = openTable({ name: ['a', 'b', 'c'], a: [0, 1, 5], b: [1, 0, 4], c: [5, 4, 0] });
    const analysis = { id: 'm', kind: 'mds', dimensions: 1 };
    expectClose((await table(ATTACH, { ...analysis, input: 'distances' })).MDS1, [-2, -1, 3]);
    await expect(table(ATTACH, { ...analysis, input: 'rankings' })).rejects.toThrow('not the rows');
  });
});

test('awkward small tables give a clear error, or finite numbers that can be presented', async () => {
  const column = (count) =>
    fc.array(fc.constantFrom(0, 0, 1, 2, 1e-14, 1e9, null), { minLength: count, maxLength: count });
  const tables = fc
    .integer({ min: 1, max: 7 })
    .chain((count) => fc.array(column(count), { minLength: 1, maxLength: 7 }));
  const maps = fc.record({
    kind: fc.constant('mds'),
    method: fc.constantFrom(...METHODS),
    input: fc.constantFrom('columns', 'columns', 'distances', 'similarities', 'rankings'),
    distance: fc.constantFrom('euclidean', 'manhattan', 'mahalanobis', 'gower'),
    stressByDimension: fc.boolean(),
    dimensions: fc.integer({ min: 1, max: 4 }),
  });
  let drawn = 0;
  const property = fc.asyncProperty(
    tables,
    fc.oneof(maps, maps, fc.constant({ kind: 'pca' })),
    async (columns, analysis) => {
      const result = await analyse({ name: columns[0].map((_, row) => `r${row}`), ...tableFrom(columns) }, analysis);
      if (result.error) {
        expect(result.error).not.toContain('could not finish');
        return;
      }
      drawn++;
      const presentation = present(result, analysisOptions.parse({ id: 'it', ...analysis }));
      const text = JSON.stringify([result, presentation], (_, value) =>
        typeof value === 'number' ? String(value) : value,
      );
      expect(text).not.toMatch(/NaN|Infinity|undefined/);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 400 });
  expect(drawn).toBeGreaterThan(100);
});
