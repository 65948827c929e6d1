import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { startJob } from '../../src/engine/job';
import { previewTable } from '../../src/table/read';
import { columnNamed, rowCountOf } from '../../src/table/table';
import { holds, PATIENCE } from '../support/seeded';
import { fileOf, read } from './read';
import { writeSav } from './sav-writer';

const bytesOf = (name) => readFileSync(new URL(`files/packages/${name}`, import.meta.url));
const open = (name, options?) => read(bytesOf(name), options, name);

/** The file with the first `text` in it replaced, one character for each byte. */
const patched = (name, text, by) => Buffer.from(bytesOf(name).toString('latin1').replace(text, by), 'latin1');

describe('SPSS', () => {
  test.each(['plain.sav', 'survey.sav', 'survey.zsav'])('%s is read as it declares', async (name) => {
    const { cells, table, notes, format } = await open(name);
    expect(format).toBe('spss');
    expect(cells).toEqual({
      age: [34, null, 51, 27, 45, 62],
      trust: ['Fully', 'Not at all', 'Mostly', null, 'Not at all', 'Fully'],
      mood: [1, 5, 10, 7, 1, null],
      household_income: [1200.5, null, null, 0, 2500, null],
      born: ['1990-02-28', '1899-12-31', null, '1997-01-01', '1979-07-04', '1962-03-09'],
      asked: [...Array(5).fill('2024-03-01T14:30:05'), null],
      commute: [30_600, 135_000, 10.23, null, 1800, 2700],
      region: ['Upland', 'Coast', 'Upland', null, null, 'Coast'],
      remark: [`${'Příliš žluťoučký kůň. '.repeat(30)}End`, 'short', null, 'NA', 'ünï', 'short'],
    });
    expect(columnNamed(table, 'trust').levels).toEqual(['Not at all', 'Mostly', 'Fully']);
    expect(columnNamed(table, 'region').levels).toEqual(['Upland', 'Coast']);
    expect(columnNamed(table, 'age').description).toBe('Age in years');
    expect(columnNamed(table, 'commute').isDuration).toBe(true);
    expect(notes).toEqual([
      'In “age”, “trust”, “household_income” and “region”, 5 cells are gaps, as they hold a code that the file declares missing.',
      'Only some values of “mood” have labels, so the codes are shown.',
    ]);
  });

  test('a code page, a weight, an open range, and the labels and gaps of a long string', async () => {
    const { cells, table, notes, settings } = await open('weighted.sav');
    expect(settings.encoding).toBe('windows-1250');
    expect(cells).toEqual({
      w: [1.5, 0.5, 1, 2],
      score: [null, 12, null, 5],
      town: ['Západ', 'Jinde', 'Sever', null],
      quarter: ['2020-04-01', '1999-10-01', '2001-01-01', '2001-01-01'],
      stay: [135_000, 30, 3600, 3600],
      answer: ['Other (1)', 'Yes', 'Other (3)', 'Other (3)'],
    });
    expect(columnNamed(table, 'town').description).toBe('Město');
    expect(notes[0]).toBe('The file weights its rows by “w”. Here each row counts once.');
  });

  test('a labelled column gives its codes as a number', async () => {
    const { cells, table } = await open('survey.sav', { types: { trust: 'number' } });
    expect(cells.trust).toEqual([4, 1, 3, null, 1, 4]);
    expect(columnNamed(table, 'trust').description).toMatch(/^How much/);
  });

  test('a date outside the calendar and an infinite number are gaps', async () => {
    const { cells, table, said } = await read(
      writeSav([
        { name: 'day', format: 20, cells: [86_400, 1e18] },
        { name: 'ratio', cells: [1, Infinity] },
      ]),
    );
    expect(cells).toEqual({ day: ['1582-10-15', null], ratio: [1, null] });
    expect([...columnNamed(table, 'ratio').infiniteRows]).toEqual([2]);
    expect(said).toContain('In “day”, 1 cell is a gap, as it holds a date outside the years 1 to 9999.');
  });

  const numbers = fc.oneof(fc.integer({ min: -120, max: 170 }), fc.double({ min: -1e300, max: 1e300, noNaN: true }));
  const texts = (width) =>
    fc
      .string({ unit: fc.constantFrom('a', 'é', '語', 'b        c'), minLength: 1, maxLength: width, size: 'max' })
      .map((text) => new TextDecoder().decode(Buffer.from(text).subarray(0, width), { stream: true }).trim() || null);
  const variables = (rows) =>
    fc.constantFrom(0, 0, 1, 8, 9, 255, 256, 504, 505, 800).chain((width) =>
      fc.record({
        width: fc.constant(width),
        cells: fc.array(fc.option(width ? texts(width) : numbers), { minLength: rows, maxLength: rows }),
      }),
    );
  const packings = fc.record(
    {
      compression: fc.constantFrom(0, 1, 2),
      isBigEndian: fc.boolean(),
      blockSize: fc.constantFrom(61, 800, 0x3ff000),
      rowCount: fc.constant(-1),
    },
    { requiredKeys: ['compression', 'isBigEndian', 'blockSize'] },
  );
  const tables = fc
    .integer({ min: 1, max: 7 })
    .chain((rows) => fc.array(variables(rows), { minLength: 1, maxLength: 4 }));

  test('any cells come back from any compression and byte order', PATIENCE, () =>
    holds(fc.tuple(tables, packings), { results: 80 }, async ([unnamed, packing]) => {
      const named = unnamed.map((variable, at) => ({ ...variable, name: `Délka_of_item_${at}` }));
      const { cells } = await read(writeSav(named, packing));
      expect(cells).toEqual(Object.fromEntries(named.map((each) => [each.name, each.cells])));
      return true;
    }),
  );

  test.each([0, 1, 2])('rows run on over blocks, and a preview stops early (compression %i)', async (compression) => {
    const columns = [1, 0.5, 7].map((step) => ({
      name: `by${step}`,
      cells: Array.from({ length: 12_000 }, (_, row) => (row * step) % 300),
    }));
    const bytes = writeSav(columns, { compression, blockSize: 50_001 });
    expect(Object.values((await read(bytes)).cells)).toEqual(columns.map(({ cells }) => cells));
    expect(rowCountOf((await previewTable(fileOf(bytes), {}, startJob())).table)).toBe(120);
  });

  const one = [{ name: 'x', cells: [1.5, 2.5] }];
  const ones = deflateSync(Buffer.alloc(2 ** 25, 101));
  const bomb = (count, size, rowCount) =>
    writeSav(one, { compression: 2, rowCount, blocks: Array(count).fill({ packed: ones, size }) });
  const wrongSum = deflateSync(Buffer.from([101, 102, 0, 0, 0, 0, 0, 0]));
  wrongSum[wrongSum.length - 1] ^= 1;

  test.each([
    ['more rows than it has bytes', () => writeSav(one, { compression: 1, rowCount: 2e9 }), 'ends too soon'],
    ['half a row, with no count', () => writeSav(one, { rowCount: -1 }).subarray(0, -3), 'ends too soon'],
    ['a wrong checksum', () => writeSav(one, { compression: 2, blocks: [{ packed: wrongSum, size: 8 }] }), 'damaged'],
    ['a block that outgrows its size', () => bomb(1, 1000, -1), 'not of the size that it declares'],
    ['gigabytes once unpacked', () => bomb(70, 2 ** 25, 2), 'unpacks to 2,240 MB'],
    ['too many rows', () => bomb(2, 2 ** 25, 2 ** 26), 'rows, and the limit is 50,000,000'],
    ['a password', () => Buffer.from('\x1c\0\0\0\0\0\0\0ENCRYPTEDSAV\x15\0\0\0'), 'password'],
  ])('a file with %s is refused', (_, make, cause) => expect(read(make())).rejects.toThrow(cause));
});

describe('Stata', () => {
  const panels = [114, 117, 118, 119].flatMap((release) => [`panel-${release}-little.dta`, `panel-${release}-big.dta`]);

  test.each(panels)('%s is read as it declares', async (name) => {
    const { cells, table, format } = await open(name);
    const remark = `${'Déjà vu. '.repeat(20)}End`;
    expect(format).toBe('stata');
    expect(cells).toEqual({
      tiny: [-127, 100, 0],
      small: [-32_767, 32_740, 0],
      large: [-2_147_483_647, 2_147_483_620, 0],
      single: [0.1, null, 16_777_216],
      exact: [0.1 + 0.2, -1e300, null],
      trust: ['Fully', 'Not at all', 'Mostly'],
      town: ['Málaga', null, 'Köln'],
      // pandas writes the long strings of format 117 in UTF-8, and all its other text in Latin-1.
      remark: [remark, null, remark].map((text) =>
        text && name.includes('117') ? expect.stringMatching(/End$/) : text,
      ),
      tc: ['2024-08-15T14:30:05.250', '1959-12-27', null],
      td: ['2024-08-15', '1959-12-27', null],
      tw: ['2024-08-12', '1959-12-24', null],
      tm: ['2024-08-01', '1959-12-01', null],
      tq: ['2024-07-01', '1959-10-01', null],
      th: ['2024-07-01', '1959-07-01', null],
    });
    expect(columnNamed(table, 'trust').levels).toEqual(['Not at all', 'Mostly', 'Fully']);
    expect(columnNamed(table, 'town').description).toBe('Où?');
  });

  test.each([113, 115, 118])('format %i has extended gaps, durations and leap seconds', async (release) => {
    const { cells, table, notes } = await open(`gaps-${release}.dta`);
    expect(cells).toEqual({
      age: [34, null, 51, null],
      trust: ['Fully', null, 'Not at all', 'Not at all'],
      commute: [30_600, 135_000, 10.23, null],
      leap: ['2016-12-31T23:59:59', '2017-01-01', '1960-01-01', null],
    });
    expect(columnNamed(table, 'commute').isDuration).toBe(true);
    expect(notes).toEqual([
      'In “age” and “trust”, 3 cells are gaps, as they hold a code that the file declares missing.',
    ]);
  });

  test('an old format names no encoding, so the reading says which it took', async () => {
    expect((await open('panel-114-big.dta')).said).toContain('names no encoding and is read as windows-1252');
    const { cells, notes } = await open('panel-114-big.dta', { encoding: 'windows-1251' });
    expect([cells.town[0], notes]).toEqual(['Mбlaga', []]);
  });

  test('the weight of svyset gets a note', async () => {
    const entry = `${'_dta'.padEnd(129, '\0')}${'_svy_wvar'.padEnd(129, '\0')}age\0`;
    const bytes = patched('gaps-118.dta', '<characteristics>', `<characteristics><ch>\x06\x01\0\0${entry}</ch>`);
    expect((await read(bytes)).notes[0]).toContain('weights its rows by “age”');
  });

  test.each([
    ['a later format', patched('gaps-118.dta', '118', '121'), 'format 121, and Assay reads 113 to 119'],
    ['an earlier format', patched('gaps-113.dta', 'q', 'n'), 'format 110'],
    ['a wild count of rows', patched('gaps-118.dta', '<N>\x04\0\0\0\0', '<N>\x04\0\0\0\x01'), 'ends too soon'],
    ['a lost tag', patched('gaps-118.dta', '<formats>', '<fxrmats>'), 'damaged: its mark <formats> is missing'],
    ['a lost long string', patched('panel-118-little.dta', 'GSO\x08', 'GSO\x09'), 'damaged: a long string is missing'],
  ])('a file with %s is refused', (_, bytes, cause) => expect(read(bytes)).rejects.toThrow(cause));
});

test.each(['plain.sav', 'survey.sav', 'survey.zsav', 'panel-118-big.dta', 'gaps-113.dta'])(
  '%s is refused wherever it is cut',
  PATIENCE,
  async (name) => {
    const bytes = bytesOf(name);
    for (let end = 40; end < bytes.length; end += 97)
      await expect(read(bytes.subarray(0, end), {}, name), `at ${end}`).rejects.toThrow('ends too soon');
  },
);
