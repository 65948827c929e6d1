import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { startOfDay } from '../../src/table/calendar';
import { cellAt } from '../../src/table/column';
import { convertColumn } from '../../src/table/read/convert';
import { times } from '../support/lists';
import { analyse, makeColumn } from '../support/tables';
import { read, readColumn } from './read';

describe('numbers', () => {
  const digits = (most) => fc.stringMatching(new RegExp(`^[0-9]{1,${most}}$`));
  const decimalText = fc
    .tuple(fc.constantFrom('', '-', '+'), digits(12), digits(22), fc.option(fc.integer({ min: -40, max: 40 })))
    .map(([sign, whole, fraction, power]) => `${sign}${whole}.${fraction}${power === null ? '' : `e${power}`}`);

  test('are rounded as Number rounds them, under either mark', async () => {
    const doubles = fc.sample(fc.double({ noNaN: true, noDefaultInfinity: true }), { seed: 1, numRuns: 3000 });
    const ties = times(2000, (at) => `${2n ** 53n + BigInt(at)}.${['0', '00', '001'][at % 3]}`);
    const texts = [
      ...fc.sample(decimalText, { seed: 1, numRuns: 20_000 }),
      ...doubles.map((value) => value.toExponential()),
      ...times(20_000, (at) => String(Math.sqrt(at + 0.5) / 7)),
      ...ties,
    ];
    expect((await readColumn(texts)).x).toEqual(texts.map(Number));
    expect((await readColumn(texts.map((text) => text.replace('.', ',')))).x).toEqual(texts.map(Number));
  });

  test.each([
    [
      ['(1,200.50)', '($3.00)', '$ (4.25)', '$ -'],
      [-1200.5, -3, -4.25, null],
    ],
    [
      ['1.200,50-', '3,00'],
      [-1200.5, 3],
    ],
    [
      ["1'234.5", 'CHF 12', '−7', '12,34,567.5', '１２．５'],
      [1234.5, 12, -7, 1234567.5, 12.5],
    ],
    [
      ['1 200 Kč', '1\u202f000,5 Kč'],
      [1200, 1000.5],
    ],
    [
      ['0.07%', '1.1 %', '.5', '5.'],
      [0.0007, 0.011, 0.5, 5],
    ],
    [
      ['1', '#DIV/0!', '-', '.'],
      [1, null, null, null],
    ],
  ])('%j', async (texts, values) => expect((await readColumn(texts)).x).toEqual(values));

  test.each([
    [['02134', '10001']],
    [['9007199254740993', '5']],
    [['1.2.3', '1.10.100']],
    [['10.0.0.1', '192.168.100.200']],
    [['+420 601 234 567', '+420 777 111 222']],
    [['EUR1', 'EUR2']],
    [['1-2', '3-4']],
    [['NA', 'ZA']],
    [['None', '-']],
  ])('%j stay as they are', async (texts) => expect((await readColumn(texts)).x).toEqual(texts));

  test('infinite values become gaps and keep their rows', async () => {
    const { x, table } = await readColumn(['1', 'Inf', '-inf', '1e999', '2']);
    expect(x).toEqual([1, null, null, null, 2]);
    expect([...table.columns[1].infiniteRows]).toEqual([2, 3, 4]);
  });

  test('a few words become gaps with a note, and many make a category', async () => {
    const few = await readColumn([...times(30, String), 'lost']);
    expect([few.x.at(-1), few.said]).toEqual([null, expect.stringMatching(/“x”.*“lost”/)]);
    expect((await readColumn(times(40, (at) => ['1', '2', '3', 'many'][at % 4]))).x[0]).toBe('1');
  });

  test('a mark that could be either is a doubt, unless another column or an option settles it', async () => {
    expect(await read('a;b\nx;1,250\ny;2,500')).toMatchObject({ cells: { b: [1.25, 2.5] }, ambiguous: ['decimal'] });
    expect(await read('a,b\nx,"1,250"\ny,900')).toMatchObject({ cells: { b: [1250, 900] }, ambiguous: ['decimal'] });
    expect(await read('a;b\n0,5;1.250\n1;2.500')).toMatchObject({ cells: { b: [1250, 2500] }, notes: [] });
    expect(await read('a,b\nx,1.250\ny,2.500')).toMatchObject({ cells: { b: [1.25, 2.5] }, notes: [] });
    expect(await read('a;b\nx;1,250', { decimal: '.' })).toMatchObject({ cells: { b: [1250] }, notes: [] });
  });

  test('one odd cell does not turn fractions into thousands unseen', async () => {
    const { ambiguous } = await read(`a;b\n${'0,5;1,750\n'.repeat(30)}0,5;2.5`);
    expect(ambiguous).toEqual(['decimal']);
  });
});

describe('dates', () => {
  test('days are counted as the calendar counts them', () => {
    const days = fc.date({ min: new Date('0001-01-01'), max: new Date('9999-12-31'), noInvalidDate: true });
    const agrees = (date) =>
      startOfDay(date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate()) ===
      new Date(date).setUTCHours(0, 0, 0, 0);
    fc.assert(fc.property(days, agrees), { seed: 1, numRuns: 2000 });
    expect([startOfDay(1900, 2, 29), startOfDay(2023, 4, 31)]).toEqual([NaN, NaN]);
  });

  test.each([
    ['2024-03-31 02:30', '2024-03-31T02:30:00'],
    ['2024-03-31T02:30:05.123456Z', '2024-03-31T02:30:05.123'],
    ['2024-03-31T02:30:05.5', '2024-03-31T02:30:05.500'],
    ['2024-03-01T00:30:00+01:00', '2024-02-29T23:30:00'],
    ['2024-03-01 10:00:00 -0530', '2024-03-01T15:30:00'],
    ['3/25/2024 12:05 AM', '2024-03-25T00:05:00'],
    ['3/25/2024, 12:05:09 pm', '2024-03-25T12:05:09'],
    ['25.12.68', '2068-12-25'],
    ['25-Dec-69', '1969-12-25'],
    ['Friday, March 1st, 2024', '2024-03-01'],
    ['01MAR2024:10:20:30', '2024-03-01T10:20:30'],
    ['1. März 2024', '2024-03-01'],
    ['14 juil. 2024', '2024-07-14'],
    ['1. července 2024', '2024-07-01'],
    ['2024年3月1日', '2024-03-01'],
    ['2024/3/1', '2024-03-01'],
    ['2023-02-29', '2023-02-29'],
  ])('%s', async (text, iso) => {
    const { x, table } = await readColumn([text]);
    expect([x, table.columns[1].type]).toEqual([[iso], text === '2023-02-29' ? 'category' : 'date']);
  });

  test('an order that could be either is a doubt, unless another column or an option settles it', async () => {
    expect(await readColumn(['01/03/2024'])).toMatchObject({ x: ['2024-03-01'], ambiguous: ['dateOrder'] });
    expect(await readColumn(['01.03.2024'])).toMatchObject({ x: ['2024-03-01'], ambiguous: [] });
    expect(await readColumn(['24-03-25'])).toMatchObject({ ambiguous: ['dateOrder'] });
    expect(await readColumn(['24-03-25'], { dateOrder: 'ymd' })).toMatchObject({ x: ['2024-03-25'], ambiguous: [] });
    const { cells, notes } = await read('a,b\n01/03/2024,01/23/2024');
    expect([cells.a, notes]).toEqual([['2024-01-03'], []]);
  });

  test('a column of both orders is not read cell by cell', async () => {
    const texts = ['25/03/2024', '03/25/2024', '01/02/2024'];
    expect(await readColumn(texts)).toMatchObject({ x: texts, said: expect.stringContaining('“x”') });
  });

  test('looser forms are dates when the type says so', async () => {
    const { x } = await readColumn(['20240301', '2024-03', 'Mar 2024', '45352.5'], { types: { x: 'date' } });
    expect(x).toEqual(['2024-03-01', '2024-03-01', '2024-03-01', '2024-03-01T12:00:00']);
  });
});

describe('the last of many blocks', () => {
  const after = async (usual, last) => {
    const { x } = await readColumn([...times(150_000, () => usual), last]);
    return [x[0], x.at(-1)];
  };
  test('settles the decimal mark', async () => expect(await after('1.250', '2,5')).toEqual([1250, 2.5]));
  test('settles the date order', async () =>
    expect(await after('1/3/2024', '1/13/2024')).toEqual(['2024-01-03', '2024-01-13']));
  test('turns numbers into codes, spelled as they were', async () =>
    expect(await after('1.500', '007')).toEqual(['1.500', '007']));
  test('gives an empty column its type', async () => expect(await after('    ', 'oak')).toEqual([null, 'oak']));
});

test.each([
  [['1,5', ' 2 ', 'x', null], 'number', [1.5, 2, null, null]],
  [['3/1/2024', '3/25/2024'], 'date', ['2024-03-01', '2024-03-25']],
  [[20240301, 5], 'date', ['2024-03-01', null]],
  [[new Date('1970-01-03')], 'number', [2]],
  [[10, 9], 'category', ['10', '9']],
])('convertColumn makes %j a %s', (cells, type, expected) => {
  const column = convertColumn(makeColumn('x', cells), type);
  expect(cells.map((_, row) => cellAt(column, row))).toEqual(expected);
});

test('between semicolons, unproven points are taken for thousands, and the doubt is noted', async () => {
  const { columns, notes } = await analyse('shop;area\na;1.240\nb;480\n', { kind: 'rows' });
  expect(columns.area).toEqual([1240, 480]);
  expect(notes.join()).toContain('“area” the decimal mark is unclear');
});
