import { readFileSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { startJob } from '../../src/engine/job';
import { previewTable, readTable } from '../../src/table/read';
import { times } from '../support/lists';
import { cellsOf } from '../support/tables';
import { cellsIn, fileOf, read } from './read';

const [xlsx, parquet] = ['xlsx', 'parquet'].map((kind) =>
  readFileSync(new URL(`files/harbour.${kind}`, import.meta.url)),
);

function editedWorkbook(path, edit) {
  const parts = unzipSync(xlsx);
  return zipSync({ ...parts, [path]: strToU8(edit(strFromU8(parts[path]))) });
}

describe('a workbook', () => {
  test('gives its first visible table', async () => {
    const reading = await read(xlsx);
    expect(reading.cells).toEqual({
      ship: ['Ada', 'Bea', 'Cyd'],
      docked: ['2024-03-01T10:00:00', '2024-03-31T02:30:01', '1950-12-25'],
      tide: [27000, 68700, null],
      berth: ['007', '012', '120'],
      tons: [1.234, 2.5, null],
      paid: ['TRUE', 'FALSE', 'TRUE'],
    });
    expect(reading).toMatchObject({
      format: 'xlsx',
      sheets: ['Lists', 'Cover', 'Log & more', 'Crew'],
      settings: { sheet: 'Log & more', header: 3 },
      ambiguous: ['sheet'],
    });
  });

  test('gives the sheet asked for', async () => {
    expect(await read(xlsx, { sheet: 'Crew', types: { age: 'category' } })).toMatchObject({
      cells: { age: ['41', '29'] },
      notes: [],
    });
    await expect(read(xlsx, { sheet: 'Cargo' })).rejects.toThrow(/no sheet “Cargo”.*“Crew”/);
  });

  test('may count its days from 1904', async () => {
    const { docked } = await cellsIn(
      editedWorkbook('xl/workbook.xml', (xml) => xml.replace('<workbookPr', '$& date1904="true"')),
    );
    expect(docked[2]).toBe('1954-12-26');
  });

  test('with a value in its far corner is refused', async () => {
    const corner = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>';
    await expect(
      read(editedWorkbook('xl/worksheets/sheet3.xml', (xml) => xml.replace('</sheetData>', corner))),
    ).rejects.toThrow('the limit is 50,000,000');
  });
});

test('Parquet keeps its types across row groups', async () => {
  const { cells, table } = await read(parquet);
  expect(cells).toEqual({
    ship: ['Ada', null, 'Cyd'],
    docked: ['2024-03-01T10:00:00', null, '1950-12-25'],
    tide: [27_000, null, 68_700],
    serial: ['9007199254740993', '7', null],
    fee: [1.1, null, -0.3],
    ratio: [1.234, null, null],
    paid: ['true', 'false', null],
    flags: ['[1,2]', '[]', null],
  });
  expect([...table.columns[5].infiniteRows]).toEqual([2]);
});

test('JSON may be wrapped, nested, and hold what JavaScript would round or refuse', async () => {
  const text = `{"ok": true, "data": [{"id": 9007199254740993, "at": {"x": 1.234}, "v": NaN, "s": "a\\": NaN"},
    {"id": 2, "at": null, "v": 0.12345678901234568}, {}]}`;
  expect(await cellsIn(text)).toEqual({
    id: ['9007199254740993', '2', null],
    'at.x': [1.234, null, null],
    v: [null, 0.12345678901234568, null],
    s: ['a": NaN', null, null],
  });
});

test('sparse ARFF leaves out zeros and first levels', async () => {
  const { cells, said } = await read(`% note\n@RELATION r\n@attribute n numeric\n@attribute 'a b'{NA, 'it\\'s'}
    @attribute d date "MM/dd/yyyy HH:mm"\n@data\n{0 1.5, 2 "01/03/2024 10:30"}\n{1 'it\\'s', 2 ?}, {2} % heavy\n?,?,?`);
  expect(cells).toEqual({ n: [1.5, 0, null], 'a b': ['NA', "it's", null], d: ['2024-01-03T10:30:00', null, null] });
  expect(said).toContain('weights');
});

const binary = (text) => Buffer.from(text, 'latin1');

test.each([
  ['an empty file', '', 'is empty'],
  ['blank lines', '\ufeff\n \n,,\n', 'is empty'],
  ['no records', '[]', 'is empty'],
  ['a header alone', 'a,b\n', 'no rows'],
  ['a picture', binary('\x89PNG\r\n\x1a\n\0\0'), 'is a picture'],
  ['noise', Uint8Array.from(times(5000, (at) => (at * at * 7919) % 251)), 'binary data'],
  ['an old workbook', binary('\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1'), 'save it as .xlsx'],
  ['the start of an SPSS file', '$FL2@(#) SPSS DATA FILE', 'ends too soon'],
  ['a portable SPSS file', `${'0'.repeat(40)}ASCII SPSS PORT FILE\n00\n`, 'save it as .sav'],
  ['a SAS transport file', 'HEADER RECORD*******LIBRARY HEADER RECORD!!!!!!!', 'is a SAS file'],
  ['an R file', 'RDX3\nX\n\0\0\0', 'is an R file'],
  ['a web page', '<!DOCTYPE html>\n<html>', 'web page'],
  ['half a workbook', xlsx.subarray(0, 3000), 'damaged'],
  ['half a Parquet file', parquet.subarray(0, 900), 'cut short'],
  ['a recipe', '{"format": 1, "data": {"file": "a.csv"}, "analyses": [{"id": "a"}]}', 'is a recipe'],
  ['half a JSON file', '[{"a": 1}, {"a"', 'not valid JSON'],
  ['a bad JSON line', '{"a": 1}\n{"a": 2}\n{"a"', 'in line 3'],
  ['JSON that is no table', '[[1, 2], [3, 4]]', 'no list of records'],
  ['a short ARFF row', '@relation r\n@attribute a real\n@attribute b real\n@data\n1', 'Line 5'],
  ['too many columns', `${'a,'.repeat(200_000)}\n`, 'the limit is 100,000'],
])('%s gets a plain message', async (_, content, message) => {
  await expect(read(content)).rejects.toMatchObject({ name: 'Problem', message: expect.stringContaining(message) });
});

describe('options that name columns', () => {
  const text = 'name,n\noak,1\nelm,2';
  test('an unknown label is an error', () => expect(read(text, { label: 'nme' })).rejects.toThrow(/“nme”.*“name”/));
  test('a type that no cell fits is an error', () =>
    expect(read(text, { types: { name: 'number' } })).rejects.toThrow('“name”'));
  test('a type for a column that is gone is a note', async () => {
    const { table, said } = await read(text, { label: 'name', types: { age: 'number' } });
    expect([table.label, said]).toEqual(['name', expect.stringContaining('“age”')]);
  });
});

describe('a large file', () => {
  const file = fileOf(`Title\na;b\n${'oak;1,5\n'.repeat(600_000)}`);

  test('is previewed from its first rows, under any options', async () => {
    const { table, settings, rawRows } = await previewTable(file, {}, startJob());
    expect(table.rowNumbers.length).toBeLessThan(200);
    expect(settings).toEqual({ encoding: 'utf-8', separator: ';', header: 2, decimal: ',', missing: [] });
    expect(rawRows.slice(0, 3)).toEqual([['Title'], ['a', 'b'], ['oak', '1,5']]);
    const wrong = await previewTable(file, { separator: ',', header: 2 }, startJob());
    expect(Object.keys(cellsOf(wrong.table))).toEqual(['a;b', 'Column 2']);
  });

  test('reports progress and can be cancelled', async () => {
    const shares = [];
    await readTable(file, {}, startJob({ onProgress: (share) => shares.push(share) }));
    expect([shares.length > 4, shares.at(-1)]).toEqual([true, 1]);
    const stop = new AbortController();
    const work = startJob({ signal: stop.signal, onProgress: (share) => share > 0.4 && stop.abort() });
    await expect(readTable(file, {}, work)).rejects.toMatchObject({ name: 'Cancelled' });
  });
});
