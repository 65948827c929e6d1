import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startJob } from '../../src/engine/job';
import { readTable } from '../../src/table/read';
import { cellsOf } from '../../src/table/read/cells';
import { openCsv } from '../../src/table/read/csv/source';
import { parseNumber } from '../../src/table/read/numbers';
import { readPart } from '../../src/table/read/part';
import { times } from '../support/lists';
import { cellsOf as cellsOfTable } from '../support/tables';
import { cellsIn, fileOf, readColumn } from './read';

const digits = (minLength, maxLength) => fc.stringMatching(new RegExp(`^[0-9]{${minLength},${maxLength}}$`));
const spelled = fc
  .tuple(
    fc.constantFrom('', '-'),
    fc.bigInt(0n, 10n ** 14n),
    fc.option(digits(0, 17)),
    fc.option(fc.integer({ min: -30, max: 30 })),
  )
  .map(
    ([sign, whole, fraction, power]) =>
      `${sign}${whole}${fraction === null ? '' : `.${fraction}`}${power === null ? '' : `e${power}`}`,
  );

test.each(['.', ','])('bytes give the same numbers as texts, with the mark %s', (decimal) =>
  fc.assert(
    fc.asyncProperty(fc.array(spelled, { minLength: 50, maxLength: 50 }), async (written) => {
      const texts = written.map((text) => text.replace('.', decimal));
      const { x } = await readColumn(texts, { decimal, header: 1, extraRows: 'keep' });
      expect(x).toEqual(texts.map((text) => parseNumber(text, decimal)));
    }),
    { seed: 1, numRuns: 60 },
  ),
);

const DATES = new RegExp(
  '^((19|20|00)[0-9]{2}[-/.][01]?[0-9][-/.][0-3]?[0-9]|[01]?[0-9]/[0-3]?[0-9]/(19|20|00)[0-9]{2}|[0-3]?[0-9][.][01]?[0-9][.]2[01]0[04])' +
    '([T ][0-2]?[0-9]:[0-6][0-9](:[0-6][0-9]([.][0-9]{0,7})?)?( [AP]M)?Z?([-+][01][0-9](:?[03]0?)?)?)?$',
);

test.each(['dmy', 'mdy', 'ymd'] as const)(
  'bytes give the same dates and tally as texts, in the order %s',
  (dateOrder) =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.stringMatching(DATES), { minLength: 100, maxLength: 100 }), async (texts) => {
        const plan = { type: 'date', decimal: '.', dateOrder, isGiven: false } as const;
        const source = await openCsv({ bytes: new Blob([texts.join('\n')]), encoding: 'utf-8', remarks: [] }, {});
        const [{ parts }] = await source.read({ above: 0, below: 0, plans: [plan] }, startJob());
        const cells = cellsOf(texts.length, (row) => texts[row]);
        expect(parts[0]).toEqual(readPart(cells, plan));
      }),
      { seed: 1, numRuns: 40 },
    ),
);

test('texts that differ only far from their start stay apart', async () => {
  const texts = times(3000, (row) => `${'x'.repeat(row % 40)}-${row % 7}${'y'.repeat(row % 11)}`);
  expect((await readColumn(texts)).x).toEqual(texts);
});

test('a category of many texts is read as one of few', () => {
  const piece = fc.constantFrom('a', 'é', '"', '""', ' ', '\t', '\u00a0', '\r\n', ',', "'=", '=', 'NA', 'x'.repeat(14));
  const texts = fc.array(fc.string({ unit: piece, maxLength: 5 }), { minLength: 80, maxLength: 80 });
  const readAll = async (all) => {
    const lines = all.map((text, row) => `${row},"${text.replaceAll('"', '""')}"`);
    return (await cellsIn(['n,x', ...lines].join('\n'), { types: { x: 'category' }, extraRows: 'keep' })).x;
  };
  return fc.assert(
    fc.asyncProperty(texts, async (few) => {
      const many = await readAll([...few, ...times(200, (row) => `text ${row}`)]);
      expect(many.slice(0, few.length)).toEqual(await readAll(few));
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('a wide file of several blocks keeps its columns apart', async () => {
  const cellAt = (row, column) => (column % 7 ? 1000 * row + column : `level ${(row + column) % 3}`);
  const lines = times(2500, (row) => `${row % 900 ? '' : '\n'}${times(150, (column) => cellAt(row, column)).join()}`);
  const cells = await cellsIn([times(150, (column) => `x${column}`).join(), ...lines].join('\n'));
  expect(times(150, (column) => cells[`x${column}`].findIndex((cell, row) => cell !== cellAt(row, column)))).toEqual(
    times(150, () => -1),
  );
  expect(cells.x149).toHaveLength(2500);
});

const ROWS = 120_000;
const LONG = 'a remark that makes its row a long one';

test.each([
  ['empty rows', '\n', (row) => `${row % 1000 ? '' : '\n'}${row},${LONG}`],
  ['cells of two lines', '\r\n', (row) => `${row},"${LONG.replace(' that ', row % 50 ? ' that ' : ' that\n')}"`],
  ['more rows than its start suggests', '\r', (row) => `${row},${LONG}${row < 200 ? ' '.repeat(200) : ''}`],
])('a file of several blocks with %s keeps its rows in order', async (_, lineEnd, lineAt) => {
  const { n, remark } = await cellsIn(['n,remark', ...times(ROWS, lineAt)].join(lineEnd));
  expect([n.length, n.findIndex((value, row) => value !== row)]).toEqual([ROWS, -1]);
  expect(new Set(remark.map((text) => text.replace('\n', ' ')))).toEqual(new Set([LONG]));
});

test('a host that reads into used memory gives the same table, after a byte order mark too', async () => {
  const bytes = Buffer.from(['\ufeffn,remark', ...times(ROWS, (row) => `${row},${LONG}`)].join('\n'));
  const buffers = new Set();
  function readInto(target, position) {
    buffers.add(target.buffer);
    target.set(bytes.subarray(position, position + target.length));
  }
  const { table } = await readTable({ ...fileOf(bytes), readInto }, {}, startJob());
  expect(cellsOfTable(table).n.findIndex((value, row) => value !== row)).toBe(-1);
  expect(table.rowNumbers).toHaveLength(ROWS);
  // The last chunk may be longer than the others.
  expect([1, 2]).toContain(buffers.size);
});
