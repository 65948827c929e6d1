import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countBelow } from '../../src/numeric/indices';
import { randomStream, shuffle } from '../../src/numeric/random';
import { ascendingOrder } from '../../src/numeric/sort';

const plainOrder = (values) =>
  [...values.keys()]
    .filter((i) => !Number.isNaN(values[i]))
    .sort((a, b) => (values[a] < values[b] ? -1 : Number(values[a] > values[b])));

test('the radix sort is a stable sort of any doubles', () => {
  const nearlyEqual = fc.integer({ min: -400, max: 400 }).map((step) => 1e9 + step * 1e-6);
  const kinds = fc.constantFrom(
    fc.double(),
    nearlyEqual,
    nearlyEqual.map((value) => -value),
    fc.constantFrom(0, -0, 1, NaN, -Infinity),
  );
  const lists = kinds.chain((value) => fc.array(value, { maxLength: 900, size: 'max' }));
  const sorts = fc.property(lists, (values) => {
    expect(Array.from(ascendingOrder(Float64Array.from(values)))).toEqual(plainOrder(values));
  });
  fc.assert(sorts, { seed: 1, numRuns: 150 });
});

test('neighbouring seeds and paths start unrelated streams', () => {
  const firsts = Array.from({ length: 4000 }, (_, i) => randomStream(1 + (i % 40), Math.floor(i / 40)).uniform());
  expect(new Set(firsts).size).toBe(4000);
  const tenths = Array.from(
    { length: 10 },
    (_, tenth) => firsts.filter((value) => Math.floor(10 * value) === tenth).length,
  );
  for (const count of tenths) expect(Math.abs(count - 400)).toBeLessThan(70);
});

test('a shuffle gives every order equally often', () => {
  const random = randomStream(1);
  const counts = new Map();
  for (let i = 0; i < 6000; i++) {
    const order = shuffle([1, 2, 3], random).join();
    counts.set(order, (counts.get(order) ?? 0) + 1);
  }
  expect([...counts.values()].map((count) => Math.abs(count - 1000) < 110)).toEqual(Array(6).fill(true));
});

test('the binary search counts the items below a value', () => {
  const small = fc.integer({ min: -9, max: 9 });
  const counts = fc.property(fc.array(small, { maxLength: 40, size: 'max' }), small, (items, value) => {
    expect(
      countBelow(
        items.toSorted((a, b) => a - b),
        value,
      ),
    ).toBe(items.filter((item) => item < value).length);
  });
  fc.assert(counts, { seed: 1, numRuns: 1000 });
});
