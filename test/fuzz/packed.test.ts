import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startJob } from '../../src/engine/job';
import { writeTable } from '../../src/table/write';
import { cellsIn, read } from '../read/read';
import { holds, PATIENCE, unlessRefused } from '../support/seeded';
import { cellsOf, makeTable } from '../support/tables';
import { isoCell, partsOf, raw, shown, zipOf } from '../support/workbooks';
import { BROKEN_UNQUOTED, damaged, damagedBytes, expectWhole, piecesOf } from './support';

const CSV = `name,n\n${'oak,1\nelm,22\n'.repeat(20)}`;
const PARTS = partsOf(
  {
    Data: {
      rows: [
        ['name', 'day', 'hours', 'code'],
        [raw('t="s"', '<v>0</v>'), shown(45_352, 14), shown(1.5, '[h]:mm'), shown(7, '000')],
        [null, isoCell('2024-03-02T10:00:00.5'), isoCell('PT2H'), raw('', '<f>1</f>')],
      ],
      merges: ['A2:A3'],
    },
    Other: [['x'], [1]],
  },
  { strings: ['<r><t>oak</t></r>'] },
);

test.each([
  ['gzip', gzipSync(CSV)],
  ['zip', zipOf({ 'a.csv': CSV })],
  ['zip that only stores', zipOf({ 'a.csv': CSV }, { level: 0 })],
  ['workbook', zipOf(PARTS)],
])('a damaged %s gives the same cells or a plain problem', PATIENCE, async (_, sound) => {
  const expected = await cellsIn(sound);
  // With a broken signature it is another kind of file.
  const files = damagedBytes(fc.constant(sound)).filter((bytes) => [0, 1, 2, 3].every((at) => bytes[at] === sound[at]));
  await holds(files, { results: 40 }, async (bytes) => {
    const reading = await unlessRefused(() => read(bytes), BROKEN_UNQUOTED);
    if (reading) expect(reading.cells).toEqual(expected);
    return Boolean(reading);
  });
});

const XML = [
  '<',
  '>',
  '/',
  '"',
  '&',
  '&#99999999;',
  '<![CDATA[',
  '<!--',
  '<c>',
  '</c>',
  '<row>',
  '<is>',
  '<v>',
  '-',
  '9999',
  'e300',
  'ZZ',
];
const brokenParts = fc
  .constantFrom(...Object.keys(PARTS), ...Array(6).fill('xl/sheets/0.xml'))
  .chain((path) => damaged(fc.constant(PARTS[path]), XML).map((xml) => ({ [path]: xml })));

test('a workbook with broken XML gives a whole table or a plain problem', PATIENCE, () =>
  holds(brokenParts, { results: 200 }, async (broken) => {
    const reading = await unlessRefused(() => read(zipOf({ ...PARTS, ...broken })), BROKEN_UNQUOTED);
    if (reading) expectWhole(reading);
    return Boolean(reading);
  }),
);

const texts = piecesOf([...Array.from('<>&"\' \n\0\x1fé😀'), '_x0041_', ']]>', '&amp;'], 5).map((text) => `a${text}z`);
const numbers = fc.oneof(
  fc.double({ noNaN: true, noDefaultInfinity: true }).filter(Boolean),
  fc.tuple(fc.maxSafeInteger(), fc.nat(20)).map(([digits, places]) => Number(`${digits}e-${places}`)),
);
const dates = fc.date({ min: new Date('1900-03-01'), max: new Date('9999-12-31'), noInvalidDate: true });

test('any texts, numbers and dates come back from a workbook as they were', PATIENCE, () =>
  holds(fc.array(fc.tuple(texts, numbers, dates), { minLength: 1, maxLength: 6 }), { results: 60 }, async (rows) => {
    const [text, number, date] = [0, 1, 2].map((at) => rows.map((row) => row[at]));
    const table = makeTable({ text, number, date });
    expect(await cellsIn(await writeTable(table, 'xlsx', startJob()), { extraRows: 'keep' })).toEqual(cellsOf(table));
    return true;
  }),
);
