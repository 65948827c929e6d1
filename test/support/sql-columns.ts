// Cases for SQL whose tables have columns of their own types, names and sizes.
import { expect } from 'vitest';
import { predictFile } from '../../src/engine/predict';
import { sql } from '../../src/engine/queries/sql';
import { DIALECTS } from '../../src/export/sql/dialects';
import { Query } from '../../src/export/sql/query';
import { tableOf } from '../../src/table/table';
import { model } from './sql';
import { cellsOf, recipeOf, toCsv, workspaceOf } from './tables';

const of = (cell) => Array.from({ length: 60 }, (_, i) => cell(i));
const cycle = (...cells) => of((i) => cells[i % cells.length]);
const y = of((i) => 3 * (i % 2) + (i % 3) + Math.sin(i));
const grade = cycle('low', 'mid', 'high');
const doses = cycle(0.1, 0.2, 0.7);
const z = of((i) => (i + 1) / 60);
const asCategory = { types: { x: 'category' } };
const derived = (expression) => [{ kind: 'derive', column: 'w', expression }];
const CLUSTERS = { id: 'clusters', kind: 'kmeans', columns: ['x'] };
const LONG = 'a class whose name is longer than any that PostgreSQL keeps, number ';

/** Values that pass 1e-324 and 1e308 on their way. */
const EXTREMES = [
  '0.5 ^ (x * 2000)',
  '(-0.5) ^ round(x * 2000) + min(2 ^ (x * 2000), 1)',
  'exp(-760 * x) * exp(-100 * x) + 0.001 * exp(-750 * x)',
  'exp(-760 * x) / 1000 + exp(-760 * x) / exp(x * 300) + exp(-760 * x) ^ 2',
  'min(exp(700 * x) * exp(100 * x), 1e300 * exp(99 * x), exp(700 * x) ^ 2, exp(700 * x) / 1e-99, x)',
];

/**
 * In each, `x` is the file's column and `type` the database's. `stored` are its cells there, and `fresh` the new rows'
 * in a file, where those differ.
 */
export const COLUMN_CASES = Object.entries({
  'real under a threshold': { x: doses, type: 'real', analysis: model('grade ~ x', 'c45') },
  'real in bins': { x: doses, type: 'real', steps: [{ kind: 'bin', column: 'x' }] },
  'real in a comparison': { x: doses, type: 'real', steps: derived('x == 0.7'), analysis: model('y ~ w', 'linear') },
  'real that the file held widened': { x: doses.map(Math.fround), type: 'real', analysis: model('grade ~ x', 'c45') },
  'real against levels': { x: cycle(0.1, 2, 0.7), type: 'real', data: asCategory },
  'decimal against levels': { x: cycle('1.50', '2', '007'), type: 'decimal(6, 3)', data: asCategory },
  'text against levels that are numbers': { x: cycle('1', '2'), fresh: cycle('1', '2', '1.0', '02'), data: asCategory },
  'boolean against 0 and 1': { x: cycle(0, 1), stored: cycle(false, true), type: 'boolean', data: asCategory },
  'boolean as a number': { x: cycle(0, 1), stored: cycle(false, true), type: 'boolean' },
  'integer against yes and no': { x: cycle('no', 'yes'), stored: cycle(0, 1), type: 'integer' },
  ...Object.fromEntries(
    EXTREMES.map((expression) => [
      expression,
      { x: z, type: 'double', steps: derived(expression), analysis: model('y ~ w', 'linear') },
    ]),
  ),
  'tiny inputs': {
    x: z,
    fresh: cycle(5e-324, 1e-200, 1),
    type: 'double',
    steps: [...derived('x * 9000'), { kind: 'scale', columns: ['w'], with: 'minmax' }],
    analysis: model('y ~ x:w + I(x^2)', 'linear'),
  },
  'no logarithm in a tree': { x: z, fresh: cycle(0, null, 0.5), type: 'double', analysis: model('y ~ log(x)', 'cart') },
  'no root before a filling': {
    x: z,
    fresh: cycle(-1, null, 0.5),
    type: 'double',
    steps: [
      { kind: 'transform', columns: ['x'], with: 'sqrt' },
      { kind: 'impute', columns: ['x'] },
    ],
  },
  'no logarithm in a branch': {
    x: z,
    fresh: cycle(-2, -0.5, null, 0.5),
    type: 'double',
    steps: derived('if(x > -1, log(x), missing())'),
    analysis: model('y ~ w', 'cart'),
  },
  'no logarithm behind a cluster': {
    x: z,
    fresh: cycle(0, null, 0.5),
    type: 'double',
    steps: [
      { kind: 'transform', columns: ['x'] },
      { kind: 'attach', analysis: 'clusters' },
    ],
    analysis: model('y ~ cluster', { kind: 'forest', trees: 3 }),
  },
  'whole days': {
    x: of((i) => new Date(Date.UTC(1969, 11, 29, 2 * i)).toISOString().slice(0, 19).replace('T', ' ')),
    type: 'timestamp',
    steps: derived('(x <= "1969-12-30") + 2 * ("1970-01-01" < x) + 4 * isIn(x, "1969-12-31", "1970-01-02T02:00")'),
    analysis: model('y ~ w', 'linear'),
  },
  'a column named Prediction': { x: z, type: 'double', own: 'Prediction' },
  'classes alike but for capitals': { x: z, type: 'double', classes: cycle('a', 'A', 'a') },
  'classes alike but for their ends': { x: z, type: 'double', classes: cycle(`${LONG}1`, `${LONG}2`, `${LONG}2`) },
});

/** Checks a case's query against Assay's predictions. `run` gives a query's rows as objects. */
export async function expectCaseAgrees(dialect, run, given) {
  const { x, fresh = x, stored = fresh, type = 'text', own = 'other', classes, data, steps } = given;
  const { analysis = classes ? model('grade ~ x', 'logistic') : model('y ~ x', 'linear') } = given;
  const id = of((i) => i);
  const workspace = workspaceOf({ x, y, grade: classes ?? grade, [own]: id });
  const source = recipeOf({ data, steps, analyses: [{ id: 'm', ...analysis }, CLUSTERS] });
  const [[options], work] = [source.analyses, workspace.startJob()];
  const file = { name: 'new.csv', bytes: new Blob([toCsv({ x: fresh, [own]: id })]) };
  const { added, rowCount } = await predictFile(workspace, source, options, file, work);
  const outputs = added.filter(({ name }) => /^(prediction|probability)/.test(name));
  const expected = Object.values(cellsOf(tableOf(outputs, rowCount)));

  const q = new Query(DIALECTS[dialect]);
  const typeName = { double: q.dialect.types.number, text: q.dialect.types.text }[type] ?? type;
  const values = stored.map((cell, i) => `(CAST(${q.text(cell === null ? null : String(cell))} AS ${typeName}), ${i})`);
  const table = `SELECT * FROM (VALUES ${values.join(', ')}) AS cells(x, ${q.name(own)})`;
  const { text } = await sql({ source, options, dialect, table: '"pay.2026.q1"' }, { workspace, work });
  const rows = await run(text.replace(/^WITH /m, () => `WITH ${q.name('pay.2026.q1')} AS (${table}), `));

  const names = Object.keys(rows[0]).slice(2);
  const folded = Object.keys(rows[0]).map((name) => (dialect === 'postgresql' ? name : name.toLowerCase()));
  expect(new Set(folded).size).toBe(2 + expected.length);
  expect(names[0]).toBe(own === 'Prediction' && dialect !== 'postgresql' ? 'prediction (2)' : 'prediction');
  expect(expected[0].filter((cell) => cell !== null).length).toBeGreaterThan(10);
  const sorted = rows.toSorted((a, b) => Number(a[own]) - Number(b[own]));
  expect(names.map((name) => sorted.map((row) => row[name]))).toEqual(
    expected.map((cells) => cells.map((cell) => (typeof cell === 'number' ? expect.closeTo(cell, 9) : cell))),
  );
}
