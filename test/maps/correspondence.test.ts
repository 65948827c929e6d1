import fc from 'fast-check';
import { expect, test } from 'vitest';
import { correspondenceOf } from '../../src/maps/correspondence';
import { analyse } from '../support/tables';
import { expectClose } from './support';

const sum = (values) => values.reduce((a, b) => a + b, 0);
const tables = fc.integer({ min: 2, max: 7 }).chain((width) =>
  fc.array(fc.array(fc.integer({ min: 1, max: 90 }), { minLength: width, maxLength: width }), {
    minLength: 2,
    maxLength: 7,
  }),
);

test('rows lie their chi-square distance apart, and at the mean of the columns’ standard coordinates', () =>
  fc.assert(
    fc.property(tables, (table) => {
      const { inertia, masses, axes } = correspondenceOf(table);
      const [first, second] = table.map((row) => row.map((count) => count / sum(row)));
      const columnsOf = (values) => [...values].slice(table.length);
      expect(sum(axes.map((axis) => (axis[0] - axis[1]) ** 2))).toBeCloseTo(
        sum(columnsOf(masses).map((mass, j) => (first[j] - second[j]) ** 2 / mass)),
        9,
      );
      for (const [k, axis] of axes.entries())
        expect(axis[0]).toBeCloseTo(sum(columnsOf(axis).map((at, j) => first[j] * at)) / Math.sqrt(inertia[k]), 8);
    }),
    { seed: 1, numRuns: 60 },
  ));

const counted = { brand: 'aaabbbcccd'.split(''), word: 'xyzxyzxyzx'.split(''), n: [30, 8, 5, 6, 25, 9, 7, 10, 21, 0] };
const MAP = { kind: 'correspondence', rows: 'brand', columns: 'word' };
const weights = { column: 'n', as: 'frequency' };

test('a count stands for that many rows', async () => {
  const repeated = (values) => values.flatMap((value, row) => Array(counted.n[row]).fill(value));
  const long = await analyse({ brand: repeated(counted.brand), word: repeated(counted.word) }, MAP);
  const short = await analyse(counted, { ...MAP, weights });
  expect({ ...short, rows: 0 }).toEqual({ ...long, rows: 0 });
  expectClose(sum(short.inertia) * sum(counted.n), short.test.statistic);
});

test('shares make the same map, with no test', async () => {
  const shares = await analyse({ ...counted, n: counted.n.map((count) => count / 7) }, { ...MAP, weights });
  expectClose(shares.inertia, (await analyse(counted, { ...MAP, weights })).inertia);
  expect(shares.test).toBeNull();
});

test.each([
  [{ ...counted, n: counted.n.with(2, -1) }, 'negative in row 3'],
  [{ ...counted, n: counted.n.with(2, null) }, 'missing in row 3'],
  [{ ...counted, n: counted.n.map((count) => Math.sign(count)) }, 'nothing to map'],
])('a table that has no map says why: %#', async (data, cause) =>
  expect((await analyse(data, { ...MAP, weights })).error).toContain(cause),
);
