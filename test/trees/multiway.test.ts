import { expect, test } from 'vitest';
import { pessimisticErrors } from '../../src/learners/single-trees/multiway/pessimistic';
import { withLevels } from '../../src/table/levels';
import { draws } from '../support/draws';
import { times } from '../support/lists';
import { analyse } from '../support/tables';
import { frameOf, fromCounts, grow } from './support';

test('ID3 splits on the greatest gain, in bits times rows', async () => {
  const { root } = await grow({ weak: 'aaabbbba'.split(''), ...fromCounts({ p: [4, 0], q: [0, 4] }) }, { kind: 'id3' });
  expect(root.split).toMatchObject({ column: 'x', improvement: expect.closeTo(8, 12) });
  // 8 × (1 - H(1/4)).
  expect(root.split.competitors.weak.improvement).toBeCloseTo(8 * (1 - 0.811278124459), 9);
});

test('ID3 refuses a number by name, and bins it from the training rows when asked', async () => {
  const columns = { size: times(8, (row) => row), y: times(8, (row) => (row < 4 ? 'low' : 'high')) };
  const { error } = await analyse(columns, { kind: 'model', formula: 'y ~ .', learner: { kind: 'id3' } });
  expect(error).toContain('“size” holds numbers');
  const { root, predict } = await grow(columns, { kind: 'id3', bins: 2 });
  expect(Object.keys(root.children)).toEqual(['up to 3.5', 'over 3.5']);
  expect([...(await predict(frameOf({ size: [-100, 100] })))[0]]).toEqual([1, 0]);
});

test.each([
  [
    [0, 1, 1, 1, 1, 1],
    ['0', '1'],
  ],
  [
    [0, 1, 9, 9, 9, 9],
    ['up to 4.5', 'over 4.5'],
  ],
])('ID3’s bins keep a number that is mostly at its greatest: %j', async (x, levels) => {
  const { root } = await grow(
    { x, y: x.map((value) => (value === x[5] ? 'usual' : 'rare')) },
    { kind: 'id3', bins: 2 },
  );
  expect(Object.keys(root.children)).toEqual(levels);
});

test.each(['id3', 'c45'])('%s shares a row with a gap among the branches', async (kind) => {
  const { x, y } = fromCounts({ p: [6, 0], q: [0, 3] });
  const { root, predict, view } = await grow({ x: [...x, null], y: [...y, 'k1'] }, { kind });
  expect(root.children.p.counts).toEqual({ k0: 6, k1: expect.closeTo(2 / 3, 10) });
  const gap = { ...frameOf({ x: ['none'] }), inputs: [withLevels(frameOf({ x: ['none'] }).inputs[0], ['p', 'q'])] };
  expect((await predict(gap))[0][0]).toBeCloseTo(0.6, 12);
  expect([view.counts[root.children.p.id], view.counts[root.children.q.id]]).toEqual([7, 3]);
});

test.each(['cart', 'quest', 'id3', 'c45'])('%s predicts by class weights, and still counts rows', async (kind) => {
  const table = fromCounts({ p: [30, 10], q: [60, 0] });
  const { root, predict } = await grow(table, { kind }, { classWeights: [1, 9] });
  expect(root.children.p ?? root.children.left).toMatchObject({
    prediction: 'k1',
    rows: 40,
    counts: { k0: 30, k1: 10 },
  });
  expect((await predict())[1][0]).toBeCloseTo(0.75, 12);
});

test('a leaf without errors expects those of Quinlan’s example', () => {
  const rates = [6, 9, 1].map((rows) => pessimisticErrors(rows, 0, 0.25) / rows);
  expect(rates).toEqual([0.206, 0.143, 0.75].map((rate) => expect.closeTo(rate, 3)));
});

test('C4.5 is the same in any units', async () => {
  const x = draws(1, 200);
  const y = draws(2, 200, (random, row) => `k${Math.floor(3 * x[row] + random.uniform())}`);
  const [plain, tiny] = await Promise.all(
    [1, 1e-9].map((unit) => grow({ x: x.map((v) => v * unit), y }, { kind: 'c45' })),
  );
  expect(plain.leaves).toBeGreaterThan(3);
  expect(await tiny.predict()).toEqual(await plain.predict());
});

test('a split with too many branches to list is left closed', async () => {
  const { root, leaves, notes } = await grow(
    { key: times(5000, (row) => `r${row}`), y: times(5000, (row) => `k${row % 2}`) },
    { kind: 'id3' },
  );
  expect([leaves, root.hiddenLeaves, root.children]).toEqual([5000, 5000, undefined]);
  expect(notes[0]).toContain('too many to list');
});
