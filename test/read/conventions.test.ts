import fc from 'fast-check';
import { encode } from 'iconv-lite';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { ChunkReader, chunksOf } from '../../src/table/read/csv/chunks';
import { slicerOf, textsOfRow } from '../../src/table/read/csv/slices';
import { rowCountIn, tokenize } from '../../src/table/read/csv/tokens';
import { ENCODINGS } from '../../src/table/read/options';
import { times } from '../support/lists';
import { cellsIn, read } from './read';

const awkwardText = fc.string({ unit: fc.constantFrom(...Array.from('ab7 ,;\t|"\nž😀')), maxLength: 8 });

test('rows are those of Papa Parse, wherever the blocks are cut', async () => {
  const grids = fc.array(fc.array(awkwardText, { minLength: 2, maxLength: 4 }), { minLength: 1, maxLength: 30 });
  const style = fc.record({
    delimiter: fc.constantFrom(...Array.from(',;\t|')),
    newline: fc.constantFrom('\n', '\r\n', '\r'),
    quotes: fc.boolean(),
  });
  const property = fc.asyncProperty(grids, style, fc.integer({ min: 1, max: 60 }), async (grid, config, size) => {
    const text = Papa.unparse(grid, config);
    const dialect = { separator: config.delimiter.charCodeAt(0), quote: 34 };
    const rows = [];
    for await (const { bytes } of chunksOf(new ChunkReader({ bytes: new Blob([text]) }), 0, size, dialect)) {
      const tokens = tokenize(bytes, dialect);
      rows.push(...times(rowCountIn(tokens), (row) => textsOfRow(tokens, row, slicerOf(tokens.bytes))));
    }
    const expected = Papa.parse(text, config).data.map((row) => row.map((cell) => cell.trim()));
    // A cut between \r and \n leaves an empty row, which the reader skips like any other.
    expect(rows.filter((row) => row.length > 1)).toEqual(expected);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

const records = fc
  .array(
    fc.record({
      label: awkwardText.map((text) => `x${text}y`),
      amount: fc.option(fc.integer({ min: -1e9, max: 1e9 }).map((cents) => cents / 100)),
      day: fc.option(
        fc.integer({ min: 0, max: 30_000 }).map((days) => new Date(days * 864e5).toISOString().slice(0, 10)),
      ),
    }),
    { maxLength: 25 },
  )
  // One row that shows the date order, so that the file can tell.
  .map((rows) => [...rows, { label: 'oak', amount: 0.5, day: '2024-12-25' }]);

const byColumn = (rows) =>
  Object.fromEntries(['label', 'amount', 'day'].map((key) => [key, rows.map((row) => row[key])]));

const convention = fc.record({
  delimiter: fc.constantFrom(...Array.from(',;\t|')),
  newline: fc.constantFrom('\n', '\r\n', '\r'),
  quotes: fc.boolean(),
  locale: fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'sv-SE'),
  useGrouping: fc.boolean(),
  currency: fc.constantFrom('', ' €'),
  date: fc.constantFrom('$1-$2-$3', '$3/$2/$1', '$2/$3/$1', '$3.$2.$1', '$1/$2/$3 00:00'),
  gap: fc.constantFrom('', 'NA', '#N/A', 'null', '?', '-'),
  title: fc.constantFrom([], [['Report']], [['Report'], ['']]),
  encoding: fc.constantFrom('utf-8', 'utf-16le', 'utf-16be'),
  addBOM: fc.boolean(),
});

test('a table in any convention reads back the same', async () => {
  const property = fc.asyncProperty(records, convention, async (rows, style) => {
    const { locale, useGrouping, currency, date, gap, title, encoding, addBOM } = style;
    const lines = rows.map(({ label, amount, day }) => [
      label,
      amount === null ? gap : amount.toLocaleString(locale, { useGrouping }) + currency,
      day?.replace(/(\d+)-(\d+)-(\d+)/, date) ?? gap,
    ]);
    const text = Papa.unparse([...title, ['label', 'amount', 'day'], ...lines], style);
    const options = addBOM || encoding === 'utf-8' ? {} : { encoding };
    expect(await cellsIn(encode(text, encoding, { addBOM }), options)).toEqual(byColumn(rows));
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

test('so does one in JSON, JSON lines or ARFF', async () => {
  const arffRow = ({ label, amount, day }) => [JSON.stringify(label), amount ?? '?', day ?? '?'].join();
  const property = fc.asyncProperty(records, async (rows) => {
    const arff =
      '@relation r\n@attribute label string\n@attribute amount real\n@attribute day date yyyy-MM-dd\n@data\n';
    const texts = [
      JSON.stringify(rows, null, 1),
      rows.map((row) => JSON.stringify(row)).join('\n'),
      arff + rows.map(arffRow).join('\n'),
    ];
    for (const text of texts) expect(await cellsIn(text)).toEqual(byColumn(rows));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('quoted line breaks survive in a file of many blocks', async () => {
  const text = times(90_000, (at) => `line ${at % 1000},\n"žluť" ${at}\nend`);
  const csv = Papa.unparse([['text', 'n', 'm'], ...text.map((cell, at) => [cell, at, 1])]);
  expect(await cellsIn(csv)).toEqual({ text, n: times(90_000, Number), m: times(90_000, () => 1) });
});

test.each([
  ['windows-1250', 'Příliš žluťoučký kůň úpěl ďábelské ódy'],
  ['windows-1252', 'Crème brûlée à l’Hôtel de ville, très bon marché à 3 €'],
  ['windows-1251', 'Съешь же ещё этих мягких французских булок'],
  ['cp932', 'これは日本語の文章です。東京と大阪の売上'],
  ['euc-jp', 'これは日本語の文章です。東京と大阪の売上'],
  ['cp949', '서울에서 매출이 가장 많은 지역입니다'],
  ['gb18030', '这是一个用中文写的句子，北京和上海的销售额'],
  ['big5', '這是一個用中文寫的句子，臺北和高雄的銷售額'],
])('%s is detected', async (encoding, text) => {
  const { cells, settings } = await read(encode(`text;n\n${text};1\n`, encoding));
  expect(cells.text).toEqual([text]);
  expect(Object.keys(ENCODINGS)).toContain(settings.encoding);
});

test('one letter after megabytes of ASCII is still decoded', async () => {
  const { town } = await cellsIn(encode(`town,n\n${'Leeds,1\n'.repeat(500_000)}Zürich,2\n`, 'windows-1252'));
  expect(town.at(-1)).toBe('Zürich');
});

test('a detection from a few letters is a doubt, with a word to check', async () => {
  const { ambiguous, said } = await read(encode('town,n\nZürich,1', 'windows-1252'));
  expect([ambiguous, said]).toEqual([['encoding'], expect.stringContaining('“Zürich”')]);
});

test('every encoding on offer can be chosen', async () => {
  for (const encoding of Object.keys(ENCODINGS)) {
    expect(await cellsIn(encode('a,b\nx,1', encoding), { encoding })).toEqual({ a: ['x'], b: [1] });
  }
  expect((await read(encode('a,b\nžluť,1', 'windows-1250'), { encoding: 'utf-8' })).said).toContain('not valid utf-8');
  await expect(read('a\n1', { encoding: 'klingon' })).rejects.toThrow('does not know the encoding');
});
