import { describe, expect, test } from 'vitest';
import { mds } from '../../src/analyses/map/mds';
import { analyse, makeTable } from '../support/tables';
import { expectClose } from './support';

const NAMES = ['A', '__proto__', '<b>', 'D', 'E', 'F'];
const PLACES = [
  [0, 0],
  [3, 0],
  [3, 4],
  [0, 4],
  [9, 1],
  [5, 8],
];
const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const distance = (i, j) => gap(PLACES[i], PLACES[j]);

const grid = (cell) => [['name', ...NAMES], ...NAMES.map((name, i) => [name, ...NAMES.map((_, j) => cell(i, j))])];
const csv = (rows) => rows.map((row) => `${row.join()}\n`).join('');
const half = (has, other = '') => grid((i, j) => (has(i, j) ? distance(i, j) : other));
const unlabelled = (rows) => rows.map((row) => row.slice(1));
const ragged = (rows) => rows.map((row) => row.filter((cell) => cell !== ''));
const FULL = grid(distance);

const map = (rows, options?, more?) => analyse(csv(rows), { kind: 'mds', input: 'distances', ...options }, more);
const similar = (rows, conversion) => map(rows, { input: 'similarities', conversion });

function expectPlaces({ points, error }) {
  expect(error).toBeUndefined();
  expectClose(
    points.map((a) => points.map((b) => gap(a, b))),
    PLACES.map((a) => PLACES.map((b) => gap(a, b))),
  );
}

describe('a matrix of distances', () => {
  test.each(
    Object.entries({
      square: FULL,
      lower: half((i, j) => j <= i),
      upper: half((i, j) => j >= i),
      'without a diagonal': half((i, j) => j < i),
      'with zeros for its other half': half((i, j) => j < i, '0'),
      'with short rows': ragged(half((i, j) => j <= i)),
      'with neither a first row nor a last column': half((i, j) => j < i)
        .toSpliced(1, 1)
        .map((row) => row.slice(0, -1)),
      'with its columns in another order': FULL.map(([name, ...cells]) => [name, ...cells.toReversed()]),
      unlabelled: unlabelled(FULL),
      'unlabelled and without a diagonal': unlabelled(half((i, j) => j < i)),
      'without a header': FULL.slice(1),
      'a bare triangle': ragged(unlabelled(half((i, j) => j <= i)).slice(1)),
      'a labelled triangle without a header': ragged(half((i, j) => j <= i).slice(1)),
    }),
  )('%s', async (_, rows) => {
    const result = await map(rows);
    expectPlaces(result);
    expect(result.notes).toEqual([]);
  });

  test('is averaged where asymmetric, with a note', async () => {
    const result = await map(grid((i, j) => distance(i, j) * (i < j ? 1.25 : 0.75)));
    expectPlaces(result);
    expect(result.labels).toEqual(NAMES);
    expect(result.notes).toEqual([expect.stringContaining('asymmetric')]);
  });

  test('loses the column of a row that was filtered out', async () => {
    const result = await map(FULL, {}, { steps: [{ kind: 'filter', where: 'name != "D"' }] });
    expect(result.labels).toEqual(NAMES.toSpliced(3, 1));
    expect(result.notes).toEqual([expect.stringContaining('“D”')]);
  });

  test.each([
    ['no value for “A” and “D”', grid((i, j) => (i + j === 3 && i * j === 0 ? '' : distance(i, j)))],
    ['is negative', grid((i, j) => -distance(i, j))],
    ['holds similarities', grid((i, j) => 20 - distance(i, j))],
    ['Every distance is 0', grid(() => 0)],
    ['too large or too small', grid((i, j) => distance(i, j) * 1e200)],
    ['4 rows and 6 columns', unlabelled(FULL).slice(0, 5)],
  ])('is refused with “%s”', async (words, rows) => expect((await map(rows)).error).toContain(words));
});

describe('similarities', () => {
  const product = (i, j) => PLACES[i][0] * PLACES[j][0] + PLACES[i][1] * PLACES[j][1];

  test.each([
    ['subtract', (i, j) => 20 - distance(i, j)],
    ['reciprocal', (i, j) => (i === j ? '' : 1 / distance(i, j))],
    ['gram', product],
  ])('become distances by %s', async (conversion, cell) => expectPlaces(await similar(grid(cell), conversion)));

  test('that a conversion cannot take are named', async () => {
    expect((await similar(grid(product), 'reciprocal')).error).toContain('“A” and “__proto__” is 0');
    expect(
      (
        await similar(
          half((i, j) => j < i),
          'gram',
        )
      ).error,
    ).toContain('needs the diagonal');
    expect((await similar(FULL, 'gram')).error).toContain('more like each other');
  });
});

const RANKS = { respondent: [1, 2, 3, 4, 5], a: [1, 1, 3, 2, 1], b: [2, 3, 1, 1, null], c: [3, 2, 2, 3, 2] };

test('ranked items are as far apart as their columns, over the complete answers', async () => {
  const { points, labels, notes } = await analyse(RANKS, { kind: 'mds', input: 'rankings' });
  expect(labels).toEqual(['a', 'b', 'c']);
  expectClose(
    [gap(points[0], points[1]), gap(points[0], points[2]), gap(points[1], points[2])],
    [10, 7, 7].map(Math.sqrt),
  );
  expect(notes).toEqual([expect.stringContaining('1 row'), expect.stringContaining('“respondent”')]);
});

test('a new map recognises what the table holds', () => {
  const inputOf = ([names, ...rows]) =>
    mds.suggest(
      makeTable(Object.fromEntries(names.map((name, j) => [name, rows.map((row) => (row[j] === '' ? null : row[j]))]))),
    ).input;
  expect(inputOf(FULL)).toBe('distances');
  expect(inputOf(half((i, j) => j < i))).toBe('distances');
  expect(inputOf(grid((i, j) => 20 - distance(i, j) + (i < j)))).toBe('similarities');
  expect(inputOf(grid((i, j) => (i + 3 * j + 1) % 5))).toBeUndefined();
  expect(inputOf(grid((i, j) => (j < i ? Math.exp(-distance(i, j) / 2) : '')))).toBe('similarities');
  expect(mds.suggest(makeTable(RANKS))).toMatchObject({ input: 'rankings', columns: ['a', 'b', 'c'] });
});
