import { describe, expect, test } from 'vitest';
import { QUERIES } from '../../src/engine/queries';
import { stepOptions } from '../../src/steps/registry';
import { completionsOf, nameAt } from '../../src/ui/forms/completion';
import { workspaceOf } from '../support/tables';
import { openTable } from '../support/workspace';

const SHOPS = {
  area: [10, 20, null, 40, 30, 20],
  size: ['big', 'small', 'small', null, 'Bigger', 'small'],
  opened: ['2024-01-05', '2024-02-01', '2025-01-09', '2024-02-29', '2023-12-31', '2024-12-01'],
};

function ask(name, input, steps = [], columns = SHOPS) {
  const workspace = workspaceOf(columns);
  const source = { data: { file: 'd.csv' }, steps: steps.map((step) => stepOptions.parse(step)), analyses: [] };
  return QUERIES[name]({ source, data: source.data, ...input }, { workspace, work: workspace.startJob() });
}

describe('the grid', () => {
  const listed = async (arrangement) =>
    (await ask('window', { arrangement, start: 0, end: 9, columns: [] })).rows.map(({ number }) => number);

  test('sorts with gaps last and ties in file order, either way', async () => {
    expect(await listed({ sort: { column: 'area', descending: false } })).toEqual([1, 2, 6, 5, 4, 3]);
    expect(await listed({ sort: { column: 'area', descending: true } })).toEqual([4, 5, 2, 6, 1, 3]);
  });

  test.each([
    ['BIG', [1, 5]],
    ['20', [2, 6]],
    ['2024-02', [2, 4]],
    ['2024-13', []],
    ['2024-02-30', []],
  ])('finds %s', async (search, rows) => expect(await listed({ search })).toEqual(rows));

  test('sorts and searches within a selection', async () => {
    const only = { id: 1, rows: Int32Array.of(1, 2, 5) };
    expect(await listed({ only, search: 'big', sort: { column: 'area', descending: true } })).toEqual([5, 1]);
  });
});

describe('a correction', () => {
  const fill = { kind: 'impute', columns: ['area'] };
  const double = { kind: 'derive', column: 'twice', expression: 'area * 2' };
  test.each([
    ['above what is learned or computed from the cell', [double, fill], ['area', 1, '15'], 0, 10],
    ['above the filling of its gap', [fill], ['area', 3, '15'], 0, null],
    ['below a filling that would undo it', [fill, double], ['area', 1, ''], 1, undefined],
    ['below a change of scale', [{ kind: 'scale', columns: ['area'], with: 'minmax' }], ['area', 2, '0'], 1, undefined],
    [
      'below the step that names the column',
      [
        { kind: 'rename', column: 'area', to: 'a' },
        { ...fill, columns: ['a'] },
      ],
      ['a', 1, '5'],
      1,
      10,
    ],
    [
      'below a recoding of the new value',
      [{ kind: 'recode', column: 'size', map: { big: 'L' } }],
      ['size', 2, 'big'],
      1,
      'small',
    ],
    [
      'below a filter that would take its row',
      [{ kind: 'filter', where: 'area > 5' }, double],
      ['area', 1, '1'],
      1,
      10,
    ],
    ['below a regrouping', [{ kind: 'aggregate', by: ['size'] }], ['size', 1, 'huge'], 1, 'big'],
  ])('goes %s', async (_, steps, [column, row, value], at, was) => {
    expect(await ask('correction', { column, row, value }, steps)).toEqual({
      at,
      step: { kind: 'edit', column, row, value, was },
    });
  });

  test('is refused if the column cannot hold it', () =>
    expect(ask('correction', { column: 'area', row: 1, value: 'ten' })).rejects.toThrow('“ten” is not one'));
});

test('effects tell an unfinished step from a failed one', async () => {
  const statuses = async (step) =>
    (await ask('effects', {}, [step, { kind: 'drop', columns: [] }])).map(({ status }) => status);
  expect(await statuses({ kind: 'attach' })).toEqual(['unfinished', 'waiting']);
  expect(await statuses({ kind: 'bin', column: 'area', labels: ['low'] })).toEqual(['unfinished', 'waiting']);
  expect(await statuses({ kind: 'bin', column: 'size' })).toEqual(['failed', 'waiting']);
  expect(await statuses({ kind: 'bin', column: 'size', off: true })).toEqual(['off', 'done']);
});

test('a filter shows the columns that it names, and not those that its text happens to hold', async () => {
  const { before, after } = await ask('lastChange', {}, [{ kind: 'filter', where: 'size != "area"' }]);
  expect(before.sketches).toMatchObject([
    { name: 'size', levels: ['Bigger', 'big', 'small'], bars: [1, 1, 3], gaps: 1 },
  ]);
  expect(after.sketches).toMatchObject([{ name: 'size', gaps: 0 }]);
});

test('the values of a column of numbers can be listed and searched', async () => {
  expect(await ask('distinctValues', { columns: ['area'], search: '2' })).toEqual({
    likelyCodes: [],
    total: 1,
    levels: [{ name: '20', rows: 2 }],
  });
});

test('a preview reaches any column of a wide file by its name', async () => {
  const wide = Object.fromEntries(Array.from({ length: 100 }, (_, at) => [`c${at}`, [at, 1, 2]]));
  expect(await ask('preview', {}, [], wide)).toMatchObject({ more: 40 });
  expect((await ask('preview', { search: 'C99' }, [], wide)).columns).toEqual([
    { name: 'c99', type: 'number', cells: [99, 1, 2] },
  ]);
});

describe('completion', () => {
  test.each([
    ['1 + ar', 6, { start: 4, end: 6, typed: 'ar' }],
    ['`floor a', 8, { start: 0, end: 8, typed: 'floor a' }],
    ['`fl + `b c`', 3, { start: 0, end: 3, typed: 'fl' }],
    ['`a b`', 5, undefined],
    ['x == "ar', 8, undefined],
    ['1e', 2, undefined],
  ])('finds the name being typed in %s', (text, caret, name) => expect(nameAt(text, caret)).toEqual(name));

  test('writes odd names in backticks', () => {
    const columns = ['top floor', 'floor area'].map((name) => ({ name, type: 'number' }));
    expect(completionsOf('flo', columns).map(({ code }) => code)).toEqual([
      '`floor area`',
      'floor(',
      'floorDate(',
      '`top floor`',
    ]);
  });
});

describe('bins without labels keep their names in every fold', () => {
  const x = Array.from({ length: 61 }, (_, row) => row);
  const data = openTable({ x, y: x.map((value) => (value > 30 ? 10 : 0) + (value % 3)) });
  const cut = { kind: 'bin', column: 'x', bins: 2, by: 'quantile' };
  const naming = (high) => ({
    expression: [{ kind: 'derive', column: 'x', expression: `x == "${high}"` }],
    dummy: [
      { kind: 'dummies', columns: ['x'] },
      { kind: 'drop', columns: [`x[${high}]`] },
    ],
  });
  const model = { id: 'm', kind: 'model', formula: 'y ~ .', learner: { kind: 'linear' } };
  const predicted = async (steps, own) =>
    (
      await data.table([...steps, { kind: 'attach', analysis: 'm' }], {
        ...model,
        learner: { kind: 'linear', steps: own },
      })
    ).prediction;

  test.each(['expression', 'dummy'])('for a later %s', async (use) => {
    const labelled = await predicted([{ ...cut, labels: ['low', 'high'] }, ...naming('high')[use]]);
    const ranged = [cut, ...naming('over 30')[use]];
    expect(await predicted(ranged)).toEqual(labelled);
    expect(await predicted([], ranged)).toEqual(labelled);
  });
});
