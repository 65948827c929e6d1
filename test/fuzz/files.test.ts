import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startJob } from '../../src/engine/job';
import { previewTable } from '../../src/table/read';
import { readOptions } from '../../src/table/read/options';
import { fileOf, read } from '../read/read';
import { holds, PATIENCE, unlessRefused } from '../support/seeded';
import { cellsOf, makeTable, toCsv } from '../support/tables';
import { BROKEN_UNQUOTED, damaged, damagedBytes, expectWhole, piecesOf } from './support';

const MARKS = Array.from('",;\t|\'\n\r \\%{}[]:?@\0\ufeffé😀').concat('\r\n', '""', '\n\n');
const WORDS = ['NA', 'null', 'Total', 'sep=;', '__proto__', 'constructor', 'Inf', '1e999', 'true', '# x'];
const NUMERALS = [
  ...Array.from('0123456789.,-+e%$€() /:T−\u00a0'),
  '00',
  '000',
  '12',
  '31',
  '2024',
  'Mar',
  'PM',
  'Z',
  '+01:00',
];
const CELLS = [
  fc.integer({ min: -20, max: 2000 }).map(String),
  fc.double().map(String),
  fc.constantFrom('1,234.5', '1.234,5', '$12', '(3)', '12.5%', '007', '1 234', '', '9007199254740993', '1e-400'),
  fc.constantFrom(
    '2024-02-29',
    '01/03/24',
    '31.12.1999 23:59',
    '5 Mar 2024',
    '0000-01-01',
    '9999-12-31T23:59:60-12:00',
  ),
  fc.constantFrom('a', 'b', 'two words', '', ...WORDS),
  piecesOf(NUMERALS, 8),
];

const exactly = (length, item) => fc.array(item, { minLength: length, maxLength: length });
const grids = fc
  .tuple(fc.array(fc.constantFrom(...CELLS), { minLength: 1, maxLength: 4 }), fc.integer({ min: 1, max: 9 }))
  .chain(([kinds, rows]) => exactly(rows, fc.tuple(...kinds)));
const headings = (width) => exactly(width, fc.constantFrom('x', 'y', 'x (2)', 'Column 2', '', '2020', ...WORDS));
const headed = grids.chain((rows) => fc.tuple(headings(rows[0].length), fc.constant(rows)));
const margins = fc.array(fc.constantFrom([], ['A title'], ['', 'kg'], ['Total', '3'], ['sep=,']), { maxLength: 2 });

const csvs = fc
  .tuple(headed, margins, margins, fc.constantFrom(',', ';', '\t', '|', ' '), fc.constantFrom('\n', '\r\n', '\r'))
  .map(([[names, rows], above, below, separator, end]) => {
    const quoted = (cell) => (cell.includes(separator) ? `"${cell}"` : cell);
    return [...above, names, ...rows, ...below].map((row) => row.map(quoted).join(separator)).join(end);
  });

const ARFF_TYPES = ['numeric', 'string', 'string', 'date', 'date "dd/MM/yy"', "{a,b,'two words'}", 'relational'];
const arffs = fc.tuple(grids, exactly(4, fc.constantFrom(...ARFF_TYPES)), fc.boolean()).map(([rows, types, sparse]) => {
  const line = (row) =>
    sparse ? `{${row.map((cell, at) => `${at} '${cell}'`).join()}}` : row.map((cell) => `'${cell}'`);
  const attributes = rows[0].map((_, at) => `@attribute x${at} ${String(types[at])}`);
  return ['@relation r', ...attributes, '@data', ...rows.map(line)].join('\n');
});

const records = fc.array(
  fc.dictionary(
    fc.constantFrom('a', 'b', 'a.b', '', '1', '__proto__'),
    fc.oneof(...CELLS, fc.jsonValue({ maxDepth: 2 })),
  ),
  { maxLength: 5 },
);
const jsons = fc.oneof(
  records.map((list) => JSON.stringify(list)),
  records.map((list) => JSON.stringify({ meta: 1, data: list })),
  records.map((list) => list.map((record) => JSON.stringify(record)).join('\n')),
  grids.map((rows) => JSON.stringify(rows)),
  fc.json({ maxDepth: 3 }),
);

const settings = fc.oneof(
  fc.constant({}),
  fc.record(
    {
      header: fc.nat(4),
      separator: fc.constantFrom(',', ' ', 'none'),
      decimal: fc.constantFrom('.', ','),
      dateOrder: fc.constantFrom('dmy', 'mdy', 'ymd'),
      quote: fc.constantFrom('single', 'none'),
      longRows: fc.constant('skip'),
      extraRows: fc.constant('keep'),
      types: fc.dictionary(fc.constantFrom('x', 'x0', 'a', 'Column 1'), fc.constantFrom('number', 'date', 'category')),
    },
    { requiredKeys: [] },
  ),
);

const encoded = fc.tuple(csvs, fc.constantFrom('utf8', 'latin1', 'utf16le'), fc.constantFrom('', '\ufeff', 'é'));

test.each([
  ['a jumble', 'a.csv', piecesOf([...MARKS, ...WORDS, '1', '2,5', '1/2/24', '@relation', '@data'], 30)],
  ['CSV', 'a.csv', damaged(csvs, [...MARKS, ...WORDS])],
  ['CSV in bad bytes', 'a.csv', damagedBytes(encoded.map(([text, as, mark]) => Buffer.from(mark + text, as)))],
  ['ARFF', 'a.arff', damaged(arffs, [...MARKS, '@data', '@attribute', '99999999999', '-1'])],
  ['JSON', 'a.json', damaged(jsons, ['1e999', 'null', '[]', '{}', ','])],
])('%s gives a whole table or a plain problem', PATIENCE, (_, name, contents) =>
  holds(fc.tuple(contents, settings), { results: 60 }, async ([content, options]) => {
    const preview = () => previewTable(fileOf(content, name), readOptions.parse(options), startJob());
    const previewed = await unlessRefused(preview, BROKEN_UNQUOTED);
    const reading = await unlessRefused(() => read(content, options, name), BROKEN_UNQUOTED);
    for (const each of [previewed, reading]) if (each) expectWhole(each);
    return Boolean(reading);
  }),
);

// Every line break in a cell is read as \n.
const texts = piecesOf([...MARKS.filter((mark) => !/[\r\0]/.test(mark)), 'a', '=', '1'], 5).map((text) => `a${text}z`);
// Whole numbers too long to hold exactly are read as codes.
const numbers = fc
  .double({ noNaN: true, noDefaultInfinity: true })
  .filter((value) => value !== 0 && !/^-?\d{16,}$/.test(String(value)));
const dates = fc.date({ min: new Date('1000-01-01'), max: new Date('9999-12-31'), noInvalidDate: true });
const tables = fc.integer({ min: 1, max: 6 }).chain((rows) => {
  const cells = (cell) => fc.tuple(cell, exactly(rows, fc.option(cell))).map(([first, rest]) => [first, ...rest]);
  return fc.record({ text: exactly(rows + 1, texts), number: cells(numbers), date: cells(dates) }).map(makeTable);
});

test.each([
  ['a.csv', toCsv],
  [
    'a.json',
    (cells) => JSON.stringify(cells.text.map((text, at) => ({ text, number: cells.number[at], date: cells.date[at] }))),
  ],
])('any texts, numbers and dates come back from %s as they were', PATIENCE, (name, write) =>
  holds(tables.map(cellsOf), { results: 60 }, async (cells) => {
    expect((await read(write(cells), {}, name)).cells).toEqual(cells);
    return true;
  }),
);
