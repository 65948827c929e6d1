import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isProblem } from '../../src/core/problem';
import { Workspace } from '../../src/engine/workspace';
import { rScript } from '../../src/export/r';
import { bareCode } from '../../src/export/r/code';
import { writeTable } from '../../src/table/write';
import { hasR, runInR } from '../support/r';
import { makeTable, recipeOf } from '../support/tables';
import { zipOf } from '../support/workbooks';

async function exported(contents, { name = 'd.csv', isOnDisk = true, mostBytes = Infinity } = {}) {
  const workspace = new Workspace();
  workspace.addFile('d.csv', { name, bytes: new Blob([contents]), isOnDisk });
  const { script, holdsData, beside } = await rScript(workspace, recipeOf({}), workspace.startJob(), mostBytes);
  const files = { 'script.R': await script.text() };
  for (const { name, bytes } of beside) files[name] = Buffer.from(await bytes.arrayBuffer());
  if (!holdsData && beside.length === 0) files[name] = contents;
  return { files, holdsData };
}

/** Forty plain rows, and then the given ones. */
const endingIn = (...rows) =>
  [
    'x,g,at',
    ...Array.from({ length: 40 }, (_, i) => `${i}.5,${'ab'[i % 2]},2024-03-01T10:${10 + i}:00`),
    ...rows,
    '',
  ].join('\n');

const READ_AS_IT_IS = {
  'a space inside quotes': endingIn('1,"a ",2024-03-01'),
  'no-break spaces': endingIn('1\u00a0,a\u00a0,2024-03-01', '2,\u2003NA\u00a0,2024-03-01'),
  offsets: endingIn('1,a,2024-03-01T02:00:00+05:00', '1,a,2024-03-01 02:00-0330', '1,a,2024-03-01T02:00:00.25Z'),
  'a break inside quotes': endingIn('1,"a\n\n""b""",2024-03-01'),
  'decimal commas': 'a;b\r\n1,5;x\r\n2,5;y\r\n',
  'the month first': 'day,b\n03/31/2024,1\n04/01/2024,2\n',
};
const HANDED_OVER = {
  'a late currency': endingIn('"$1,200",a,2024-03-01'),
  'a late month by name': endingIn('1,a,3 March 2024'),
  'a late stray quote': endingIn('1,5" nail,2024-03-01', '2,6" nail,2024-03-01'),
  'formulas and controls': endingIn('$1,=1+1,2024-03-01', '2,-a\u202e\\,2024-03-01'),
  'gzip round it': gzipSync(endingIn()),
  'a zip round it': zipOf({ 'd.csv': endingIn() }, { level: 0 }),
};

test.each(Object.entries(READ_AS_IT_IS))('the script reads a file with %s', async (_, contents) => {
  expect((await exported(contents)).files['script.R']).toMatch(/read\.csv\(\s+"d\.csv"/);
});

test.each(Object.entries(HANDED_OVER))('the script holds the data of a file with %s', async (_, contents) => {
  expect((await exported(contents)).holdsData).toBe(true);
});

test('several files share the room in the script, and get names of their own beside it', async () => {
  const workspace = new Workspace();
  const keys = ['d.csv', '2023/d.csv', '2024/d.csv', '2025/d.csv'];
  for (const key of keys) workspace.addFile(key, { name: 'd.csv', bytes: new Blob([endingIn()]), isOnDisk: true });
  const tables = Object.fromEntries(
    [...keys.slice(1), 'absent.csv'].map((file) => [`"\nstray(${file})`, { data: { file } }]),
  );
  const { script, holdsData, beside } = await rScript(workspace, recipeOf({ tables }), workspace.startJob(), 1500);
  const text = await script.text();
  expect([holdsData, ...beside.map(({ name }) => name)]).toEqual([true, 'd for R.csv', 'd for R (2).csv']);
  expect(text.match(/^check_reading\(/gm)).toHaveLength(4);
  expect(text).toContain('“absent.csv” is not open');
  expect(bareCode(text)).not.toContain('stray(');
});

test('the script names no file that the user does not have', async () => {
  const { files } = await exported(endingIn(), { name: 'Pasted table.tsv', isOnDisk: false });
  expect(files['script.R']).not.toContain('Pasted table');
});

describe.skipIf(!hasR)('in R', () => {
  test('the check passes for the file, a copy in the script, and a copy beside it', async () => {
    const ways = [{}, { isOnDisk: false }, { isOnDisk: false, mostBytes: 0 }];
    const all = Object.values({ ...READ_AS_IT_IS, ...HANDED_OVER });
    const scripts = await Promise.all(all.flatMap((contents) => ways.map((way) => exported(contents, way))));
    expect(runInR(scripts.map(({ files }) => files))).toEqual(scripts.map(() => 'ok'));
  });

  test.each(['xlsx', 'parquet'])('the script for %s needs no other file', async (format) => {
    const table = makeTable({ x: [1e-300, null, -2.5], g: ['NA', 'UK', null] });
    const bytes = await writeTable(table, format, new Workspace().startJob());
    const { files } = await exported(bytes, { name: `d.${format}` });
    expect([Object.keys(files), runInR([files])]).toEqual([['script.R'], ['ok']]);
  });

  test('the check names the column in which anything differs', async () => {
    const rows = ['1,a,2024-03-01T10:00', '2,b,2024-03-01T11:00'];
    const { files } = await exported(endingIn(...rows));
    const changes = [
      ['x', '-1,a,2024-03-01T10:00', rows[1]],
      ['x', '1.000001,a,2024-03-01T10:00', rows[1]],
      ['x', '2,a,2024-03-01T10:00', '1,b,2024-03-01T11:00'],
      ['g', '1,b,2024-03-01T10:00', '2,a,2024-03-01T11:00'],
      ['g', '1,A,2024-03-01T10:00', rows[1]],
      ['g', '1,,2024-03-01T10:00', rows[1]],
      ['at', '1,a,2024-03-01T10:00:01', rows[1]],
      ['x, g, at', rows[0]],
    ];
    expect(runInR(changes.map(([, ...changed]) => ({ ...files, 'd.csv': endingIn(...changed) })))).toEqual(
      changes.map(([names]) => expect.stringContaining(`These columns differ: ${names}.`)),
    );
  });

  test('the check passes for any file that Assay reads', async () => {
    const padded = (cell) =>
      fc
        .tuple(cell, fc.constantFrom('%', '%', '%', '"%"', ' % ', '"% "', '%\u00a0', ' "%"'))
        .map(([text, shape]) => shape.replace('%', () => text));
    const kinds = [
      ['1', '-2.5', '1e3', '.5', '0', '', 'NA', '-', 'Inf', '+7'],
      ['1', '2', '3', '4', '5', '6', '7', '0x1F', '1d2', '010'],
      ['2024-03-01', '2024-03-01 10:00', '1969-12-31T23:59:59.999', '2024-03-01T00:00:00-05', '', '?'],
      ['31/03/2024', '1.4.2024', '01-02-2024', ''],
      ['a', 'B', 'é', '😀', 'ﬁ', 'NA', '', '#', "it's", 'a\\', '=1', 'a""b', 'x\ny', '\u180e'],
    ].map((cells) => padded(fc.constantFrom(...cells)));
    const file = fc
      .array(fc.constantFrom(...kinds), { minLength: 1, maxLength: 3 })
      .chain((columns) =>
        fc
          .tuple(
            fc.array(fc.tuple(...columns), { minLength: 2, maxLength: 8 }),
            fc.constantFrom(',', ';', '\t', '|'),
            fc.constantFrom('\n', '\n', '\r\n', '\n\n', '\r'),
          )
          .map(([rows, between, end]) =>
            [columns.map((_, at) => `c${at}`), ...rows].map((row) => row.join(between)).join(end),
          ),
      );
    const scripts = [];
    for (const contents of fc.sample(file, { seed: 1, numRuns: 400 })) {
      const written = await exported(contents).catch((error) => (isProblem(error) ? undefined : Promise.reject(error)));
      if (written) scripts.push({ contents, ...written });
    }
    const outcomes = runInR(scripts.map(({ files }) => files));
    expect(scripts.filter((_, at) => outcomes[at] !== 'ok').map(({ contents }) => contents)).toEqual([]);
    expect(scripts.filter(({ holdsData }) => !holdsData).length).toBeGreaterThan(40);
  }, 60_000);
});
