import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startJob } from '../../src/engine/job';
import { lengthOf } from '../../src/table/column';
import { withLevels } from '../../src/table/levels';
import { tableOf } from '../../src/table/table';
import { writeTable } from '../../src/table/write';
import { read } from '../read/read';
import { holds, PATIENCE, unlessRefused } from '../support/seeded';
import { makeColumn } from '../support/tables';
import { BROKEN_UNQUOTED, damagedBytes } from './support';

const NAMES = ['types', 'pandas', 'periods', 'polars', 'duckdb', 'int96', 'dictionary', 'plain', 'delta'];
const files = NAMES.map((name) => readFileSync(new URL(`../read/files/parquet/${name}.parquet`, import.meta.url)));

test('damaged Parquet gives a whole table or a plain problem', PATIENCE, () =>
  holds(damagedBytes(fc.constantFrom(...files)), { results: 200 }, async (bytes) => {
    const reading = await unlessRefused(() => read(bytes, {}, 'a.parquet'), BROKEN_UNQUOTED);
    for (const column of reading?.table.columns ?? []) {
      const { values, codes, levels } = column;
      expect(lengthOf(column)).toBe(reading.table.rowNumbers.length);
      if (values) expect(values.some((value) => Math.abs(value) === Infinity)).toBe(false);
      else expect(codes.every((code) => code >= -1 && code < levels.length)).toBe(true);
    }
    return Boolean(reading);
  }),
);

const words = fc.string({ unit: 'grapheme', minLength: 1, maxLength: 4 }).filter((text) => !/^\s|\s$|\r/.test(text));

const tables = fc
  .tuple(fc.integer({ min: 1, max: 70 }), fc.uniqueArray(words, { minLength: 1, maxLength: 40 }))
  .chain(([rows, levels]) => {
    const cells = (cell) => fc.array(fc.option(cell), { minLength: rows, maxLength: rows });
    const numbers = (cell, traits) =>
      cells(cell).map((values) => ({ ...traits, values: Float64Array.from(values, (value) => value ?? NaN) }));
    const texts = fc.tuple(cells(fc.constantFrom(...levels)), words).map(([given, description]) => ({
      ...withLevels(makeColumn('text', given.with(0, levels[0])), levels),
      description,
    }));
    const whole = (most, step) => fc.integer({ min: -most, max: most }).map((count) => count * step);
    return fc
      .tuple(
        texts,
        numbers(
          fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
          { type: 'number', name: 'number' },
        ),
        numbers(whole(100_000, 86_400_000), { type: 'date', name: 'day' }),
        numbers(whole(1e9, 1001), { type: 'date', name: 'time' }),
        numbers(
          whole(1e9, 1).map((count) => count / 100),
          { type: 'number', name: 'lap', isDuration: true },
        ),
      )
      .map((columns) => tableOf(columns, rows));
  });

const plainly = ({ values, codes, ...traits }) => ({ ...traits, cells: [...(values ?? codes)] });

test('any table comes back from Parquet with its levels, durations and descriptions', PATIENCE, () =>
  holds(tables, { results: 60 }, async (table) => {
    const reading = await read(await writeTable(table, 'parquet', startJob()));
    expect(reading.table.columns.map(plainly)).toEqual(table.columns.map(plainly));
    return true;
  }),
);
