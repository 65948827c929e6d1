import { expect, test } from 'vitest';
import { openTable } from '../support/workspace';

const fill = (...columns) => ({ kind: 'impute', columns, with: 'regression' });
const filled = (data, ...columns) => openTable(data).table([fill(...columns)]);

test('agrees with lm on numbers and a category', async () => {
  const data = {
    a: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
    g: ['p', 'q', 'r', 'p', 'q', 'r', 'p', 'q', 'r', 'p'],
    v: [2.1, 5.3, 4.2, 4.4, 9.1, 8, 9.5, 11.9, null, null],
  };
  const { v } = await filled(data, 'v');
  // predict(lm(v ~ a + g, d), d[9:10, ])
  expect(v.slice(8)).toEqual([expect.closeTo(11.4, 10), expect.closeTo(12.4, 10)]);
  expect(v.slice(0, 8)).toEqual(data.v.slice(0, 8));
});

test('a missing input, or an unseen level, counts as its mean', async () => {
  const data = {
    a: [1, 2, 3, 4, 5, 6, null, 10],
    g: [...'pqpqpq'.split(''), 'new', null],
    v: [2, 4, 6, 8, 10, 12, null, null],
  };
  expect((await filled(data, 'v')).v.slice(6)).toEqual([expect.closeTo(7, 10), expect.closeTo(20, 10)]);
});

test('columns fill each other from the values that they had', async () => {
  const data = { a: [1, 2, 3, 4, null, 6, null], b: [2, 4, 6, 9, 10, null, null] };
  const both = await filled(data, 'a', 'b');
  expect(both).toEqual({ a: (await filled(data, 'a')).a, b: (await filled(data, 'b')).b });
  expect([...both.a, ...both.b]).not.toContain(null);
});

test('constants, copies, keys and empty columns do no harm', async () => {
  const a = [1, 2, 3, 4, 5, 6, 7, 8];
  const data = {
    a,
    copy: a,
    same: a.map(() => 0.1),
    key: 'stuvwxyz'.split(''),
    none: a.map(() => null),
    v: a.with(7, null),
  };
  const { v, none } = await filled(data, 'v', 'none');
  expect(v[7]).toBeCloseTo(8, 10);
  expect(none).toEqual(data.none);
  expect((await filled({ a: [1, 2], v: [5, null] }, 'v')).v).toEqual([5, 5]);
});

test('dates are filled, and categories refused', async () => {
  const data = { a: [1, 2, 3, 4], day: ['2024-01-01', '2024-01-03', '2024-01-05', null], g: ['p', 'q', 'p', null] };
  expect((await filled(data, 'day')).day[3]).toBe('2024-01-07');
  await expect(filled(data, 'g')).rejects.toThrow(/“g” holds categories/);
});

test('of more inputs than the rows can bear, the best correlated are kept, whatever their origin and gaps', async () => {
  const wave = (turn) => Array.from({ length: 12 }, (_, row) => Math.sin(turn * (row + 1) ** 2));
  const noise = Object.fromEntries(Array.from({ length: 40 }, (_, j) => [`n${j}`, wave(j + 2)]));
  const [a, v] = [wave(1).map((value) => 1e6 + value), wave(1).map((value) => 3 * value)];
  const data = { ...noise, a, v: v.with(4, null), elsewhere: v.map((value, row) => (row === 4 ? value : null)) };
  expect((await filled(data, 'v')).v[4]).toBeCloseTo(v[4], 6);
});
