import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { DIALECTS } from '../../src/export/sql/dialects';
import { asOneTable, tableParts } from '../../src/export/sql/names';
import { nested } from '../../src/export/sql/nesting';
import { Query } from '../../src/export/sql/query';
import { CASES, expectPredictions, exported, model, NEW_ROWS, TABLE } from '../support/sql';
import { COLUMN_CASES, expectCaseAgrees } from '../support/sql-columns';
import { expectJoinAgrees, JOIN_CASES, joinedSql } from '../support/sql-joins';
import { toCsv } from '../support/tables';

let database;
const run = async (text) => (await database.runAndReadAll(text)).getRowObjectsJS();

beforeAll(async () => {
  database = await (await DuckDBInstance.create(':memory:', { threads: '1' })).connect();
  const folder = mkdtempSync(join(tmpdir(), 'assay-sql-'));
  writeFileSync(join(folder, 'new.csv'), toCsv(NEW_ROWS));
  // DuckDB's own guesses make integers of the whole numbers and booleans of yes and no.
  await run(
    `CREATE TABLE "${TABLE.replaceAll('"', '""')}" AS FROM read_csv('${join(folder, 'new.csv')}', header = true)`,
  );
  rmSync(folder, { recursive: true });
});

test.for(CASES)('DuckDB predicts as Assay does: %s', async ([_name, analyses, steps]) => {
  const { text, expected } = await exported('duckdb', analyses, steps);
  expectPredictions(await run(text), expected);
});

test.for(COLUMN_CASES)('DuckDB scores %s', ([_name, given]) => expectCaseAgrees('duckdb', run, given));

test.for(JOIN_CASES)('DuckDB looks up %s', ([_name, given]) => expectJoinAgrees('duckdb', run, given));

test('a query holds only the looked-up columns that the model uses, and says so', async () => {
  const { text, notes } = await joinedSql('duckdb', { key: ['a', 'b', 'c'], formula: 'y ~ worth' });
  expect(text).toContain("('b', 1.5e0)");
  expect(text).not.toContain('plain');
  expect(notes.at(-1)).toContain('holds rows of “items”');
  expect((await joinedSql('duckdb', { key: ['a', 'b', 'c'], formula: 'y ~ x' })).text).not.toContain('items');
});

test('a lookup that is too large for a query is refused by name', async () => {
  const key = Array.from({ length: 2500 }, (_, i) => `${i}${'x'.repeat(900)}`);
  await expect(joinedSql('spark', { key })).rejects.toThrow('The 2,500 rows of “items” would take the query past');
});

test('a query says which step it cannot repeat', async () => {
  const { text } = await joinedSql('duckdb', { key: ['a', 'b', 'c'], join: { many: true } });
  expect(text).toMatch(/^-- .*“Join items” cannot be repeated/m);
  expect(text).toContain('assay_source."worth"');
});

test('dots part a name into schema and table, except in quotes and in the name of the data file', async () => {
  expect(['a.b', '"a.b"', 'a."b.""c"', 'a"b.c'].map(tableParts)).toEqual([
    ['a', 'b'],
    ['a.b'],
    ['a', 'b."c'],
    ['a"b', 'c'],
  ]);
  expect(() => tableParts('pay.2026.q1.csv')).toThrow('in double quotes');
  const names = fc.string({ unit: fc.constantFrom('a', '.', '"'), minLength: 1 });
  fc.assert(
    fc.property(names, (name) => {
      expect(tableParts(asOneTable(name))).toEqual([name]);
    }),
    { seed: 1 },
  );
  expect((await exported('duckdb', [model('y', 'linear')], [], 'd.csv')).text).toContain('FROM "d.csv" AS');
});

test('the query says which fit it is, in comments that no class can leave', async () => {
  const { text } = await exported('spark', [model('two', 'cart', { positive: 'bad\\', cutoff: 0.3 })]);
  expect(text.slice(0, text.indexOf('WITH'))).toMatch(/^-- .*300.*\n-- .*“bad ”.*0\.3.*\n-- .*“flag”.*\n$/);
});

test('numbers keep all their bits, and texts stay text', async () => {
  const q = new Query(DIALECTS.duckdb);
  const numbers = fc.sample(fc.double({ noNaN: true }), { seed: 1, numRuns: 300 }).map((value) => value + 0);
  const texts = fc.sample(fc.string({ unit: fc.constantFrom(...'\'"\\`-;\n$é{'.split('')) }), {
    seed: 1,
    numRuns: 100,
  });
  const [row] = await run(
    `SELECT [${numbers.map((value) => q.number(value)).join()}] a, [${texts.map(q.text).join()}] b`,
  );
  expect(row).toEqual({ a: numbers, b: texts });
});

test('a tree deeper than a parser can nest is cut into stages', async () => {
  const q = new Query(DIALECTS.duckdb);
  const n = q.source('id', q.double);
  const chain = (depth) => (node) =>
    node < 0 || node === depth
      ? String(Math.abs(node))
      : {
          children: [-node, node + 1],
          join: ([low, high]) => `CASE WHEN 8 * ${n} <= ${node} THEN ${low} ELSE ${high} END`,
        };
  const rows = await run(q.select(TABLE, [{ name: 'leaf', sql: nested(q, 1, chain(990)) }]));
  expect(rows.map(({ leaf }) => leaf)).toEqual(NEW_ROWS.id.map((id) => 8 * id || 1));
  expect(() => nested(q, 1, chain(5000))).toThrow('1,000 splits deep');
});

test('what has no SQL is refused by name, unless the model does not use it', async () => {
  const convert = [
    { kind: 'convert', column: 'flag', to: 'number' },
    { kind: 'flag-missing', columns: ['flag'] },
  ];
  await expect(exported('duckdb', [model('y ~ flag_missing + n', 'linear')], convert)).rejects.toThrow(
    '“Treat flag as a number”',
  );
  const { text, expected } = await exported('duckdb', [model('y ~ n', 'linear')], convert);
  expectPredictions(await run(text), expected);
  await expect(exported('duckdb', [model('y', 'knn')])).rejects.toThrow(/neighbours” cannot be written as SQL/);
  await expect(exported('duckdb', [{ kind: 'dbscan', columns: ['x', 'n'] }])).rejects.toThrow(
    'cannot be written as SQL',
  );
  await expect(exported('duckdb', [model('y', 'linear')], [], 'a.')).rejects.toThrow('needs a name');
});

test('a query past a limit is refused with the limit', async () => {
  await expect(exported('spark', [model('y', { kind: 'bagging', trees: 1000 })])).rejects.toThrow(
    '2,200,000 characters',
  );
  const q = new Query(DIALECTS.postgresql);
  const wide = Array.from({ length: 1700 }, (_, i) => ({ name: `c${i}`, sql: q.source(`c${i}`, q.double) }));
  expect(() => q.select('t', wide)).toThrow('1,600 columns');
});
