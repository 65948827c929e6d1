import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { startJob } from '../../src/engine/job';
import { previewTable } from '../../src/table/read';
import { workbookOf, zipOf } from '../support/workbooks';
import { cellsIn, fileOf, read } from './read';

const CSV = 'name,n\noak,1\nélm,2\n';
const CELLS = { name: ['oak', 'élm'], n: [1, 2] };
const sheetOf = (n) => [
  ['name', 'n'],
  ['ash', n],
];
const BOOK = workbookOf({ March: sheetOf(3), April: sheetOf(4) });
const LITTER = { 'out/': '', '__MACOSX/out/._a.csv': '\0\x05', 'out/.DS_Store': '\0', 'out/~$a.xlsx': 'lock' };

/** The zip with a field of its last entry in the directory changed. */
function withField(zip, offset, value, length = 2) {
  const bytes = Buffer.from(zip);
  bytes.writeUIntLE(value, bytes.lastIndexOf('PK\x01\x02') + offset, length);
  return bytes;
}

describe.each([
  ['gzip', (name, content) => [gzipSync(content), `${name}.gz`]],
  ['a zip', (name, content) => [zipOf({ ...LITTER, 'README.txt': 'Hello', [`out/${name}`]: content }), 'a.zip']],
  ['a zip that only stores', (name, content) => [zipOf({ [name]: content }, { level: 0 }), 'a.zip']],
  ['gzip in a zip', (name, content) => [zipOf({ [`${name}.gz`]: gzipSync(content) }), 'a.zip']],
])('%s', (_, pack) => {
  test.each([
    ['a.csv', Buffer.from(CSV + 'ash,3\n'.repeat(20_000))],
    ['a.txt', Buffer.from(`\ufeff${CSV}`, 'utf16le')],
    ['a.json', Buffer.from('[{"a": 1}, {"a": 2}]')],
    ['a.xlsx', BOOK],
    ['a.parquet', readFileSync(new URL('files/harbour.parquet', import.meta.url))],
  ])('of %s reads as that file does', async (name, content) => {
    const [packed, packedName] = pack(name, content);
    expect(await read(packed, {}, packedName)).toEqual(await read(content, {}, name));
  });

  test('of a workbook passes the sheet on', async () => {
    expect((await cellsIn(pack('a.xlsx', BOOK)[0], { sheet: 'April' })).n).toEqual([4]);
  });
});

test('gzip may have several members', async () => {
  expect(await cellsIn(Buffer.concat([CSV.slice(0, 9), CSV.slice(9), ''].map((part) => gzipSync(part))))).toEqual(
    CELLS,
  );
});

describe('a zip of several tables', () => {
  const zip = zipOf({ 'notes.txt': 'a\n0', 'out/a.csv': CSV, 'out/b.tsv': 'x\ty\n1\t2', 'c.xlsx': BOOK, ...LITTER });

  test('gives the likeliest, and asks', async () => {
    expect(await read(zip)).toMatchObject({
      cells: CELLS,
      sheets: ['out/a.csv', 'out/b.tsv', 'c.xlsx', 'notes.txt'],
      settings: { sheet: 'out/a.csv' },
      ambiguous: ['sheet'],
      said: expect.stringContaining('“out/b.tsv”'),
    });
  });

  test.each(['out/b.tsv', 'b.tsv'])('gives %s when asked', async (sheet) => {
    expect(await read(zip, { sheet })).toMatchObject({
      cells: { y: [2] },
      settings: { sheet: 'out/b.tsv' },
      notes: [],
    });
  });

  test('offers the sheets of a workbook among them', async () => {
    const file = fileOf(zip);
    const { sheets, settings } = await previewTable(file, { sheet: 'c.xlsx' }, startJob());
    expect([sheets.slice(2, 5), settings.sheet]).toEqual([['c.xlsx', 'c.xlsx/March', 'c.xlsx/April'], 'c.xlsx/March']);
    expect((await previewTable(file, {}, startJob())).settings.sheet).toBe('out/a.csv');
    expect(await read(zip, { sheet: 'c.xlsx/April' })).toMatchObject({ cells: { n: [4] }, notes: [] });
  });

  test('says which it has', () => expect(read(zip, { sheet: 'd.csv' })).rejects.toThrow(/no table “d.csv”.*“c.xlsx”/));
});

test('a name that is not marked as UTF-8 is in the code page of DOS', async () => {
  const zip = Buffer.from(zipOf({ 'a.csv': CSV, 'caf_.csv': CSV }));
  zip[zip.lastIndexOf('caf_') + 3] = 0x82;
  expect((await read(zip)).sheets).toEqual(['a.csv', 'café.csv']);
});

test('a zip may give its sizes in 64 bits', async () => {
  expect(await cellsIn(readFileSync(new URL('files/zip64.zip', import.meta.url)))).toEqual(CELLS);
});

const ONE = zipOf({ 'a.csv': CSV });
const GZIP = gzipSync(CSV);
const changed = (bytes, at) => bytes.map((byte, place) => (place === at ? byte ^ 1 : byte));
const STORED = zipOf({ 'a.csv': CSV }, { level: 0 });

test.each([
  ['half a gzip file', GZIP.subarray(0, 20), /damaged or incomplete/],
  ['gzip without its last byte', GZIP.subarray(0, -1), /damaged or incomplete/],
  ['gzip with a wrong checksum', changed(GZIP, GZIP.length - 6), /damaged/],
  ['gzip whose second member is cut', Buffer.concat([GZIP, GZIP.subarray(0, 20)]), /damaged/],
  ['half a zip', ONE.subarray(0, 60), /its end is missing/],
  ['a zip with a changed digit', changed(STORED, Buffer.from(STORED).indexOf('1\n')), /damaged.*“a.csv”/],
  ['a zip that understates its size', withField(ONE, 24, 5, 4), /damaged/],
  ['a zip that overstates it', withField(ONE, 24, 2 ** 30, 4), /250 times its size/],
  ['a password', withField(ONE, 8, 1), /has a password/],
  ['another compression', withField(ONE, 10, 14), /compressed by LZMA/],
  ['an empty zip', zipOf({}), /holds no files/],
  ['a zip of other things', zipOf({ 'a.png': 'x', 'b.doc': 'y' }), /no table, only “a.png” and “b.doc”/],
  ['a zip of an old workbook', zipOf({ 'a.xls': Buffer.from('d0cf11e0', 'hex'), 'b.pdf': 'x' }), /“a.xls” is an old/],
  ['a packed tar archive', gzipSync(`${'a.csv'.padEnd(257, '\0')}ustar\u000000`), /tar archive/],
  ['layer upon layer', gzipSync(gzipSync(gzipSync(GZIP))), /too many layers/],
])('%s is refused with its cause', async (_, content, message) => {
  await expect(read(content)).rejects.toMatchObject({ name: 'Problem', message: expect.stringMatching(message) });
});
