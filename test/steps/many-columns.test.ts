import { describe, expect, test } from 'vitest';
import { followColumns } from '../../src/recipe/follow-columns';
import { stepFor, stepOptions } from '../../src/steps/registry';
import { columnNamed } from '../../src/table/table';
import { inForm, revised } from '../../src/ui/steps/making';
import { runStep } from '../support/steps';
import { analyse, cellsOf, makeTable, recipeOf } from '../support/tables';

const run = (table, ...steps) => steps.reduce((before, step) => runStep(before, stepOptions.parse(step)), table);
const levelsOf = (table, name) => columnNamed(table, name, 'category').levels;
const effectOf = (table, step) => stepFor(step).effect(table, run(table, step), stepOptions.parse(step));

const SURVEY = makeTable({
  a: [1, 2, -99, 3],
  b: [3, -99, -99, 1],
  c: ['x', 'y', '-99', 'z'],
  d: ['z', 'y', 'y', 'z'],
});

test.each([
  [{ kind: 'convert', to: 'category' }, ['a', 'b', 'c'], '4 levels made'],
  [{ kind: 'convert', to: 'number' }, ['a', 'c', 'd'], '7 cells did not fit and are gaps'],
  [{ kind: 'recode', map: { 1: 'low', 3: 'high' } }, ['a', 'b'], '4 cells changed'],
  [{ kind: 'order', levels: ['z', 'x'] }, ['c', 'd'], '“z” is the reference level'],
  [{ kind: 'missing', codes: [-99] }, ['a', 'b', 'c'], '4 gaps made'],
])('%j does to many columns what it does to each', (step, columns, effect) => {
  const inTurn = run(SURVEY, ...columns.map((column) => ({ ...step, column })));
  expect(run(SURVEY, { ...step, columns })).toEqual(inTurn);
  expect(run(SURVEY, { ...step, column: columns[0], columns: columns.slice(1) })).toEqual(inTurn);
  expect(effectOf(SURVEY, { ...step, columns })).toBe(effect);
});

test('missing codes become gaps, and each column keeps its type', () => {
  const cells = cellsOf(run(SURVEY, { kind: 'missing', columns: ['a', 'c'], codes: ['-99', 'z'] }));
  expect(cells).toMatchObject({ a: [1, 2, null, 3], b: [3, -99, -99, 1], c: ['x', 'y', null, null] });
});

test('a step that names no column is refused', () => {
  expect(() => recipeOf({ steps: [{ kind: 'recode', map: {} }] })).toThrow('steps[0].columns is missing');
});

test('both ways to name columns follow a rename', () => {
  const old = recipeOf({ steps: [{ kind: 'missing', column: 'a', columns: ['b'] }] });
  const renames = ['a', 'b'].map((column) => stepOptions.parse({ kind: 'rename', column, to: `${column}2` }));
  const { steps } = followColumns(old, { ...old, steps: [...renames, ...old.steps] }, () => ['a', 'b']);
  expect(steps[2]).toMatchObject({ column: 'a2', columns: ['b2'] });
});

test('a stored step keeps its map while one of its columns stays', () => {
  const stored = stepOptions.parse({ kind: 'recode', column: 'a', map: { 1: 'low' } });
  const edited = (columns) => revised(stored, { ...inForm(stored), columns });
  expect(edited(['a', 'b'])).toEqual({ kind: 'recode', columns: ['a', 'b'], map: { 1: 'low' } });
  expect(edited(['b'])).toEqual({ kind: 'recode', columns: ['b'], map: {} });
});

describe('own edges', () => {
  const ages = makeTable({ age: [17, 18, 64.99995, 65, null] });
  const bin = { kind: 'bin', column: 'age', edges: [65, 18, 18] };

  test('close on the right, or start their bins', () => {
    expect(cellsOf(run(ages, bin)).age).toEqual(['up to 18', 'up to 18', '18 to 65', '18 to 65', null]);
    expect(levelsOf(run(ages, bin), 'age')).toEqual(['up to 18', '18 to 65', 'over 65']);
    expect(cellsOf(run(ages, { ...bin, onEdge: 'upper' })).age).toEqual([
      'under 18',
      '18 to under 65',
      '18 to under 65',
      '65 and over',
      null,
    ]);
  });

  test('are named exactly, or by one label for each bin', () => {
    expect(levelsOf(run(ages, { ...bin, edges: [18.12345] }), 'age')).toEqual(['up to 18.12345', 'over 18.12345']);
    expect(levelsOf(run(ages, { ...bin, edges: [18], labels: ['y', 'o'] }), 'age')).toEqual(['y', 'o']);
    expect(() => run(ages, { ...bin, bins: 2, labels: ['y', 'o'] })).toThrow('3 bins need 3 different labels');
  });

  test('make a target, whose source is no input', async () => {
    const data = {
      age: Array.from({ length: 40 }, (_, i) => i),
      x: Array.from({ length: 40 }, (_, i) => (i * 7) % 11),
    };
    const steps = [{ kind: 'bin', column: 'age', edges: [18], into: 'band' }];
    const { notes } = await analyse(data, { kind: 'model', formula: 'band ~ .', learner: { kind: 'cart' } }, { steps });
    expect(notes).toContain('“age” could give “band” away, and is not among the inputs.');
  });
});

test('a scale keeps its order when it gains or loses a level', () => {
  const table = makeTable({ g: ['high', 'low', null, 'medium'] });
  const after = (step) => levelsOf(run(table, step), 'g');
  expect(after({ kind: 'impute', columns: ['g'], with: 'value', value: 'asked' })).toEqual([
    'low',
    'medium',
    'high',
    'asked',
  ]);
  expect(after({ kind: 'recode', column: 'g', map: { medium: 'so-so' } })).toEqual(['low', 'so-so', 'high']);
  expect(after({ kind: 'recode', column: 'g', map: { low: 3, medium: 2, high: 1 } })).toEqual(['1', '2', '3']);
});

describe('a cut-off that names no class', () => {
  const x = Array.from({ length: 40 }, (_, i) => (i * 7) % 11);
  const cycling = (...levels) => x.map((_, i) => levels[i % levels.length]);
  const lowFirst = { kind: 'order', column: 'y', levels: ['low', 'high'] };

  test.each([
    ['low', cycling('low', 'high'), []],
    ['Week 2', cycling('Week 2', 'Week 10'), []],
    ['10', cycling(9, 10), [{ kind: 'convert', column: 'y' }]],
    ['May', cycling('May', 'June', 'July'), [{ kind: 'filter', where: 'y != "July"' }]],
    ['low', cycling('a', 'b'), [{ kind: 'recode', column: 'y', map: { a: 'low', b: 'high' } }]],
    ['high', cycling('low', 'high'), [lowFirst]],
    ['low', cycling('low', 'high'), [{ ...lowFirst, levels: [] }]],
    ['a', cycling('low', 'high'), [lowFirst, { kind: 'recode', column: 'y', map: { low: 'z', high: 'a' } }]],
    ['high', cycling(1, 2), [{ kind: 'bin', column: 'y', bins: 2, labels: ['low', 'high'] }]],
    ['over 1.5', cycling(1, 2), [{ kind: 'bin', column: 'y', bins: 2 }]],
  ])('is for %s, whatever the default order (%#)', async (positive, y, steps) => {
    const model = { kind: 'model', formula: 'y ~ x', learner: { kind: 'logistic' }, cutoff: 0.3 };
    expect(await analyse({ x, y }, model, { steps })).toMatchObject({ positive });
  });
});
