import { expect, test } from 'vitest';
import { rangeCondition } from '../../src/table/expression/conditions';
import { rowsWhere } from '../../src/table/expression/evaluate';
import { makeTable } from '../support/tables';

const TIMES = ['01-30T23:59:59.999', '01-31T00:00', '01-31T15:30', '01-31T23:59:59.999', '02-01T00:00'].map((text) =>
  Date.parse(`2024-${text}Z`),
);
const TABLE = makeTable({ at: [...TIMES.map((time) => new Date(time)), null] });
const meeting = (condition, table = TABLE) => [...rowsWhere(condition, table)];

test.each([
  ['at <= "2024-01-31"', [0, 1, 2, 3]],
  ['"2024-01-31" >= at', [0, 1, 2, 3]],
  ['at > "2024-01-31"', [4]],
  ['at < "2024-01-31"', [0]],
  ['at >= "2024-01-31"', [1, 2, 3, 4]],
  ['at == "2024-01-31"', [1, 2, 3]],
  ['at != "2024-01-31"', [0, 4]],
  ['isIn(at, "2024-01-30", "2024-01-31T15:30")', [0, 2]],
  ['at + 1 == "2024-02-01"', [1, 2, 3]],
  ['at <= "2024-01-31T00:00"', [0, 1]],
  ['at - "2024-01-31" > 0.5', [2, 3, 4]],
])('%s', (condition, rows) => expect(meeting(condition)).toEqual(rows));

test('a day before 1970 is whole too', () => {
  expect(meeting('at == "1969-12-31"', makeTable({ at: [new Date('1969-12-31T12:00Z'), new Date(0)] }))).toEqual([0]);
});

test('a range of a picture holds its own times and no others', () => {
  for (const [from, low] of TIMES.entries())
    for (const [to, high] of TIMES.entries())
      for (const withLow of [true, false])
        expect(meeting(rangeCondition({ name: 'at', type: 'date' }, low, high, withLow))).toEqual(
          [...TIMES.keys()].filter((at) => at >= from + Number(!withLow) && at <= to),
        );
});
