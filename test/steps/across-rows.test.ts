import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sequence } from '../../src/numeric/indices';
import { numberColumn } from '../../src/table/column';
import { inListedOrder } from '../../src/table/sorted-rows';
import { columnNamed, tableOf } from '../../src/table/table';
import { afterSteps } from '../support/steps';
import { analyse, cellsOf, makeTable } from '../support/tables';

// The steps that work across rows, against plain implementations on lists of records.

const DAY = 86_400_000;
const orGap = (cell) => fc.option(cell, { freq: 5 });
/** Keys that are grouped by counting, and others that need hashing. */
const KEYS = {
  text: fc.constantFrom('a', 'b', 'c'),
  small: fc.integer({ min: -2, max: 2 }),
  far: fc.constantFrom(-1e15, 0, 0.5, 1e-20, 3e9),
  day: fc.integer({ min: -2, max: 400 }).map((day) => new Date((day % 4) * 100 * DAY)),
  time: fc.constantFrom(0, 1, DAY, 1e12).map((time) => new Date(time)),
};
const FIRST = { text: 'a', small: 0, far: 0, day: new Date(0), time: new Date(0), x: 1 };
const cellsOfRow = { ...KEYS, x: fc.integer({ min: -8, max: 8 }).map((n) => n / 4) };
const tables = fc
  .array(fc.record(Object.fromEntries(Object.entries(cellsOfRow).map(([name, cell]) => [name, orGap(cell)]))), {
    maxLength: 40,
    size: 'max',
  })
  .map((rows) =>
    makeTable({
      ...Object.fromEntries(Object.keys(FIRST).map((name) => [name, [FIRST, ...rows].map((row) => row[name])])),
      id: [0, ...rows.map((_, at) => at + 1)],
    }),
  );
const key = fc.constantFrom(...Object.keys(KEYS));
const keys = fc.uniqueArray(key, { maxLength: 5 });
const sorts = fc
  .array(fc.record({ column: key, descending: fc.boolean() }), { maxLength: 2 })
  .map((by) => ({ kind: 'sort', by }));
const holds = (...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 1, numRuns: 150 });

function recordsOf(table) {
  const cells = Object.entries(cellsOf(inListedOrder(table)));
  return cells[0][1].map((_, row) => Object.fromEntries(cells.map(([name, column]) => [name, column[row]])));
}

function grouped(rows, by) {
  const groups = new Map();
  for (const row of rows) {
    const name = JSON.stringify(by.map((column) => row[column]));
    groups.set(name, [...(groups.get(name) ?? []), row]);
  }
  return [...groups.values()];
}

const compare = (a, b, sign = 1) => (a === b ? 0 : a === null ? 1 : b === null ? -1 : a < b ? -sign : sign);
const pick = (row, names) => Object.fromEntries(names.map((name) => [name, row[name]]));
const present = (values) => values.filter((value) => value !== null);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;
const near = (value) =>
  typeof value !== 'number' ? (value ?? null) : isFinite(value) ? expect.closeTo(value, 9) : null;

const STATISTICS = {
  sum: (values) => (values.length ? sum(values) : null),
  mean,
  median: (values) => mean([0, 1].map((up) => values.toSorted(compare)[(values.length - 1 + up) >> 1])),
  sd: (values) =>
    values.length > 1 ? Math.sqrt(sum(values.map((x) => (x - mean(values)) ** 2)) / (values.length - 1)) : null,
  min: (values) => values.toSorted(compare)[0],
  max: (values) => values.toSorted(compare).at(-1),
  count: (values) => values.length,
  distinct: (values) => new Set(values).size,
  first: (values) => values[0],
  last: (values) => values.at(-1),
};
const summaryOf = (rows, column, statistic) => near(STATISTICS[statistic](present(rows.map((row) => row[column]))));

test('a sort is stable, puts gaps last and keeps the rows’ numbers', () =>
  holds(tables, sorts, sorts, async (table, first, second) => {
    const keysInTurn = [...second.by, ...first.by];
    const expected = recordsOf(table).sort((a, b) =>
      keysInTurn.reduce(
        (order, { column, descending }) => order || compare(a[column], b[column], descending ? -1 : 1),
        0,
      ),
    );
    const sorted = await afterSteps(table, first, second);
    expect(recordsOf(sorted)).toEqual(expected);
    expect(sorted.rowNumbers).toBe(table.rowNumbers);
  }));

test('a sort changes no fit and no split, but the Durbin-Watson statistic follows it', async () => {
  const time = Array.from({ length: 40 }, (_, row) => (row * 17) % 40);
  const dataOf = (t) => ({ t, x: t.map((at) => Math.sin(at * at)), y: t.map((at) => Math.cos(at / 6)) });
  const fit = (t, kind, steps = []) =>
    analyse(
      dataOf(t),
      { kind: 'model', formula: 'y ~ x', learner: { kind: 'linear', diagnostics: true }, validation: { kind } },
      { steps },
    );
  const steps = [{ kind: 'sort', by: [{ column: 't' }] }];
  expect((await fit(time, 'holdout', steps)).test).toEqual((await fit(time, 'holdout')).test);
  const inOrder = (await fit(time.toSorted(compare), 'none')).fit.diagnostics.durbinWatson;
  expect(inOrder).toBeLessThan(0.5);
  expect((await fit(time, 'none', steps)).fit.diagnostics.durbinWatson).toBeCloseTo(inOrder, 12);
});

describe('aggregate', () => {
  const summaries = [
    ...Object.keys(STATISTICS).map((statistic) => ['x', statistic]),
    ...['count', 'distinct', 'first', 'last'].flatMap((statistic) => ['text', 'far'].map((name) => [name, statistic])),
    ['day', 'min'],
    ['time', 'max'],
  ];

  test('gives every summary of groups in listed order', () =>
    holds(tables, sorts, keys, async (table, sort, by) => {
      const sorted = await afterSteps(table, sort);
      const step = { kind: 'aggregate', by, summaries: summaries.map(([column, how]) => ({ column, with: how })) };
      expect(recordsOf(await afterSteps(sorted, step))).toEqual(
        grouped(recordsOf(sorted), by).map((rows) => ({
          ...pick(rows[0], by),
          rows: rows.length,
          ...Object.fromEntries(summaries.map(([name, how]) => [`${name}_${how}`, summaryOf(rows, name, how)])),
        })),
      );
    }));

  const table = makeTable({ g: ['b', 'a', 'b', null], x: [1, null, 7, 5], rows: [1, 1, 1, 1] });

  test('puts the summaries of `columns` before the named ones', async () => {
    const step = {
      kind: 'aggregate',
      by: ['g'],
      columns: ['x'],
      summaries: [{ column: 'x', with: 'max', into: 'top' }],
    };
    expect(Object.entries(cellsOf(await afterSteps(table, step)))).toEqual([
      ['g', ['b', 'a', null]],
      ['rows', [2, 1, 1]],
      ['x_sum', [8, null, 5]],
      ['top', [7, null, 5]],
    ]);
  });

  test.each([
    [{ by: ['rows'] }, 'two columns named “rows”'],
    [{ summaries: [{ column: 'g', with: 'mean' }] }, '“g” holds categories, but this needs numbers'],
  ])('refuses %j', (options, message) =>
    expect(afterSteps(table, { kind: 'aggregate', ...options })).rejects.toThrow(message),
  );
});

describe('window', () => {
  const inWindow = (values, at, size) => {
    const held = values.slice(Math.max(0, at + 1 - size), at + 1);
    return present(held).length === size ? sum(held) : NaN;
  };
  const FIGURES = {
    lag: (values, at, size) => values[at - size],
    lead: (values, at, size) => values[at + size],
    difference: (values, at, size) => (values[at] ?? NaN) - (values[at - size] ?? NaN),
    rollingSum: inWindow,
    rollingMean: (values, at, size) => inWindow(values, at, size) / size,
    cumulativeSum: (values, at) => (values[at] === null ? null : sum(values.slice(0, at + 1))),
    rank: (values, at) =>
      values[at] === null ? null : 0.5 + sum(present(values).map((x) => (1 + Math.sign(values[at] - x)) / 2)),
    share: (values, at) => (values[at] ?? NaN) / sum(values),
    mean: (values) => mean(present(values)),
    fillDown: (values, at) => present(values.slice(0, at + 1)).at(-1),
  };

  test.each(Object.keys(FIGURES))('%s follows its order, then the listed one', (figure) =>
    holds(
      tables,
      sorts,
      keys,
      fc.option(key, { nil: undefined }),
      fc.integer({ min: 1, max: 6 }),
      async (table, sort, by, order, size) => {
        const sorted = await afterSteps(table, sort);
        const expected = [];
        for (const rows of grouped(recordsOf(sorted), by)) {
          if (order) rows.sort((a, b) => compare(a[order], b[order]));
          const values = rows.map(({ x }) => x);
          for (const [at, { id }] of rows.entries()) expected[id] = near(FIGURES[figure](values, at, size));
        }
        const step = { kind: 'window', column: 'x', with: figure, by, order, size, into: 'made' };
        expect(cellsOf(await afterSteps(sorted, step)).made).toEqual(expected);
      },
    ),
  );

  const made = async (x, options) =>
    cellsOf(await afterSteps(makeTable({ x }), { kind: 'window', column: 'x', into: 'made', ...options })).made;

  test('a huge value or a gap touches only the windows that hold it', async () => {
    const sums = await made([1e300, 1, 2, null, 3, 4, 1e-9, 1e-9], { with: 'rollingSum', size: 2 });
    expect(sums).toEqual([null, 1e300, 3, null, null, 7, 4 + 1e-9, 2e-9]);
  });

  test('long series are put in order however their keys are spread', async () => {
    const spreads = [(n) => n, (n) => 1.05 ** n, (n) => (n - 1000) * 1.7e305, (n) => n * 5e-324, (n) => n % 7 || null];
    for (const spread of spreads) {
      const order = Array.from({ length: 2000 }, (_, row) => spread((row * 769) % 2000));
      const table = makeTable({ order, one: order.map(() => 1) });
      const step = { kind: 'window', column: 'one', with: 'cumulativeSum', order: 'order', into: 'place' };
      const { place } = cellsOf(await afterSteps(table, step));
      const expected = [...order.keys()].sort((a, b) => compare(order[a], order[b]));
      expect(expected.map((row) => place[row] - 1)).toEqual([...order.keys()]);
    }
  });

  test('sums do not drift', async () => {
    const tenths = Array(100_000).fill(0.1);
    expect((await made(tenths, { with: 'cumulativeSum' })).at(-1)).toBe(10_000);
    expect((await made(tenths, { with: 'rollingSum', size: 2 })).at(-1)).toBe(0.2);
    expect(await made([1, 1e100, -1e100], { with: 'cumulativeSum' })).toEqual([1, 1e100, 1]);
  });

  test('text and dates move too, and dates differ by days', async () => {
    expect(await made(['a', null, 'b'], { with: 'fillDown' })).toEqual(['a', 'a', 'b']);
    const days = [new Date('2024-02-28'), new Date('2024-03-01')];
    expect(await made(days, { with: 'lag' })).toEqual([null, '2024-02-28']);
    expect(await made(days, { with: 'difference' })).toEqual([null, 2]);
    expect(await made(days, { with: 'rank', descending: true })).toEqual([2, 1]);
  });

  test('it replaces its own column, and no other', async () => {
    const table = makeTable({ x: [1, null], y: [3, 4] });
    const step = { kind: 'window', column: 'x', with: 'fillDown' };
    expect(cellsOf(await afterSteps(table, { ...step, into: 'x' }))).toEqual({ x: [1, 1], y: [3, 4] });
    await expect(afterSteps(table, { ...step, into: 'y' })).rejects.toThrow('two columns named “y”');
  });
});

describe('pivot and unpivot', () => {
  const numbers = (name, count) => numberColumn(name, new Float64Array(sequence(count)));

  test('a pivot has rows by first appearance, and gaps for cells with no rows', () =>
    holds(tables, sorts, keys, fc.constantFrom(...Object.keys(STATISTICS)), async (table, sort, keyNames, how) => {
      const by = keyNames.filter((name) => name !== 'text');
      const sorted = await afterSteps(table, sort);
      const records = recordsOf(sorted);
      const levels = [...new Set(records.map(({ text }) => text))].sort(compare);
      const wide = await afterSteps(sorted, { kind: 'pivot', by, names: 'text', values: 'x', with: how });
      const cell = (rows) => (rows.length ? summaryOf(rows, 'x', how) : null);
      expect(recordsOf(wide).map(Object.entries)).toEqual(
        grouped(records, by).map((rows) => [
          ...Object.entries(pick(rows[0], by)),
          ...levels.map((level) => [level ?? '(missing)', cell(rows.filter(({ text }) => text === level))]),
        ]),
      );
    }));

  test('unpivot goes row by row, remembers each source row, and is undone by a pivot', () =>
    holds(tables, sorts, async (table, sort) => {
      const columns = ['x', 'small', 'far'];
      const sorted = await afterSteps(table, sort);
      const long = await afterSteps(sorted, { kind: 'unpivot', columns });
      const by = ['text', 'day', 'time', 'id'];
      expect(recordsOf(long)).toEqual(
        recordsOf(sorted).flatMap((row) => columns.map((name) => ({ ...pick(row, by), name, value: row[name] }))),
      );
      expect([...long.sourceRows]).toEqual(cellsOf(long).id.map((id) => id + 1));
      const wide = await afterSteps(long, { kind: 'pivot', by, names: 'name', values: 'value' });
      expect(recordsOf(wide)).toEqual(recordsOf(sorted));
    }));

  const table = makeTable({ g: ['a', 'a', 'b'], h: ['u', 'u', 'c'], x: [1, 2, 3], none: [null, null, null] });

  test('text shares its levels, and an empty column suits it', async () => {
    const long = await afterSteps(table, { kind: 'unpivot', columns: ['none', 'h', 'g'] });
    expect(cellsOf(long).value).toEqual([null, 'u', 'a', null, 'u', 'a', null, 'c', 'b']);
    expect(['name', 'value'].map((name) => columnNamed(long, name).levels.join())).toEqual(['none,h,g', 'a,b,c,u']);
  });

  test('a pivot without values counts rows', async () =>
    expect(cellsOf(await afterSteps(table, { kind: 'pivot', by: ['g'], names: 'h' }))).toEqual({
      g: ['a', 'b'],
      c: [null, 1],
      u: [2, null],
    }));

  test.each([
    [table, { kind: 'pivot', by: ['g'], names: 'h', values: 'x' }, 'several rows where “g” is “a” and “h” is “u”'],
    [table, { kind: 'unpivot', columns: ['x', 'g'] }, '“x” holds numbers and “g” holds categories'],
    [table, { kind: 'unpivot', columns: ['x'], names: 'g' }, 'two columns named “g”'],
    [
      tableOf([numbers('a', 50_000), numbers('b', 50_000)], 50_000),
      { kind: 'pivot', by: ['a'], names: 'b' },
      '“b” would make 50,000 columns of 50,000 rows, and there is room for 2,000',
    ],
  ])('refusal %#', (given, step, message) => expect(afterSteps(given, step)).rejects.toThrow(message));

  test('an unpivot past the limits is refused', async () => {
    const column = numbers('', 100_000);
    const names = Array.from({ length: 600 }, (_, at) => `c${at}`);
    const wide = tableOf(
      names.map((name) => ({ ...column, name })),
      100_000,
    );
    await expect(afterSteps(wide, { kind: 'unpivot', columns: names })).rejects.toThrow('60,000,000 rows');
    await expect(afterSteps(wide, { kind: 'unpivot', columns: names.slice(0, 9) })).rejects.toThrow(
      '533,700,000 cells',
    );
  });
});

describe('sample', () => {
  test('has the size asked for, gives each stratum its share, and ignores a sort', () =>
    holds(tables, sorts, keys, fc.integer({ min: 1, max: 45 }), async (table, sort, by, count) => {
      const step = { kind: 'sample', by, count };
      const [all, drawn] = [recordsOf(table), cellsOf(await afterSteps(table, step)).id];
      const even = cellsOf(await afterSteps(table, { ...step, perGroup: true })).id;
      expect(drawn).toHaveLength(Math.min(count, all.length));
      for (const rows of grouped(all, by)) {
        const among = (ids) => rows.filter(({ id }) => ids.includes(id)).length;
        expect(Math.abs(among(drawn) - (rows.length * drawn.length) / all.length)).toBeLessThan(1);
        expect(among(even)).toBe(Math.min(count, rows.length));
      }
      expect(cellsOf(await afterSteps(table, sort, step)).id).toEqual(drawn);
    }));

  test('draws every pair of rows equally often', async () => {
    const table = makeTable({ x: [1, 2, 3, 4, 5] });
    const counts = {};
    for (let seed = 0; seed < 2000; seed++) {
      const pair = (await afterSteps(table, { kind: 'sample', share: 0.4, seed })).rowNumbers.join();
      counts[pair] = (counts[pair] ?? 0) + 1;
    }
    expect(Object.keys(counts)).toHaveLength(10);
    // The 99.9% point of chi-square with 9 degrees of freedom.
    expect(sum(Object.values(counts).map((count) => (count - 200) ** 2 / 200))).toBeLessThan(27.9);
  });
});

test.each([
  [',', 'a, b,c,d', ['a', 'b', 'c,d']],
  [',', ',b', [null, 'b', null]],
  [' ', 'Ann  Marie de Vries', ['Ann', 'Marie', 'de Vries']],
  ['.*', 'a.*b.c', ['a', 'b.c', null]],
])('split at %j cuts %j', async (separator, text, parts) => {
  const step = { kind: 'split', column: 't', separator, parts: 3, into: ['head'] };
  const { head, t_2, t_3 } = cellsOf(await afterSteps(makeTable({ t: [text, null] }), step));
  expect([head, t_2, t_3]).toEqual(parts.map((part) => [part, null]));
});
