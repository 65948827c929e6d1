import { expect, test } from 'vitest';
import { fingerprintText, listFingerprint, rowFingerprints } from '../../src/table/fingerprint';
import { rowCountOf } from '../../src/table/table';
import { makeTable } from '../support/tables';

function fingerprintsOf(columns) {
  const table = makeTable(columns);
  return [...rowFingerprints(table.columns, rowCountOf(table))];
}

test('a row keeps its fingerprint in another place, among other levels and under other names', () => {
  const [ann, bob] = fingerprintsOf({ name: ['Ann', 'Bob'], age: [30, null] });
  expect(fingerprintsOf({ who: ['Al', 'Bob', 'Ann'], years: [1, null, 30] }).slice(1)).toEqual([bob, ann]);
});

test('a change of type leaves it the same', () => {
  expect(fingerprintsOf({ zip: ['1.50', '0'], day: ['2024-03-01', null] })).toEqual(
    fingerprintsOf({ zip: [1.5, -0], day: [new Date('2024-03-01'), null] }),
  );
});

test('rows that differ at all have different fingerprints', () => {
  const cells = [null, ...Array(400).keys(), 0.1, 0.1 + 2 ** -56, -1, 1e300];
  const pairs = { a: cells.flatMap((a) => cells.map(() => a)), b: cells.flatMap(() => cells) };
  expect(new Set(fingerprintsOf(pairs)).size).toBe(cells.length ** 2);
  const codes = ['12345678901234567890', '12345678901234567891', 'ab', 'ba', null];
  expect(new Set(fingerprintsOf({ codes })).size).toBe(codes.length);
});

test('the arithmetic stays as stored recipes know it', () => {
  const rows = fingerprintsOf({ name: ['Ann', null], age: [30.5, 2] });
  expect([...rows, listFingerprint(rows)].map(fingerprintText)).toMatchInlineSnapshot(`
    [
      "15wo0wac5xr",
      "1zc6d99jaaz",
      "1z1zos58j03",
    ]
  `);
});
