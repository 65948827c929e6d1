import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ANALYSES } from '../../src/analyses/registry';
import { kindOf } from '../../src/core/options';
import { isProblem } from '../../src/core/problem';
import { rowsWhere } from '../../src/table/expression/evaluate';
import { makeColumn } from '../support/tables';
import { explore } from './support';

const TEXTS = ['a', 'b', 'c', '__proto__', 'constructor', '<b>', 'two words', '1', '10', 'é`"\\', '.', '(other)'];

const CELLS = [
  fc.integer({ min: -2, max: 2 }),
  fc.integer({ min: 0, max: 1 }),
  fc.integer({ min: 1, max: 3000 }).map((n) => (n / 100) ** 3),
  fc.integer({ min: -1000, max: 1000 }).map((n) => n / 7),
  fc.integer({ min: 0, max: 9 }).map((n) => 1e9 + n * 1e-7),
  fc.constantFrom(0, 1e-30, 0.1, -5, 1e21),
  fc.constant(0.1),
  fc.constant(null),
  fc.constantFrom('a', 'b'),
  fc.constantFrom(...TEXTS),
  fc.integer({ min: -400, max: 400 }).map((day) => new Date(day * 86_400_000)),
  fc.integer({ min: 0, max: 1e7 }).map((time) => new Date(1.7e12 + time)),
];

const tables = fc
  .tuple(fc.constantFrom(0, 1, 2, 3, 5, 12, 40), fc.shuffledSubarray(TEXTS, { minLength: 1, maxLength: 7 }))
  .chain(([rows, names]) => {
    const cells = fc
      .oneof(fc.constantFrom(...CELLS), fc.constantFrom(...CELLS.map((cell) => fc.option(cell, { freq: 3 }))))
      .chain((cell) => fc.array(cell, { minLength: rows, maxLength: rows }));
    return fc.tuple(...names.map((name) => cells.map((drawn) => makeColumn(name, drawn)))).map((columns) => ({
      columns,
      rowNumbers: Int32Array.from({ length: rows }, (_, row) => 2 * row + 3),
    }));
  });

/** Any options that the analysis's form could give for the table. */
function optionsFor(analysis, table) {
  const entries = Object.entries(analysis.options.shape).map(([key, schema]) => {
    const inner = schema.unwrap && schema.type !== 'array' ? schema.unwrap() : schema;
    const { widget, accepts, labels } = { ...inner.meta(), ...schema.meta() };
    const names = table.columns.filter(({ type }) => accepts?.includes(type) ?? true).map(({ name }) => name);
    const plain = [kindOf(analysis), true, false, 1, 0.3, 7].filter((value) => schema.safeParse(value).success);
    const choices = widget === 'column' ? [...names, ...names, 'absent'] : labels ? Object.keys(labels) : plain;
    const value = widget === 'columns' ? fc.shuffledSubarray(names) : fc.constantFrom(...choices);
    return [key, schema.safeParse(undefined).success ? fc.option(value, { nil: undefined, freq: 2 }) : value];
  });
  return fc.record(Object.fromEntries(entries), { noNullPrototype: true });
}

function expectFinite(value, path) {
  if (typeof value === 'object' && value !== null) {
    for (const [key, item] of Object.entries(value)) expectFinite(item, `${path}.${key}`);
  } else if (
    typeof value === 'number' ? !Number.isFinite(value) : /NaN|undefined|Infinity|\[object/.test(value ?? '')
  ) {
    throw new Error(`${path} is ${value}`);
  }
}

function expectSound({ table, result, summary, blocks, panels }) {
  expectFinite({ result, summary, blocks }, '');
  expect(summary.length).toBeGreaterThan(0);
  for (const { columns, rows } of blocks.filter(({ type }) => type === 'table')) {
    for (const { cells, selects = [] } of rows) {
      expect(cells.length === columns.length && !cells.includes(undefined)).toBe(true);
      for (const condition of selects) if (typeof condition === 'string') rowsWhere(condition, table);
    }
  }
  for (const { marks, x, condition } of panels) {
    const inPanel = condition && new Set(rowsWhere(condition, table));
    const across = table.columns.find(({ name }) => name === x.column);
    for (const mark of marks) {
      const selected = mark.conditions?.map((one) => rowsWhere(one, table).length);
      if (mark.countsRows) expect(selected).toEqual(mark.lengths);
      const indices = mark.rows?.map((number) => table.rowNumbers.indexOf(number)) ?? [];
      expect(indices.every((index) => index >= 0 && (!inPanel || inPanel.has(index)))).toBe(true);
      if (mark.rows && across) expect(indices.map((index) => across.values[index])).toEqual(mark.x);
    }
  }
}

/** Whether it gave a result, which is then checked. Only a Problem may stop it. */
async function givesResult(table, choose) {
  let outcome;
  try {
    outcome = await explore(table, choose());
  } catch (error) {
    if (!isProblem(error)) throw error;
    expectFinite(error.message, 'message');
    return false;
  }
  expectSound(outcome);
  return true;
}

const SETTINGS = { seed: 1, numRuns: 200, endOnFailure: true };

describe.each(ANALYSES.filter(({ group }) => group === 'Explore').map((analysis) => [kindOf(analysis), analysis]))(
  '%s',
  (_, analysis) => {
    test('its suggestion gives a finite result or a plain problem', async () => {
      let results = 0;
      const property = fc.asyncProperty(tables, fc.nat(9), async (table, focus) => {
        if (await givesResult(table, () => analysis.suggest(table, table.columns[focus]?.name))) results++;
      });
      await fc.assert(property, SETTINGS);
      expect(results).toBeGreaterThan(20);
    });

    test('so do any other options', async () => {
      let results = 0;
      const cases = tables.chain((table) => fc.tuple(fc.constant(table), optionsFor(analysis, table)));
      const property = fc.asyncProperty(cases, async ([table, options]) => {
        if (await givesResult(table, () => options)) results++;
      });
      await fc.assert(property, SETTINGS);
      expect(results).toBeGreaterThan(20);
    });
  },
);
