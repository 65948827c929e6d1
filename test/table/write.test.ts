import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { startJob } from '../../src/engine/job';
import { numberColumn } from '../../src/table/column';
import { readTable } from '../../src/table/read';
import { readOptions } from '../../src/table/read/options';
import { tableOf } from '../../src/table/table';
import { writeTable } from '../../src/table/write';
import { cellsOf, makeColumn } from '../support/tables';

const AWKWARD = ['<img src=x>', '</script>', '=1+1', 'a"; DROP', '__proto__', 'constructor', 'a.b & né 😀'];

const dates = (name, texts) => ({ type: 'date', name, values: Float64Array.from(texts, (text) => Date.parse(text)) });

async function readBack(table, format) {
  const bytes = await writeTable(table, format, startJob());
  return (await readTable({ name: `out.${format}`, bytes }, readOptions.parse({}), startJob())).table;
}

describe.each(['xlsx', 'parquet'])('%s', (format) => {
  test('numbers, dates, gaps and awkward text come back the same', async () => {
    const table = tableOf(
      [
        makeColumn('x', [0.1 + 0.2, -1e-300, null, 1e21, 2 ** 53 - 1, 0, 1 / 3]),
        dates('day', ['2024-02-29', '1969-12-31', '', '1900-03-01', '2100-01-01', '1850-06-01', '2000-01-01']),
        dates(
          'time',
          AWKWARD.map((_, at) => `2024-03-31T0${at}:1${at}:0${at}Z`),
        ),
        ...AWKWARD.map((name, gap) => makeColumn(name, AWKWARD.with(gap, null))),
      ],
      AWKWARD.length,
    );
    const read = await readBack(table, format);
    expect(read.columns.map(({ name, type }) => [name, type])).toEqual(
      table.columns.map(({ name, type }) => [name, type]),
    );
    expect(Object.entries(cellsOf(read))).toEqual(Object.entries(cellsOf(table)));
  });

  test('a table of several blocks keeps its order', async () => {
    const [rows, width] = format === 'xlsx' ? [800, 30] : [11_000, 100];
    const columns = Array.from({ length: width }, (_, at) =>
      numberColumn(
        `c${at}`,
        new Float64Array(rows).map((_zero, row) => row + at / 128),
      ),
    );
    const read = await readBack(tableOf(columns, rows), format);
    for (const at of [0, 26, width - 1])
      expect(Array.from(read.columns[at].values)).toEqual(Array.from(columns[at].values));
  });
});

test('a workbook holds no formula, and spells what XML cannot hold', async () => {
  const file = await writeTable(tableOf([makeColumn('=A1', ['=1+1', 'a\vb_x0041_'])], 2), 'xlsx', startJob());
  const parts = unzipSync(new Uint8Array(await file.arrayBuffer()));
  expect(strFromU8(parts['xl/worksheets/sheet1.xml']).match(/t="s"|<f\b/g)).toEqual(['t="s"', 't="s"', 't="s"']);
  expect(strFromU8(parts['xl/sharedStrings.xml'])).toContain('a_x000B_b_x005F_x0041_');
});

test('what Excel cannot hold is refused', async () => {
  const long = tableOf([numberColumn('x', new Float64Array(2 ** 20))], 2 ** 20);
  await expect(writeTable(long, 'xlsx', startJob())).rejects.toThrow(/1,048,576 rows.*1,048,575.*CSV or Parquet/);
  const wordy = tableOf([makeColumn('essay', ['a'.repeat(2 ** 15)])], 1);
  await expect(writeTable(wordy, 'xlsx', startJob())).rejects.toThrow(/“essay” has text longer/);
});
