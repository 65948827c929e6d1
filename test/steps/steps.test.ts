import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { groupRows } from '../../src/steps/groups';
import { giveaways } from '../../src/steps/lineage';
import { stepFor, stepOptions } from '../../src/steps/registry';
import { runStep } from '../support/steps';
import { cellsOf, makeTable } from '../support/tables';

/** The cells after some steps, with the last one's effect and the levels of the last column. */
function run(columns, ...steps) {
  let table = makeTable(columns);
  let effect;
  for (const options of steps.map((step) => stepOptions.parse(step))) {
    const before = table;
    table = runStep(before, options);
    effect = stepFor(options).effect(before, table, options);
  }
  return { cells: cellsOf(table), effect, levels: table.columns.at(-1)?.levels, rows: [...table.rowNumbers] };
}

/** Learns from one table and applies to another. */
function carry(training, fresh, given) {
  const options = stepOptions.parse(given);
  const step = stepFor(options);
  const learned = step.learn(makeTable(training), options, {});
  return cellsOf(step.apply(makeTable(fresh), options, learned, { isHeldOut: () => true }));
}

describe('rows', () => {
  test('filter keeps only true rows, their numbers and their levels', () => {
    const result = run({ x: [1, null, 3], g: ['a', 'b', 'c'] }, { kind: 'filter', where: '!(x < 2)' });
    expect(result).toMatchObject({ rows: [3], levels: ['c'], effect: '2 rows removed, 1 left' });
  });

  test('keep-rows counts in the numbers of the file', () => {
    const steps = (keep) => [
      { kind: 'filter', where: 'x > 1' },
      { kind: 'keep-rows', rows: [3, 1], keep },
    ];
    expect(run({ x: [1, 2, 3, 4] }, ...steps(true)).rows).toEqual([3]);
    expect(run({ x: [1, 2, 3, 4] }, ...steps(false)).rows).toEqual([2, 4]);
  });

  test('deduplicate keeps the first, and takes gaps as equal', () => {
    const columns = { x: [0, -0, null, null, 0], g: ['a', 'a', null, null, 'b'] };
    expect(run(columns, { kind: 'deduplicate' }).rows).toEqual([1, 3, 5]);
    expect(run(columns, { kind: 'deduplicate', columns: ['x'] }).rows).toEqual([1, 3]);
  });

  test('rows are grouped exactly as their text would be', () => {
    const cell = fc.constantFrom(0, 1, 2, 0.5, 1e300, -1, null);
    const property = fc.property(fc.array(fc.tuple(cell, cell, cell), { size: 'medium' }), (rows) => {
      const { columns } = makeTable(Object.fromEntries([0, 1, 2].map((i) => [i, rows.map((row) => row[i])])));
      const texts = rows.map((row) => row.join());
      const distinct = [...new Set(texts)];
      const { groupOf, firstRows } = groupRows(columns, rows.length);
      expect([...groupOf]).toEqual(texts.map((text) => distinct.indexOf(text)));
      expect([...firstRows]).toEqual(distinct.map((text) => texts.indexOf(text)));
    });
    fc.assert(property, { seed: 1 });
  });

  test('outliers go by either rule, and gaps stay', () => {
    const columns = { x: [1, 2, 3, 4, 100, null] };
    expect(run(columns, { kind: 'outliers', columns: ['x'] }).rows).toEqual([1, 2, 3, 4, 6]);
    expect(run(columns, { kind: 'outliers', columns: ['x'], rule: 'zscore' }).rows).toHaveLength(6);
    expect(run(columns, { kind: 'outliers', columns: ['x'], rule: 'zscore', limit: 1.5 }).rows).not.toContain(5);
  });
});

describe('levels', () => {
  test('recode merges, swaps and makes gaps', () => {
    const result = run({ g: ['a', 'b', 'c', 'd'] }, { kind: 'recode', column: 'g', map: { a: 'b', b: 'a', c: null } });
    expect(result).toMatchObject({ cells: { g: ['b', 'a', null, 'd'] }, levels: ['a', 'b', 'd'] });
    expect(result.effect).toBe('3 cells changed, 4 levels to 3');
  });

  test('recode leaves numbers as numbers where it only blanks a code', () => {
    const recode = (map) => run({ x: [1, -999] }, { kind: 'recode', column: 'x', map });
    expect(recode({ '-999': null })).toMatchObject({ cells: { x: [1, null] }, effect: '1 gap made' });
    expect(recode({ 1: 'yes' }).cells.x).toEqual(['yes', '-999']);
  });

  test('an order survives later steps', () => {
    const { levels } = run(
      { g: ['low', 'high', 'mid', null] },
      { kind: 'order', column: 'g', levels: ['low', 'absent', 'mid'] },
      { kind: 'recode', column: 'g', map: { mid: 'average' } },
      { kind: 'impute', columns: ['g'], with: 'value', value: 'Unknown' },
    );
    expect(levels).toEqual(['low', 'average', 'high', 'Unknown']);
  });

  test('lump merges rare and unseen levels', () => {
    const training = { g: ['a', 'b', 'b', 'c', 'c', 'd', 'd', 'd'] };
    const lumped = (options) => carry(training, { g: ['a', 'b', 'c', 'd', 'e', null] }, options).g;
    expect(lumped({ kind: 'lump', column: 'g', minShare: 0.25 })).toEqual(['Other', 'b', 'c', 'd', 'Other', null]);
    expect(lumped({ kind: 'lump', column: 'g', most: 2 })).toEqual(['Other', 'b', 'Other', 'd', 'Other', null]);
  });

  test('dummies stand in place, with 0 for an unseen level', () => {
    const cells = carry(
      { g: ['a', 'b'] },
      { g: ['b', 'new', null], x: [1, 2, 3] },
      { kind: 'dummies', columns: ['g'] },
    );
    expect(Object.entries(cells)).toEqual([
      ['g[a]', [0, 0, null]],
      ['g[b]', [1, 0, null]],
      ['x', [1, 2, 3]],
    ]);
  });

  test.each([
    [6000, 6000],
    [4000, 30_000],
  ])('dummies refuse %i levels in %i rows', (levels, length) => {
    const id = Array.from({ length }, (_, row) => `n${row % levels}`);
    expect(() => run({ id }, { kind: 'dummies', columns: ['id'] })).toThrow(/“id” has .* merge its rare ones/);
  });
});

describe('cells', () => {
  test.each([
    ['typical', 3],
    ['median', 3],
    ['mean', 4],
    ['mode', 1],
    ['value', 0],
  ])('impute with %s', (fill, value) => {
    const result = run({ x: [null, 1, 1, 5, 9] }, { kind: 'impute', columns: ['x'], with: fill, value: '0' });
    expect(result).toMatchObject({ cells: { x: [value, 1, 1, 5, 9] }, effect: '1 gap filled' });
  });

  test('impute brings its level to a file without it, and owns up to what it cannot fill', () => {
    const step = { kind: 'impute', columns: ['g'] };
    expect(carry({ g: ['b', 'b', 'a'] }, { g: ['c', null] }, step).g).toEqual(['c', 'b']);
    expect(run({ g: [null, null] }, step).effect).toBe('0 gaps filled, 2 left with nothing to fill them');
    expect(() => run({ g: ['a'] }, { ...step, with: 'mean' })).toThrow('“g” holds categories, which have no mean');
  });

  test('flag-missing marks gaps', () => {
    expect(run({ g: ['a', null] }, { kind: 'flag-missing', columns: ['g'] }).cells.g_missing).toEqual([0, 1]);
  });

  test('edit corrects one cell, and refuses once the data has changed', () => {
    const step = { kind: 'edit', column: 'x', row: 2, value: '1600', was: 16000 };
    const corrected = { cells: { x: [1, 1600] }, effect: 'Changed “16000” to “1600”' };
    expect(run({ x: [1, 16000] }, step)).toMatchObject(corrected);
    expect(run({ x: [1, 16000] }, { ...step, was: '1.6e4' })).toMatchObject(corrected);
    expect(run({ x: [1, null] }, { ...step, was: null }).cells.x).toEqual([1, 1600]);
    expect(run({ x: [1, 16000] }, { ...step, value: '' }).cells.x).toEqual([1, null]);
    expect(() => run({ x: [1, 2] }, step)).toThrow('“x” holds “2” in row 2, not “16000”');
    expect(() => run({ x: [1, 2] }, { ...step, was: null })).toThrow('not a gap');
    expect(() => run({ x: [1, 16000] }, { ...step, value: '0x10' })).toThrow('Write a number');
  });

  test('convert counts the cells that it loses', () => {
    const result = run({ g: ['1.5', 'two'] }, { kind: 'convert', column: 'g', to: 'number' });
    expect(result).toMatchObject({ cells: { g: [1.5, null] }, effect: '1 cell did not fit and is a gap' });
  });
});

describe('columns', () => {
  test('derive leaves gaps in place of infinite values', () => {
    const result = run({ x: [0, 2] }, { kind: 'derive', column: 'y', expression: '1 / x' });
    expect(result).toMatchObject({ cells: { y: [null, 0.5] }, effect: '1 column added, with 1 gap' });
  });

  test('transform keeps gaps and refuses what has no value', () => {
    expect(run({ x: [4, null] }, { kind: 'transform', columns: ['x', 'x'], with: 'sqrt' }).cells.x).toEqual([2, null]);
    expect(() => run({ x: [0, 1] }, { kind: 'transform', columns: ['x'] })).toThrow(/“x” is zero or less.*log1p/);
  });

  test('scale copes with a constant and with a column of gaps', () => {
    const training = { x: [1, 3, 5], flat: [7, 7, 7], none: [null, null, null] };
    const fresh = { x: [7], flat: [7], none: [4] };
    const step = { kind: 'scale', columns: ['x', 'flat', 'none'] };
    expect(carry(training, fresh, step)).toEqual({ x: [2], flat: [0], none: [4] });
    expect(carry(training, fresh, { ...step, with: 'minmax' })).toEqual({ x: [1.5], flat: [0], none: [4] });
  });

  test('bins close on the right and are open at both ends', () => {
    const { x } = carry({ x: [0, 9] }, { x: [-5, 3, 3.1, 50, null] }, { kind: 'bin', column: 'x' });
    expect(x).toEqual(['up to 3', 'up to 3', '3 to 6', 'over 6', null]);
    expect(run({ x: [1e9, 1e9 + 0.003] }, { kind: 'bin', column: 'x' }).levels[1]).toBe(
      '1000000000.001 to 1000000000.002',
    );
  });

  test('tied quantiles leave fewer bins', () => {
    const step = { kind: 'bin', column: 'x', by: 'quantile', bins: 4, labels: ['z', 'y', 'x', 'w'] };
    expect(run({ x: [0, 0, 0, 5, 9] }, step)).toMatchObject({
      cells: { x: ['z', 'z', 'z', 'x', 'w'] },
      levels: ['z', 'x', 'w'],
      effect: '3 bins made, as ties leave no room for 4',
    });
    expect(run({ x: [2, 2] }, step).levels).toEqual(['z']);
    expect(() => run({ x: [1] }, { ...step, bins: 3 })).toThrow('3 bins need 3 different labels');
  });

  test('date-parts adds numbers', () => {
    const { cells } = run({ d: [new Date('2024-02-29'), null] }, { kind: 'date-parts', column: 'd' });
    expect(cells).toMatchObject({ d_year: [2024, null], d_month: [2, null], d_weekday: [4, null] });
  });

  test('rename carries the row labels along', () => {
    const table = { ...makeTable({ a: ['one'], b: [1] }), label: 'a' };
    const renamed = runStep(table, { kind: 'rename', column: 'a', to: 'c' });
    expect([renamed.label, cellsOf(renamed)]).toEqual(['c', { c: ['one'], b: [1] }]);
  });

  test.each([
    { kind: 'rename', column: 'x', to: 'g' },
    { kind: 'bin', column: 'x', into: 'g' },
    { kind: 'dummies', columns: ['g'] },
    { kind: 'flag-missing', columns: ['x'] },
  ])('$kind never overwrites a column', (step) => {
    const columns = { x: [1], g: ['a'], 'g[a]': [1], x_missing: [1] };
    expect(() => run(columns, step)).toThrow('There would be two columns named');
  });
});

describe('the target', () => {
  test.each([
    { kind: 'scale', with: 'zscore' },
    { kind: 'scale', with: 'minmax' },
    { kind: 'transform', with: 'log' },
    { kind: 'transform', with: 'sqrt' },
  ])('comes back from $with', (given) => {
    const options = stepOptions.parse({ ...given, columns: ['x', 'y'] });
    const table = makeTable({ x: [5, 6, 9], y: [1, 20, 300] });
    const step = stepFor(options);
    const undo = (name) => step.target.undo(options, name, step.learn?.(table, options));
    expect(undo('y')(cellsOf(runStep(table, options)).y[1])).toBeCloseTo(20, 10);
    expect(undo('other')).toBeUndefined();
  });

  test('is never imputed', () => {
    const options = stepOptions.parse({ kind: 'impute', columns: ['x', 'y'] });
    expect(stepFor(options).target.spare(options, 'y').columns).toEqual(['x']);
  });

  test.each([
    [{ kind: 'bin', column: 'x', into: 'y' }, 'y'],
    [{ kind: 'lump', column: 'y' }, 'y'],
    [{ kind: 'dummies', columns: ['y'] }, 'y[a]'],
  ])('is defined once by %j', (given, target) => {
    const options = stepOptions.parse(given);
    const rules = stepFor(options).target;
    expect([rules.defines(options, target), rules.defines(options, 'x')]).toEqual([true, false]);
  });

  test('is given away by all that shares an origin with it', () => {
    const steps = [
      { kind: 'derive', column: 'rate', expression: 'sales / area' },
      { kind: 'flag-missing', columns: ['sales', 'staff'] },
      { kind: 'rename', column: 'area', to: 'size' },
      { kind: 'derive', column: 'area', expression: 'staff * 2' },
      { kind: 'bin', column: 'rate', into: 'band' },
      { kind: 'dummies', columns: ['band', 'town'] },
    ].map((step) => stepOptions.parse(step));
    const related = ['sales', 'size', 'rate', 'sales_missing', 'band[low]'];
    const names = [...related, 'band[high]', 'staff', 'staff_missing', 'area', 'town[a]'];
    expect(giveaways(steps, 'band[high]', names)).toEqual(related);
    expect(giveaways(steps, 'staff', names)).toEqual(['staff_missing', 'area']);
  });
});
