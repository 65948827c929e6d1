// Cases for SQL whose models take inputs from another table.
import { expect } from 'vitest';
import { predictFile } from '../../src/engine/predict';
import { sql } from '../../src/engine/queries/sql';
import { DIALECTS } from '../../src/export/sql/dialects';
import { Query } from '../../src/export/sql/query';
import { cellAt } from '../../src/table/column';
import { projectOf, toCsv } from './tables';

const of = (cell) => Array.from({ length: 60 }, (_, i) => cell(i));
const cycle = (cells) => of((i) => cells[i % cells.length]);
const TEXTS = ['a', "it's v1", 'b\\', '${x}', 'É'];
const DAYS = ['2024-01-01', '2024-01-02', '1969-12-31'];
const loosely = { loosely: true };
const tree = { kind: 'cart' };

/** `key` is the other table's, `here` the training rows' and `fresh` the new rows', which the database holds as `type`. */
export const JOIN_CASES = Object.entries({
  text: { key: [...TEXTS, null, 'unsold'], here: TEXTS, fresh: [...TEXTS, 'A', 'unsold', 'new', null] },
  'text for a tree': { key: TEXTS, fresh: [...TEXTS, 'new', null], learner: tree },
  'text, with gaps filled': {
    key: TEXTS,
    fresh: [...TEXTS, 'new', null],
    steps: [{ kind: 'impute', columns: ['worth', 'kind'] }],
  },
  'text, in an inner join': { key: TEXTS, here: [...TEXTS, 'z'], join: { keep: 'inner' }, learner: tree },
  'nothing, in an anti join': { key: ['a'], here: TEXTS, join: { keep: 'anti' }, formula: 'y ~ x' },
  numbers: { key: [0, 0.1, -3, 1e21, null], fresh: [0, '-0.0', 0.1, -3, 1e21, 4, null], type: 'double' },
  'whole numbers': { key: [1, 2, 3], fresh: [1, 2, 3, 4, null], type: 'integer' },
  dates: { key: DAYS, fresh: [...DAYS, '2020-01-01', null], type: 'date' },
  'two keys': { key: ['a', 'a', 'b', 'b', 'c'], join: { on: { key: 'id', part: 'part' } }, formula: 'y ~ worth' },
  'one table through another': {
    key: TEXTS,
    steps: [{ kind: 'join', table: 'kinds', on: ['kind'] }],
    formula: 'y ~ tax',
  },
  'loose text': {
    key: ['Ab c', '7', '1.5', '12345678901234567', 'école', 'ＸＹ', '0', '12000', '0.0000001'],
    here: ['ab  C', '007', '1.50', 'ÉCOLE', 'xy'],
    fresh: ['AB C', '+7.', '01.500', '0012345678901234567', 'ÉCOLE', 'ＸＹ', 'Xy', '-0', '12e3', '.0000001', 'z', null],
    join: loosely,
  },
  'loose numbers': {
    key: ['007', '1.50', 'x', '12e3', '3'],
    here: [7, 1.5, 3, 12000, 0],
    type: 'double',
    join: loosely,
  },
  'loose dates': { key: [...DAYS, 'x', 'y', 'z'], here: [...DAYS, '2020-01-01'], type: 'date', join: loosely },
  'text against loose numbers': { key: [1, 2, 3], here: ['01', '2', '3.0', 'x', 'y'], join: loosely },
  'no rows': {
    key: [null, null],
    here: TEXTS,
    steps: [{ kind: 'impute', columns: ['worth'], with: 'value', value: '1' }],
    formula: 'y ~ x + worth',
  },
});

function open({ key, here = key, join, steps = [], formula = 'y ~ x + worth + kind', learner = { kind: 'linear' } }) {
  const items = {
    id: key,
    part: key.map((_, i) => i % 2),
    worth: key.map((_, i) => (i === 4 ? null : 1.5 * i * i)),
    kind: key.map((_, i) => (i % 2 ? 'plain' : 'rich')),
  };
  const main = {
    key: cycle(here),
    part: cycle([0, 1, 1]),
    x: of(Math.sin),
    y: of((i) => (i % here.length) + Math.cos(i)),
  };
  const { workspace, recipe } = projectOf(
    { main, items, kinds: { kind: ['plain', 'rich'], tax: [1, 3] } },
    {
      steps: [{ kind: 'join', table: 'items', on: { key: 'id' }, ...join }, ...steps],
      analyses: [{ id: 'm', kind: 'model', formula, learner }],
    },
  );
  return { workspace, source: recipe, options: recipe.analyses[0], work: workspace.startJob() };
}

export function joinedSql(dialect, given) {
  const { workspace, source, options, work } = open(given);
  return sql({ source, options, dialect, table: 'fresh' }, { workspace, work });
}

/** Checks a case's query against Assay's predictions. `run` gives a query's rows as objects. */
export async function expectJoinAgrees(dialect, run, given) {
  const { key, here = key, fresh = here, type = 'text' } = given;
  const { workspace, source, options, work } = open(given);
  const cells = { key: cycle(fresh), part: cycle([0, 1, null, 1]), x: of((i) => i) };
  const file = { name: 'new.csv', bytes: new Blob([toCsv(cells)]) };
  const { added } = await predictFile(workspace, source, options, file, work);
  const expected = of((row) => cellAt(added[0], row));
  expect(new Set(expected).size).toBeGreaterThan(1);

  const q = new Query(DIALECTS[dialect]);
  const typeName = { double: q.dialect.types.number, text: q.dialect.types.text }[type] ?? type;
  const values = cells.key.map(
    (cell, i) => `(CAST(${q.text(cell === null ? null : String(cell))} AS ${typeName}), ${cells.part[i]}, ${i})`,
  );
  const table = `SELECT * FROM (VALUES ${values.join(', ')}) AS cells(${q.name('key')}, part, x)`;
  const { text } = await joinedSql(dialect, given);
  const rows = await run(text.replace(/^WITH /m, () => `WITH fresh AS (${table}), `));
  expect(Object.keys(rows[0])).toEqual([...Object.keys(cells), 'prediction']);
  expect(rows.toSorted((a, b) => a.x - b.x).map(({ prediction }) => prediction)).toEqual(
    expected.map((cell) => (cell === null ? null : expect.closeTo(cell, 9))),
  );
}
