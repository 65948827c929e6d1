import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { typedContent } from '../../src/steps/cells';
import { readDuration } from '../../src/table/read/durations';
import { roleOf } from '../../src/table/role';
import { markMatches } from '../../src/table/search';
import { times } from '../support/lists';
import { analyse, makeColumn } from '../support/tables';
import { cellsIn, read, readColumn } from './read';

const lines = (...rows) => `${rows.join('\n')}\n`;

describe('cells', () => {
  test.each([
    [['<0.5', '1.25', '≥ 120', '5+', '<=2'], [0.5, 1.25, 120, 5, 2], 'bound'],
    [['<0,5', '1,25', '>1.200,5'], [0.5, 1.25, 1200.5], 'bound'],
    [['62 kg', '71.5 KG', '80kg'], [62, 71.5, 80], '62 kg'],
    [['21 °C', '-3°C'], [21, -3], 'unit'],
    [['5.5 mg/dL', '7 mg/dl'], [5.5, 7], 'unit'],
    [['< 1 year', '3 years', '10+ years'], [1, 3, 10], 'bound'],
    [['4.0 e', '3.6', '6.2*', '7†', '8[1]'], [4, 3.6, 6.2, 7, 8], 'footnote'],
    [
      ['8:30', '26:00:00', '-0:15', '1:02.5', '2:30 PM', '1 day, 2:00:00'],
      [30600, 93600, -900, 62.5, 52200, 93600],
      'seconds',
    ],
    [['-1 day, 23:00:00', '-1 days +22:00:00', '-1 days -01:00:00'], [-3600, -7200, -90000], 'seconds'],
    [['20s', '35s', '1990s'], [20, 35, 1990], 'unit'],
    [['#NULL!', '.a', '.z', ': c', '…', '3'], [null, null, null, null, null, 3], ''],
    [['$5', 'US$6', '7 USD'], [5, 6, 7], ''],
  ])('%j are numbers', async (texts, values, told) => {
    const { x, said } = await readColumn(texts);
    expect(x).toEqual(values);
    expect(said).toContain(told);
  });

  test.each([
    [['12A', '14A', '3A']],
    [['12a', '7', '3b']],
    [['5 kg', '700 g', '2 kg']],
    [['5 mW', '7 MW']],
    [['<18', '18-64', '65+']],
    [['<=50K', '>50K']],
    [['1980s', '1990s', '2000s']],
    [['20s', '30s']],
    [['+01:00', '+05:30']],
    [['4th', '5th', '6th']],
    [['1 Jan', '2 Jan']],
    [['2:1', '0:0', '3:2']],
    [['$100', '€100', '£3']],
    [['12 Main', '14 High']],
  ])('%j stay text', async (texts) => expect((await readColumn(texts)).x).toEqual(texts));

  test('a bound far down a long file is found, and is a finding', async () => {
    const text = lines('x', ...times(3000, (row) => (row === 2900 ? '<0.5' : row % 7)));
    expect((await cellsIn(text)).x[2900]).toBe(0.5);
    const { findings } = await analyse(text, { kind: 'profile' });
    expect(findings.find(({ tag }) => tag === 'Bounds').text).toContain('1 cell');
  });

  test('a given type overrules the guess', async () =>
    expect((await readColumn(['8:30', '9:00'], { types: { x: 'category' } })).x).toEqual(['8:30', '9:00']));

  test('a duration reads back as it is spelled', () =>
    fc.assert(
      fc.property(fc.nat(1e9), (thousandths) => {
        const clock = new Date(thousandths).toISOString().slice(14, 23);
        expect(readDuration(`${Math.floor(thousandths / 3.6e6)}:${clock}`)).toBe(thousandths / 1000);
      }),
      { seed: 1 },
    ));

  test('true and false are one level each, and a file of one spelling keeps it', async () => {
    expect((await readColumn(['True', 'FALSE', 'TRUE', 'false'])).x).toEqual(['True', 'FALSE', 'True', 'FALSE']);
    expect(await readColumn(['TRUE', 'FALSE'])).toMatchObject({ x: ['TRUE', 'FALSE'], said: '' });
  });
});

describe('marks of a gap', () => {
  test.each([
    [['NA', 'EMEA', 'APAC'], 'NA'],
    [['NA', 'EUW', 'KR'], 'NA'],
    [['NA', 'YES', 'NO'], null],
    [['NA', 'TRUE', 'FALSE'], null],
    [['NA', 'M', 'F'], null],
  ])('in %j, NA is %s', async (texts, first) => expect((await readColumn(texts)).x[0]).toBe(first));

  test('NA is a gap among codes where the file writes it among numbers too', async () =>
    expect((await cellsIn('pay,n\nCASH,1\nNA,NA\nCARD,3\n')).pay).toEqual(['CASH', null, 'CARD']));

  test('the user’s list replaces the usual one, in numbers and dates however they are spelled', async () => {
    const text = lines('a,n,m,day', 'NA,k.A.,none,9999-12-31', 'none,-99.0,1,2024-01-02', 'b,4,2,', 'c,5,3,2024-01-03');
    expect(await cellsIn(text, { missing: ['none', 'k.A.', -99, '9999-12-31'] })).toEqual({
      a: ['NA', null, 'b', 'c'],
      n: [null, null, 4, 5],
      m: [null, 1, 2, 3],
      day: [null, '2024-01-02', null, '2024-01-03'],
    });
  });

  test('the settings list those that the file has', async () =>
    expect((await read('a,n\nx,..\n?,2\ny,3\n')).settings.missing).toEqual(['?', '..']));
});

describe('rows that are no data', () => {
  const BODY = ['34,North', '51,South', '27,North'];
  const CLEAN = { age: [34, 51, 27], shop: ['North', 'South', 'North'] };

  test.each([
    [['How old are you?,Which shop?']],
    [['Your age,Your shop', '"{""ImportId"":""Q1""}","{""ImportId"":""Q2""}"']],
  ])('the further headers %j describe the columns', async (further) => {
    const { cells, table } = await read(lines('age,shop', ...further, ...BODY));
    expect(cells).toEqual(CLEAN);
    expect(table.columns.map(({ description }) => description)).toEqual(further[0].split(','));
  });

  test('questions need no question marks', async () => {
    const { cells, table } = await read(
      lines('id,age,shop', 'Response ID,Your age,Your shop', ...BODY.map((row, at) => `R${at},${row}`)),
    );
    expect(cells).toMatchObject(CLEAN);
    expect(table.columns[1].description).toBe('Your age');
  });

  test.each([
    ['Id,Age?,Which?,,', ',Response,Car,Bike,Bus', ',Car,,Bus'],
    ['Id,Age?,Sent,Which?', ',Response,,Open-Ended Response', ',2024-03-01,all good'],
  ])('the kinds of answer under %s are no respondent', async (header, kinds, rest) => {
    const cells = await cellsIn(lines(header, kinds, ...times(3, (row) => `${row + 1},${row + 30}${rest}`)));
    expect(cells).toMatchObject({ Id: [1, 2, 3], 'Age?': [30, 31, 32] });
  });

  test('the margins of a cross-classified table are left out, wherever they stand', async () => {
    const counts = { Male: [10, 21], Female: [15, 27], Total: [25, 48] };
    const rows = [2020, 2021].flatMap((year, more) =>
      Object.entries(counts).flatMap(([sex, pair]) => {
        const [young, old] = pair.map((count) => count * (1 + 2 * more));
        return [`${sex},young,${year},${young}`, `${sex},old,${year},${old}`, `${sex},Total,${year},${young + old}`];
      }),
    );
    const sorted = rows.toSorted();
    expect((await cellsIn(lines('sex,age,year,n', ...rows))).n).toEqual([10, 21, 15, 27, 30, 63, 45, 81]);
    expect((await cellsIn(lines('sex,age,year,n', ...sorted))).n).toEqual([27, 81, 15, 45, 21, 63, 10, 30]);
  });

  test('a subtotal over a withheld cell goes with the others of its label, or else is named', async () => {
    const rows = ['a,1', 'b,2', 'Total A,3', 'c,4', 'd,5', 'Total B,9', 'e,..', 'f,7', 'Total C,20', 'g,1'];
    const { cells, said } = await read(lines('shop,sales', ...rows));
    expect(cells.sales).toEqual([1, 2, 4, 5, null, 7, 20, 1]);
    expect(said).toContain('“Total C” do not add up');
    const alike = rows.map((row) => row.replace(/Total ./, 'Subtotal'));
    expect((await cellsIn(lines('shop,sales', ...alike))).sales).toEqual([1, 2, 4, 5, null, 7, 1]);
  });

  test('pandas’ row for the name of its index, and its margin, are no data', async () =>
    expect((await cellsIn(',v,w\n,sum,max\nshop,,\na,1,2\nb,3,4\nAll,4,4\n')).v).toEqual([1, 3]));

  test('a firm called Total stays where one of its numbers is a sum by chance', async () =>
    expect((await cellsIn('firm,sales,staff\nShell,100,5\nBP,50,6\nTotal,150,40\nEni,20,3\n')).firm).toContain(
      'Total',
    ));

  test('a heading that is merged down into a row of units is no data', async () =>
    expect(await cellsIn('name,weight\nname,kg\na,5\nb,6\nc,7\n')).toEqual({
      name: ['a', 'b', 'c'],
      weight: [5, 6, 7],
    }));

  test('a row of dashes for no units is no data, unless the file writes its gaps so', async () => {
    expect((await cellsIn('a,b\n,-\n1,2\n3,4\n')).a).toEqual([1, 3]);
    expect((await cellsIn('a,b\n,-\n1,-\n3,4\n')).a).toEqual([null, 1, 3]);
  });

  test('questions stand out above answers in words, and a first row of phrases stays', async () => {
    const answers = times(6, (row) => (row % 2 ? 'Very good,Bad,Yes' : 'Bad,Very good,No'));
    expect((await cellsIn(lines('a,b,c', 'Rate the food,Rate the staff,Would you return', ...answers))).c).toHaveLength(
      6,
    );
    const people = ['John Smith,not known,New York', 'Ann Lee,34,Paris', 'Bo Li,44,Rome', 'Cy Do,45,Oslo'];
    expect((await cellsIn(lines('name,age,city', ...people))).name).toHaveLength(4);
  });

  test.each([
    [
      ['Total,60', 'Average,20'],
      [10, 20, 30],
    ],
    [
      ['Mean,20', 'Source: ledger,'],
      [10, 20, 30],
    ],
    [['Average,7'], [10, 20, 30, 7]],
    [
      ['Average,20', 'Average,20'],
      [10, 20, 30, 20, 20],
    ],
  ])('the last rows %j leave %j', async (last, sales) =>
    expect((await cellsIn(lines('shop,sales', 'a,10', 'b,20', 'c,30', ...last))).sales).toEqual(sales),
  );

  test('a first row of bounds is data', async () =>
    expect((await cellsIn('a,b\n<0.5,5+\n1,2\n3,4\n5,6\n')).a).toEqual([0.5, 1, 3, 5]));

  test('files joined end to end lose their other headers, titles and byte order marks', async () => {
    const file = lines('\ufeffSurvey of shops', '', 'age,shop', ...BODY);
    const { cells, said } = await read(file + file + file);
    expect(cells.age).toEqual([...CLEAN.age, ...CLEAN.age, ...CLEAN.age]);
    expect(said).toContain('The header comes again');
    const long = lines('n,shop', ...times(60_000, (row) => `${row},a shop of the chain`));
    expect((await cellsIn(long + long)).n).toHaveLength(120_000);
  });

  test('a level that is named as its column is no header', async () =>
    expect((await cellsIn('kind,n\nkind,1\nother,2\nkind,3\n')).n).toEqual([1, 2, 3]));

  test.each([
    ['after their rows', ['N,a,10', 'N,b,25', 'N Total,,35', 'S,c,7', 'S,d,18', 'S Total,,25', 'Grand Total,,60']],
    ['under one label', ['N,a,10', 'N,b,25', 'N,Subtotal,35', 'S,c,7', 'S,d,18', 'S,Subtotal,25', 'Total,,60']],
    ['above their rows', ['Total,,60', 'N,Total,35', 'N,a,10', 'N,b,25', 'S,Total,25', 'S,c,7', 'S,d,18']],
    ['in German', ['N,a,10', 'N,b,25', 'N Ergebnis,,35', 'S,c,7', 'S,d,18', 'S Ergebnis,,25', 'Gesamtergebnis,,60']],
    ['with no label', ['N,a,10', 'N,b,25', 'N,,35', 'S,c,7', 'S,d,18', 'S,,25']],
    [
      'above a source line',
      ['N,a,10', 'N,b,25', 'Total N,,35', 'S,c,7', 'S,d,18', 'Total S,,25', 'Last updated: May,,'],
    ],
  ])('subtotals %s are left out, unless they are to be kept', async (_, rows) => {
    const text = lines('region,shop,sales', ...rows);
    expect(await cellsIn(text)).toEqual({ region: 'NNSS'.split(''), shop: 'abcd'.split(''), sales: [10, 25, 7, 18] });
    expect((await cellsIn(text, { extraRows: 'keep' })).sales).toHaveLength(rows.length);
  });

  test('a recipe that removes rows by their numbers alone still removes those rows', async () => {
    const steps = [{ kind: 'keep-rows', rows: [1, 4, 7], keep: false }];
    const report = lines('shop,sales', 'a,10', 'b,25', 'c,1', 'N Total,36', 'd,7', 'e,18', 'S Total,25');
    expect((await analyse(report, { kind: 'rows' }, { steps })).columns.shop).toEqual('bcde'.split(''));
    const survey = lines(
      'age,n',
      'Your age,Your number',
      '"{""ImportId"":1}","{""ImportId"":2}"',
      '3,4',
      '5,6',
      '7,8',
      '9,1',
    );
    const first = [{ kind: 'keep-rows', rows: [1], keep: false }];
    expect((await analyse(survey, { kind: 'rows' }, { steps: first })).rows).toBe(4);
  });

  test.each([3, 40])('subtotals leave a column of years a number, in groups of %i', async (size) => {
    const group = (year) => [...times(size, (row) => `${year},${row + 2}`), `${year} Total,${(size * (size + 3)) / 2}`];
    const { year } = await cellsIn(lines('year,sales', ...group(2023), ...group(2024)));
    expect(year).toEqual(times(2 * size, (row) => (row < size ? 2023 : 2024)));
  });

  test.each([
    [['Shell,31', 'Total,44', 'BP,20', 'Eni,9']],
    [['Shell,1', 'BP,2', 'Total,3', 'Shell,4', 'BP,4', 'Total,5']],
    [['Shell,7', 'Total,7', 'BP,20', 'Eni,9']],
  ])('a firm called Total stays in %j', async (rows) =>
    expect((await cellsIn(lines('firm,sales', ...rows))).sales).toHaveLength(rows.length),
  );
});

test.each([
  ['', 0, 'identifier'],
  ['Unnamed: 0', 1, 'identifier'],
  ['', 1990, undefined],
  ['day', 0, undefined],
])('a first column headed %j that counts from %i has the role %s', async (heading, first, role) => {
  const { table } = await read(lines(`${heading},x,y`, ...[7, 0, 3, 12].map((row) => `${first + row},0.5,2`)));
  expect(roleOf(table.columns[0])).toBe(role);
});

test('ARFF keeps its own order of levels and of dates', async () => {
  const text =
    '@relation r\n@attribute a {yes,no,maybe}\n@attribute d date "MM/dd/yy"\n@data\nno,01/02/24\nyes,03/04/99\n';
  const { table, cells } = await read(text, {}, 'r.arff');
  expect([table.columns[0].levels, cells.d]).toEqual([
    ['yes', 'no'],
    ['2024-01-02', '1999-03-04'],
  ]);
});

describe('text becomes a value in one way', () => {
  const converted = async (text, to, before = []) =>
    (await analyse(text, { kind: 'rows' }, { steps: [...before, { kind: 'convert', column: 'x', to }] })).columns.x;

  test('Change type keeps the file’s decimal mark and date order, after a filter too', async () => {
    const amounts = 'p;x\n2,5;3.415\n1;k.A.\n2;offen\n3;12.020\n';
    expect(await converted(amounts, 'number')).toEqual([3415, null, null, 12020]);
    expect(await converted(amounts, 'number', [{ kind: 'filter', where: 'p == 3' }])).toEqual([12020]);
    expect(await converted('d,x\n12/25/2024,01/02/2024\n1/1/2024,soon\n1/2/2024,never\n', 'date')).toEqual([
      '2024-01-02',
      null,
      null,
    ]);
  });

  test('Change type mixes no units', async () => {
    expect(await converted('x\n5 kg\nlight\nheavy\n7\n<2\n', 'number')).toEqual([5, null, null, 7, 2]);
    expect(await converted('x\n5 kg\n700 g\n7\n', 'number')).toEqual([null, null, 7]);
  });

  const [numbers, dates] = [makeColumn('n', [2.5, 25, 30600]), makeColumn('d', [new Date('2024-03-01T08:00Z')])];
  test.each([
    ['2,5', 2.5],
    ['1.234', 1.234],
    ['$1,234.5', 1234.5],
    ['8:30', 30600],
    ['1e3', 1000],
  ])('a typed %s is %d', (text, value) => expect(typedContent(numbers, text)).toBe(value));

  test('what is typed two ways is refused', () => {
    expect(() => typedContent(numbers, '1,234')).toThrow('two ways');
    expect(() => typedContent(dates, '01/03/2024')).toThrow('two ways');
    expect(typedContent(dates, '25 Dec 2024')).toBe(Date.UTC(2024, 11, 25));
  });

  test.each([
    [numbers, '2,5', [1, 0, 0]],
    [numbers, '8:30', [0, 0, 1]],
    [dates, '1 March 2024', [1]],
  ])('search %#', (column, query, rows) => {
    const found = new Uint8Array(rows.length);
    markMatches(column, query, found);
    expect([...found]).toEqual(rows);
  });
});
