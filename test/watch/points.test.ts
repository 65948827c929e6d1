import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { watch } from '../../src/analyses/watch';
import { ALGORITHMS, SHAPES } from '../../src/analyses/watch/options';
import { stillsOf } from '../../src/present/watch/still';
import { blobs, columnsOf } from '../support/blobs';
import { times } from '../support/lists';
import { watched } from './support';

const algorithms = Object.keys(ALGORITHMS).filter((algorithm) => algorithm !== 'apriori');
const NO_NUMBERS = { word: ['a', 'b', 'a'] };
const QUICK = { epochs: 5, trees: 5 };

function expectSound({ summary, scenes, block }) {
  for (const text of [...summary, ...scenes.map((scene) => scene.text)])
    expect(text).not.toMatch(/NaN|undefined|Infinity|∞|^$/);
  for (const { dots } of scenes) expect([...dots.x, ...dots.y].every(Number.isFinite)).toBe(true);
  for (const { at, series } of block.charts ?? [])
    for (const values of [at, ...series.map((line) => line.values)]) expect(values).toHaveLength(scenes.length);
  expect(block.ranges.every(([low, high]) => low < high)).toBe(true);
  expect(stillsOf(block)[0].caption).toBe(scenes.at(-1).text);
}

describe.each(algorithms)('%s', (algorithm) => {
  it('has steps on every shape, and the same ones each time', async () => {
    for (const points of Object.keys(SHAPES)) {
      const shown = await watched(NO_NUMBERS, { algorithm, points, ...QUICK });
      expectSound(shown);
      expect(shown.scenes.length).toBeGreaterThan(2);
      if (points === 'moons')
        expect((await watched(NO_NUMBERS, { algorithm, points, ...QUICK })).result).toEqual(shown.result);
    }
  });

  it('keeps a blank canvas, and says what to paint', async () => {
    const { result, scenes } = await watched(NO_NUMBERS, { algorithm, points: 'painted' });
    expect(scenes.map(({ text }) => text)).toEqual([expect.stringMatching(/^Paint .* to begin\.$/)]);
    expect(result.outcome).toBeNull();
  });

  it('takes any few points, however they coincide', async () => {
    const place = fc.constantFrom(0, 2.5, 2.51, 10);
    const dabs = fc.array(fc.tuple(place, place, fc.constantFrom(0, 2, 3)), { maxLength: 12 });
    await fc.assert(
      fc.asyncProperty(dabs, async (painted) =>
        expectSound(await watched(NO_NUMBERS, { algorithm, points: 'painted', painted, minPoints: 2, ...QUICK })),
      ),
      { seed: 1, numRuns: 25 },
    );
  });
});

describe('a table', () => {
  const large = { ...columnsOf(blobs(1, 1000, 2)), g: times(1000, (row) => (row < 10 ? null : row % 3)) };

  it('is sampled when it is large, and says so with its gaps', async () => {
    const { result, last } = await watched(large, { algorithm: 'tree' });
    expect(result.notes).toEqual([
      'Left out: 10 rows with a gap in “g”.',
      'This is a random sample of 400 of the 990 rows.',
    ]);
    expect([...last.dots.x]).toEqual(result.rowNumbers.map((row) => large[result.view.x.name][row - 1]));
  });

  it('is drawn on the columns that tell its classes apart', async () => {
    const rows = blobs(2, 90, 4, 1).map((row, at) => row.map((value, j) => value + (j < 2 ? 0 : 3 * (at % 3))));
    const data = {
      id: times(90, (row) => row + 1),
      ...columnsOf(rows),
      species: times(90, (row) => 'pqr'[row % 3]),
    };
    const { block } = await watched(data, { algorithm: 'adaboost' });
    expect(block.titles.toSorted()).toEqual(['x2', 'x3']);
    expect(block.legend.map(({ name }) => name)).toEqual(['p', 'q', 'r']);
  });

  it('without two columns of numbers starts on made-up points', () => {
    expect(watch.suggest({ columns: [], rowNumbers: Int32Array.of(1) })).toEqual({ kind: 'watch', points: 'blobs' });
  });

  it.each([
    [NO_NUMBERS, {}, /two columns of numbers/],
    [large, { x: 'x0', y: 'x0' }, /“x0” runs both across and up/],
    [large, { algorithm: 'tree', classes: 'x0' }, /“x0” has over 8 different values/],
    [columnsOf(blobs(1, 20, 2)), { algorithm: 'network' }, /learns classes/],
    [{ a: [1, 1, 1], b: [1, 2, 4] }, { x: 'a', y: 'b' }, /“a” is the same in every row/],
    [{ a: [1, 5, 1], b: [1, 2, 1] }, { x: 'a', y: 'b' }, /at least 3 different points/],
  ])('that cannot be watched is refused: %#', async (data, options, message) => {
    await expect(watched(data, options)).rejects.toThrow(message);
  });
});

describe('dragged centres', () => {
  const centers = [
    { x: 0, y: 0 },
    { x: 0.1, y: 0 },
    { x: 10, y: 10 },
  ];
  const startOf = async (options) => (await watched(NO_NUMBERS, { points: 'blobs', ...options })).scenes[0].centres;

  it('are where k-means starts', async () => expect(await startOf({ centers })).toEqual(centers.map(Object.values)));

  it('are dropped once they no longer fit', async () => {
    expect(await startOf({ centers, k: 2 })).toEqual(await startOf({ k: 2 }));
    expect(await startOf({ centers: centers.map(({ x, y }) => ({ a: x, y })) })).toEqual(await startOf({}));
  });
});

describe('the made-up points teach what they are for', () => {
  it.each(Object.entries({ blobs: 3, moons: 2, rings: 2 }))('DBSCAN finds the %s', async (points, k) => {
    expect((await watched(NO_NUMBERS, { algorithm: 'dbscan', points })).result.outcome.k).toBe(k);
  });

  it.each(Object.entries({ polynomial: 'wave', depth: 'blobs' }))('%s over-fits the %s', async (algorithm, points) => {
    const { errors } = (await watched(NO_NUMBERS, { algorithm, points })).result.outcome;
    const least = Math.min(...errors.map(({ test }) => test));
    expect(errors[0].test).toBeGreaterThan(least);
    expect(errors.at(-1).test).toBeGreaterThan(1.25 * least);
  });
});

describe('a map of a table', () => {
  const data = { a: times(30, (i) => i + 0.5), b: times(30, (i) => (i * 7) % 11), bad: times(30, (i) => i % 2) };

  it('does not measure the classes that colour it', async () => {
    const { result } = await watched(data, { algorithm: 'mds', classes: 'bad' });
    expect(result.view.measured).not.toContain('bad');
  });

  it('is linked to rows only where its points are rows', async () => {
    const kept = await watched(data, { algorithm: 'mds' }, [{ kind: 'filter', where: 'a >= 25' }]);
    expect([...kept.block.rows]).toEqual([26, 27, 28, 29, 30]);
    for (const options of [{ points: 'blobs' }, { input: 'rankings' }])
      expect((await watched(data, { algorithm: 'mds', ...options })).block.rows).toBeUndefined();
  });
});
