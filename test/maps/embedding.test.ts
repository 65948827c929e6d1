import { describe, expect, test } from 'vitest';
import { analysisFor, analysisOptions } from '../../src/analyses/registry';
import { startJob } from '../../src/engine/job';
import { fuzzyWeights, gaussianWeights } from '../../src/maps/embedding/affinities';
import { curveFor } from '../../src/maps/embedding/umap';
import { presentSnapshot } from '../../src/present/live';
import { blobs, columnsOf } from '../support/blobs';
import { hurryTheClock } from '../support/clock';
import { times } from '../support/lists';
import { near } from '../support/near';
import { analyse, makeTable } from '../support/tables';
import { openTable } from '../support/workspace';
import { watched } from '../watch/support';

const apart = (a, b) => Math.hypot(...a.map((value, j) => value - b[j]));
const byNearness = (rows, from) =>
  rows
    .map((row, j) => [apart(row, from), j])
    .sort(([a], [b]) => a - b)
    .map(([, j]) => j);
const sum = (values) => values.reduce((a, b) => a + b, 0);

/** By the definition, at 10 neighbours. */
function trustworthinessOf(rows, points) {
  const excess = rows.map((row, i) => {
    const ranked = byNearness(rows, row);
    return sum(
      byNearness(points, points[i])
        .slice(1, 11)
        .map((j) => Math.max(0, ranked.indexOf(j) - 10)),
    );
  });
  return 1 - (2 * sum(excess)) / (rows.length * 10 * (2 * rows.length - 31));
}

const ROWS = blobs(1, 400, 6, 4);
const FEW = ROWS.slice(0, 80);

test('affinities have the perplexity, or the sum, that is asked for', () => {
  const [distances, weights] = [Float64Array.from(times(30, (i) => 5 + Math.sqrt(i))), new Float64Array(30)];
  gaussianWeights(weights, distances, 10);
  expect(Math.exp(-sum(weights.map((p) => p * Math.log(p))))).toBeCloseTo(10, 1);
  fuzzyWeights(weights, distances);
  expect([weights[0], sum(weights)]).toEqual(near([1, Math.log2(31)], 2));
});

test('UMAP’s curve is that of umap-learn’s find_ab_params', () =>
  expect([0, 0.1, 0.5, 1].map(curveFor)).toEqual(
    near(
      [
        { a: 1.9328, b: 0.7905 },
        { a: 1.5769, b: 0.8951 },
        { a: 0.583, b: 1.3342 },
        { a: 0.115, b: 1.9292 },
      ],
      3,
    ),
  ));

test('t-SNE’s divergence is that of its map, by the definition', async () => {
  // With a third of the others as the perplexity, every pair has an affinity.
  const rows = ROWS.slice(0, 31);
  const { points, divergence } = await analyse(columnsOf(rows), { kind: 'tsne', perplexity: 10, standardize: false });
  const chances = rows.map((row) => {
    const [others, weights] = [byNearness(rows, row).slice(1), new Float64Array(30)];
    gaussianWeights(
      weights,
      Float64Array.from(others, (j) => apart(row, rows[j])),
      10,
    );
    return rows.map((_, j) => weights[others.indexOf(j)] ?? 0);
  });
  const pairs = rows.flatMap((_, i) =>
    times(i, (j) => ({ p: (chances[i][j] + chances[j][i]) / 31, q: 1 / (1 + apart(points[i], points[j]) ** 2) })),
  );
  const total = sum(pairs.map(({ q }) => q));
  expect(divergence).toBeCloseTo(sum(pairs.map(({ p, q }) => p && p * Math.log((p * total) / q))), 4);
});

describe.each(['tsne', 'umap'])('%s', (kind) => {
  test('parts the groups, and reports its trustworthiness exactly', async () => {
    const { points, trustworthiness } = await analyse(columnsOf(ROWS), { kind, standardize: false });
    expect(points.filter((point, i) => byNearness(points, point)[1] % 4 !== i % 4)).toEqual([]);
    expect(trustworthiness).toBeCloseTo(trustworthinessOf(ROWS, points), 6);
    expect(trustworthiness).toBeGreaterThan(0.96);
  });

  test('adds the places that it shows: one for copies, none for a row with a gap', async () => {
    const { table, result } = openTable(columnsOf([...FEW, FEW[0], FEW[1].with(0, null)]));
    const analysis = { id: 'map', kind, flip: [2] };
    const { points } = await result([], analysis);
    const { at1, at2 } = await table([{ kind: 'attach', analysis: 'map', into: 'at' }], analysis);
    expect(at1.map((x, i) => x && [x, at2[i]])).toEqual(points);
    expect(points.slice(-2)).toEqual([points[0], null]);
  });

  test('places new rows among their own group', async () => {
    const options = analysisOptions.parse({ id: 'map', kind });
    const { attachment } = analysisFor(options);
    const learned = await attachment.learn(makeTable(columnsOf(FEW)), options, startJob(), {});
    const all = makeTable(columnsOf(ROWS.slice(0, 120)));
    const [x, y] = await attachment.apply(learned, all, { into: 'at', options }, startJob());
    const points = Array.from(x.values, (value, i) => [value, y.values[i]]);
    const groups = points.slice(80).map((point) => byNearness(points.slice(0, 80), point)[0] % 4);
    expect(groups).toEqual(times(40, (i) => i % 4));
  });

  test('is drawn in its colours as it settles, which changes nothing', async () => {
    const data = { ...columnsOf(FEW), group: times(80, (i) => 'abcd'[i % 4]) };
    const options = analysisOptions.parse({ id: 'map', kind, colour: 'group' });
    const unwatched = await analyse(data, { kind });
    hurryTheClock();
    const seen = [];
    const work = startJob({ show: (snapshot) => seen.length < 3 && seen.push(snapshot()) });
    const context = {
      work,
      steps: [],
      prepared: async () => makeTable(data),
      cached: (_, own, compute) => compute(own),
    };
    expect((await analysisFor(options).run(options, context)).points).toEqual(unwatched.points);
    const [first, last] = [seen[0], seen[2]].map((snapshot) => presentSnapshot(snapshot, options).blocks[0].panels[0]);
    expect(first.marks.map(({ name, x }) => [name, x.length])).toEqual(['a', 'b', 'c', 'd'].map((name) => [name, 20]));
    expect(last.marks[0].x).not.toEqual(first.marks[0].x);
  });

  test('maps four rows or one column, and refuses fewer rows', async () => {
    const { points, notes } = await analyse({ x: [1, 2, 10, 11] }, { kind });
    expect(apart(points[0], points[1])).toBeLessThan(apart(points[0], points[3]));
    expect(notes[0]).toContain('With 4 different rows');
    expect((await analyse({ x: [1, 2, 3, 3] }, { kind })).error).toContain('needs 4 different rows');
  });
});

test('a watched t-SNE ends at the analysis’s map', async () => {
  const data = columnsOf(FEW);
  const { last, block } = await watched(data, { algorithm: 'tsne', start: 'usual', perplexity: 10 });
  const { points, divergence } = await analyse(data, { kind: 'tsne', perplexity: 10 });
  expect(Array.from(last.dots.x, (x, i) => [x, last.dots.y[i]])).toEqual(points);
  const { values } = block.charts[0].series[0];
  expect(values).toHaveLength(block.scenes.length);
  expect(values.at(-1)).toBe(divergence);
  expect(divergence).toBeLessThan(values[0] / 3);
});
