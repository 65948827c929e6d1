import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { parquetMetadata } from 'hyparquet';
import { ByteWriter } from 'hyparquet-writer';
import { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import { describe, expect, test } from 'vitest';
import { startJob } from '../../src/engine/job';
import { shortestSingle } from '../../src/numeric/single-precision';
import { previewTable } from '../../src/table/read';
import { readOptions } from '../../src/table/read/options';
import { cellsOf } from '../support/tables';
import { fileOf, read } from './read';

const bytesOf = (name) => new Uint8Array(readFileSync(new URL(`files/parquet/${name}.parquet`, import.meta.url)));
const open = (name, options?) => read(bytesOf(name), options, `${name}.parquet`);
const columnIn = ({ table }, name) => table.columns.find((column) => column.name === name);
const durationsIn = ({ table }) => table.columns.filter((column) => column.isDuration).map(({ name }) => name);

const LOCAL = ['2024-03-31T02:30:00.001', '1969-12-31T23:59:59.999', null, '2262-01-01'];

test('every type is read as it is declared', async () => {
  const reading = await open('types');
  expect(reading.cells).toEqual({
    text: ['1.10', 'NA', null, '007'],
    words: ['Žluťoučký', 'padded', null, "'=1+1"],
    single: [0.1, 1e-20, null, 16_777_216],
    half: [0.1, 2.5, null, 2048],
    small: [-128, 127, null, 0],
    unsigned: [2 ** 32 - 1, 1, null, 0],
    long: [1 - 2 ** 53, 2 ** 53 - 1, null, -1],
    serial: ['18446744073709551615', '7', null, '10'],
    price: [0.3, -19.99, null, Number('12345678901234567.89')],
    account: ['100000000000000000001', '-2', null, '3'],
    day: ['2024-02-29', '0001-01-01', null, '1969-12-31'],
    local: LOCAL,
    zoned: ['1970-01-01', '1970-01-01T01:00:00', null, '1969-12-31T23:59:59'],
    clock: [30_600, 10.23, null, 0],
    worked: [135_000, -60, null, 0],
    lap: [10.23, 1e-9, null, 0],
    paid: ['true', 'false', null, 'true'],
    bytes: ['oak', '0xff00', null, '0xfe00'],
    nothing: [null, null, null, null],
    list: ['[0.1,null]', '[]', null, '[2]'],
    record: ['{"id":"9007199254740993","tags":["a"]}', '{"id":1,"tags":null}', null, '{"id":null,"tags":["b","a"]}'],
    map: ['{"a":1}', '{}', null, '{"b":2}'],
  });
  expect(durationsIn(reading)).toEqual(['clock', 'worked', 'lap']);
  expect(columnIn(reading, 'paid').levels).toEqual(['false', 'true']);
  expect(reading.notes).toEqual(['The times in “zoned” have a time zone, and are read in UTC.']);
  expect((await open('int96')).cells.local).toEqual(LOCAL);
});

test('a type that is asked for overrules the file’s', async () => {
  const { cells } = await open('types', { types: { text: 'number', small: 'category' } });
  expect([cells.text[0], cells.small[0]]).toEqual([1.1, '-128']);
});

const TIERS = ['tin', 'bronze', 'silver', 'gold'];

test('pandas’ categories keep their order, and only its named index stays', async () => {
  const reading = await open('pandas');
  expect(reading.cells).toEqual({
    tier: ['gold', null, 'bronze', 'gold'],
    grade: ['10', '2', '2', '10'],
    key: ['w', 'x', 'y', 'z'],
  });
  expect(['tier', 'grade'].map((name) => columnIn(reading, name).levels)).toEqual([TIERS, ['2', '10']]);
  expect(reading.said).toContain('unnamed index is left out');
});

test('pandas’ periods are the dates on which they start', async () =>
  expect((await open('periods')).cells).toEqual({
    h: ['2024-05-15T10:00:00', null, '1969-02-11'],
    D: ['2024-05-15', null, '1969-02-11'],
    W: ['2024-05-13', null, '1969-02-10'],
    'W-WED': ['2024-05-09', null, '1969-02-06'],
    M: ['2024-05-01', null, '1969-02-01'],
    Q: ['2024-04-01', null, '1969-01-01'],
    'Q-FEB': ['2024-03-01', null, '1968-12-01'],
    'Y-JUN': ['2023-07-01', null, '1968-07-01'],
  }));

test('a Polars Enum has an order, and a Categorical none', async () => {
  const reading = await open('polars');
  expect(['tier', 'kind'].map((name) => columnIn(reading, name).levels)).toEqual([TIERS, ['bronze', 'gold']]);
  expect([reading.cells.tier, reading.cells.wait]).toEqual([reading.cells.kind, [5400, null, 172_800, 0]]);
});

test('DuckDB’s intervals are seconds, and its endless dates gaps', async () => {
  const reading = await open('duckdb');
  expect(reading.cells).toEqual({
    wait: [5400, 32 * 86_400],
    until: ['2024-03-01', null],
    rate: [1.5, null],
    key: ['00112233-4455-6677-8899-aabbccddeeff', null],
  });
  expect(durationsIn(reading)).toEqual(['wait']);
  expect(reading.said).toMatch(/“wait” a month counts as 30 days[^]*“until” 1 date lies beyond/);
});

describe.each(['dictionary', 'plain', 'delta'])('the pages of %s.parquet', (name) => {
  function mixed(length) {
    const cells = (step, cellAt) => Array.from({ length }, (_, row) => (row % step === 3 ? null : cellAt(row)));
    return {
      whole: cells(7, (row) => row * row - 500),
      real: cells(1, (row) => row / 8),
      text: cells(11, (row) => `item ${(row * 7) % 90}`),
      flag: cells(13, (row) => String(row % 3 === 0)),
      list: cells(17, (row) => JSON.stringify(Array(row % 3).fill(row))),
    };
  }
  test('give every row', async () => expect((await open(name)).cells).toEqual(mixed(300)));
  test('give the first rows to a preview', async () => {
    const { table } = await previewTable(fileOf(bytesOf(name)), readOptions.parse({}), startJob());
    expect(cellsOf(table)).toEqual(mixed(120));
  });
});

describe('what cannot be read', () => {
  const sound = bytesOf('plain');
  const ascii = (text) => new TextEncoder().encode(text);

  /** The sound file under a changed footer. */
  function withFooter(change) {
    const metadata = parquetMetadata(sound.buffer);
    change(metadata, metadata.row_groups[0].columns[0]);
    const writer = new ByteWriter();
    writer.appendBytes(sound.subarray(0, sound.length - 8 - metadata.metadata_length));
    writeMetadata(writer, metadata);
    writer.appendBytes(ascii('PAR1'));
    return writer.getBytes();
  }

  /** The first page's header ends with its count of values, 50, and then its encodings. */
  function withEncoding(code) {
    const bytes = sound.slice();
    bytes[Buffer.from(bytes).indexOf(Uint8Array.of(0x15, 100, 0x15, 0)) + 3] = 2 * code;
    return bytes;
  }

  function withRows(metadata, rows) {
    metadata.num_rows += rows - metadata.row_groups[0].num_rows;
    metadata.row_groups[0].num_rows = rows;
  }

  test.each([
    ['half a file', sound.subarray(0, 900), /is cut short/],
    ['its first bytes alone', sound.subarray(0, 5), /is cut short/],
    ['an encrypted footer', bytesOf('encrypted-footer'), /is encrypted/],
    ['encrypted columns', bytesOf('encrypted-columns'), /is encrypted/],
    ['LZO', withFooter((_, chunk) => (chunk.meta_data.codec = 'LZO')), /“whole” compressed with LZO, which/],
    ['a retired encoding', withEncoding(1), /“whole” in the encoding GROUP_VAR_INT, which/],
    ['a future encoding', withEncoding(40), /“whole” in an unknown encoding/],
    ['a data set’s summary', withFooter((_, chunk) => (chunk.file_path = 'part-0.parquet')), /in other files/],
    ['too much', withFooter((_, chunk) => (chunk.meta_data.total_uncompressed_size = 2n ** 40n)), /unpacks to/],
    [
      'too long lists',
      withFooter(({ row_groups: [group] }) => (group.columns[4].meta_data.num_values = 10n ** 8n)),
      /“list” have 100,000,000 values/,
    ],
    ['too many rows', withFooter((metadata) => withRows(metadata, 10n ** 9n)), /rows, and the limit/],
  ])('%s is refused for what it is', async (_, bytes, cause) => {
    const error = await read(bytes).catch((thrown) => thrown);
    expect(error).toMatchObject({ name: 'Problem', message: expect.stringMatching(cause) });
    expect(error.message).not.toContain('damaged');
  });

  test.each([
    ['a wiped page', sound.slice().fill(255, 4, 60), 'the column “whole”'],
    ['more rows than values', withFooter((metadata) => withRows(metadata, 10n ** 7n)), 'the column “whole”'],
    ['a wiped footer', sound.slice().fill(255, -200, -8), 'its list of columns'],
  ])('%s is damage', (_, bytes, place) => expect(read(bytes)).rejects.toThrow(`is damaged in ${place}.`));
});

test('single precision gives the shortest decimal that is stored alike', () => {
  const digitsOf = (value) => value.toExponential().replace(/e.*|\D/g, '').length;
  const sizes = fc.oneof(
    fc.float({ min: 2 ** -120, noNaN: true, noDefaultInfinity: true }),
    fc.float({ min: 2 ** -40, max: 2 ** 20, noNaN: true }),
  );
  fc.assert(
    fc.property(sizes, fc.constantFrom(1, -1), (size, sign) => {
      const [value, short] = [sign * size, shortestSingle(sign * size)];
      const least = [1, 2, 3, 4, 5, 6, 7, 8, 9].find((digits) => Math.fround(+value.toPrecision(digits)) === value);
      return Math.fround(short) === value && digitsOf(short) <= least;
    }),
    { seed: 1, numRuns: 5000 },
  );
});
