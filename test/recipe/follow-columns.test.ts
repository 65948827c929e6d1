import { describe, expect, test } from 'vitest';
import { followColumns, followToEnd } from '../../src/recipe/follow-columns';
import type { Contents } from '../../src/recipe/recipe';
import { acrossRetyping } from '../../src/recipe/retyping';
import { stepOptions } from '../../src/steps/registry';
import { renameInCode } from '../../src/table/expression/syntax';
import { recipeOf } from '../support/tables';

const FILE = ['a', 'ab', 'b', 'g', 'day', 'y'];

const rename = (column, to, more = {}) => ({ kind: 'rename', column, to, ...more });
const derive = (column, expression, more = {}) => ({ kind: 'derive', column, expression, ...more });
const listing = (...columns) => ({ id: 'it', kind: 'rows', columns });

/** The recipe after an edit of its steps, as the page makes it. */
function edited(recipe, edit) {
  const steps = edit(recipe.steps).map((step) => (recipe.steps.includes(step) ? step : stepOptions.parse(step)));
  return followColumns(recipe, { ...recipe, steps }, () => FILE);
}
const first = (step) => (steps) => [step, ...steps];
const changed = (at, changes) => (steps) => steps.with(at, { ...steps[at], ...changes });
const removed = (at) => (steps) => steps.toSpliced(at, 1);
const swapped = (at) => (steps) => steps.toSpliced(at, 2, steps[at + 1], steps[at]);
const listed = ({ analyses }) => analyses[0].columns;

test.each([
  ['a + ab + `a` > 1', '`new name` + ab + `new name` > 1'],
  [String.raw`g == "a" || g == 'a \' a' || g == “a”`, String.raw`g == "a" || g == 'a \' a' || g == “a”`],
  ['a (a)+1e3*a.b-`a b`', 'a (`new name`)+1e3*a.b-`a b`'],
  ['log(a) ~ . - a:b', 'log(`new name`) ~ . - `new name`:b'],
  ['a >  $ (a', '`new name` >  $ (`new name`'],
])('%s has only the column renamed', (code, expected) => {
  expect(renameInCode(code, (name) => (name === 'a' ? 'new name' : name))).toBe(expected);
});

test('a column named as the dot is told from the dot', () => {
  expect(renameInCode('y ~ . + `.`', (name) => (name === '.' ? 'a`\\' : name))).toBe('y ~ . + `a\\`\\\\`');
});

describe('a rename', () => {
  const recipe = recipeOf({
    steps: [rename('a', 'x'), { kind: 'filter', where: 'x > ab' }],
    analyses: [listing('x', 'ab')],
  });

  test.each([
    ['edited', changed(0, { to: 'x y' }), '`x y` > ab', ['x y', 'ab']],
    ['emptied', changed(0, { to: ' ' }), 'a > ab', ['a', 'ab']],
    ['given another column', changed(0, { column: 'ab' }), 'a > x', ['a', 'x']],
    ['switched off', changed(0, { off: true }), 'a > ab', ['a', 'ab']],
    ['removed', removed(0), 'a > ab', ['a', 'ab']],
    ['moved down', swapped(0), 'a > ab', ['x', 'ab']],
  ])('is followed when it is %s', (_, edit, where, columns) => {
    const after = edited(recipe, edit);
    expect(after.steps.find(({ kind }) => kind === 'filter')).toMatchObject({ where });
    expect(listed(after)).toEqual(columns);
  });

  test('that passes through a name in use mixes no columns up', () => {
    const clashing = edited(recipe, changed(0, { to: 'ab' }));
    expect(listed(edited(clashing, changed(0, { to: 'abc' })))).toEqual(['abc', 'ab']);
  });

  test('that mends a missing column leaves its mentions alone', () => {
    const broken = recipeOf({ steps: [rename('gone', 'x')], analyses: [listing('x', 'lost')] });
    expect(listed(edited(edited(broken, changed(0, { column: 'a' })), first(rename('b', 'lost'))))).toEqual([
      'x',
      'lost',
    ]);
  });

  test('may take the name of a dropped column', () => {
    const dropping = recipeOf({ steps: [{ kind: 'drop', columns: ['a'] }], analyses: [listing('b')] });
    expect(listed(edited(dropping, (steps) => [...steps, rename('b', 'a')]))).toEqual(['a']);
  });

  test('never lets a computed column overwrite the one that gets its name back', () => {
    const logged = recipeOf({ steps: [rename('a', 'raw'), derive('a', 'log(raw)')], analyses: [listing('raw', 'a')] });
    const after = edited(logged, changed(0, { off: true }));
    expect(after.steps[1]).toMatchObject({ column: 'a (2)', expression: 'log(a)' });
    expect(listed(after)).toEqual(['a', 'a (2)']);
  });
});

test('two columns swap names, and swap back', () => {
  const plain = recipeOf({ steps: [derive('c', 'a - b')], analyses: [listing('a', 'b')] });
  const swap = edited(plain, (steps) => [rename('a', 't'), rename('b', 'a'), rename('t', 'b'), ...steps]);
  expect(swap.steps[3]).toMatchObject({ expression: 'b - a' });
  expect(listed(swap)).toEqual(['b', 'a']);
  const off = edited(swap, changed(0, { off: true }));
  expect(listed(edited(off, changed(0, { off: undefined })))).toEqual(['b', 'a']);
  expect(edited(swap, (steps) => steps.slice(3))).toEqual(plain);
});

test('names made from a column follow it, and names that only look so do not', () => {
  const recipe = recipeOf({
    steps: [
      { kind: 'date-parts', column: 'day' },
      { kind: 'flag-missing', columns: ['day_year'], off: true },
      { kind: 'dummies', columns: ['g'] },
      derive('day_count', '`g[a]`'),
      { kind: 'aggregate', by: ['day_year', 'day_count'], columns: ['g[a]'] },
    ],
    analyses: [listing('day_year', 'day_year_missing', 'day_count', 'g[a]_sum', 'rows')],
  });
  const after = edited(recipe, (steps) => [rename('day', 'when'), rename('g', 'rows'), ...steps]);
  expect(listed(after)).toEqual(['when_year', 'when_year_missing', 'day_count', 'rows[a]_sum', 'rows']);
});

test('each named summary is followed as itself', () => {
  const summaries = [
    { column: 'a', with: 'sum', into: 'spend' },
    { column: 'b', with: 'max', into: 'top' },
    { column: 'b', with: 'mean' },
  ];
  const recipe = recipeOf({
    steps: [{ kind: 'aggregate', by: ['g'], summaries }],
    analyses: [listing('rows', 'spend', 'top', 'b_mean')],
  });
  const withChange = (at, changes) =>
    listed(edited(recipe, changed(0, { summaries: summaries.with(at, { ...summaries[at], ...changes }) })));
  expect(listed(edited(recipe, first(rename('b', 'x'))))).toEqual(['rows', 'spend', 'top', 'x_mean']);
  expect(withChange(1, { into: 'most' })).toEqual(['rows', 'spend', 'most', 'b_mean']);
  expect(withChange(1, { into: undefined })).toEqual(['rows', 'spend', 'b_max', 'b_mean']);
  expect(withChange(1, { with: 'min' })).toEqual(['rows', 'spend', 'top', 'b_mean']);
  expect(withChange(2, { into: 'usual' })).toEqual(['rows', 'spend', 'top', 'usual']);
  expect(listed(edited(recipe, changed(0, { summaries: summaries.slice(1) })))).toEqual(listed(recipe));
});

test('windows, parts and reshaped columns are followed', () => {
  const recipe = recipeOf({
    steps: [
      { kind: 'sort', by: [{ column: 'a' }] },
      { kind: 'window', column: 'a', with: 'lag' },
      { kind: 'split', column: 'g' },
      { kind: 'unpivot', columns: ['a', 'a_lag'] },
      { kind: 'pivot', by: ['g_2'], names: 'name', values: 'value' },
      rename('North', 'N'),
    ],
    analyses: [listing('g_2', 'N', 'South')],
  });
  const renamed = edited(recipe, (steps) => [rename('a', 'x'), rename('g', 'h'), ...steps]);
  expect(renamed.steps[2].by).toEqual([{ column: 'x' }]);
  expect([renamed.steps[5].columns, listed(renamed)]).toEqual([
    ['x', 'x_lag'],
    ['h_2', 'N', 'South'],
  ]);
  expect(edited(recipe, changed(1, { with: 'lead' })).steps[3].columns).toEqual(['a', 'a_lead']);
  expect(listed(edited(recipe, changed(2, { into: ['p', 'q'] })))).toEqual(['q', 'N', 'South']);
  expect(edited(recipe, changed(3, { values: 'v' })).steps[4]).toMatchObject({ names: 'name', values: 'v' });
  expect(listed(edited(recipe, changed(5, { to: 'M' })))).toEqual(['g_2', 'M', 'South']);
});

test('a step that replaces a column goes on replacing it', () => {
  const recipe = recipeOf({
    steps: [derive('a', 'a * 2'), { kind: 'bin', column: 'a', into: 'a' }],
    analyses: [listing('a')],
  });
  const after = edited(recipe, first(rename('a', 'x')));
  expect(after.steps.slice(1)).toMatchObject([
    { column: 'x', expression: 'x * 2' },
    { column: 'x', into: 'x' },
  ]);
  expect(listed(edited(recipe, changed(0, { column: 'twice' })))).toEqual(['a']);
});

test.each([
  [derive('made', 'a'), { column: 'new' }, 'made', 'new'],
  [{ kind: 'bin', column: 'a', into: 'made' }, { into: 'new' }, 'made', 'new'],
  [{ kind: 'bin', column: 'a', into: 'made' }, { into: undefined }, 'made', 'a'],
  [{ kind: 'attach', analysis: 'k' }, { into: 'new' }, 'cluster', 'new'],
  [{ kind: 'attach', analysis: 'p', into: 'made' }, { into: undefined }, 'made2', 'PC2'],
])('the column of %j is followed through %j', (step, changes, before, after) => {
  const analyses = [listing(before, 'b'), { id: 'k', kind: 'kmeans' }, { id: 'p', kind: 'pca' }];
  expect(listed(edited(recipeOf({ steps: [step], analyses }), changed(0, changes)))).toEqual([after, 'b']);
});

test('a name that is typed through nothing, and through another column’s, is followed to the end', () => {
  const edit = acrossRetyping<Contents>((old, now) => followColumns(old, now, () => FILE));
  let recipe: Contents = recipeOf({ steps: [derive('made', 'y')], analyses: [listing('made', 'a')] });
  for (const column of ['', 'a', 'ab', 'abc'])
    recipe = edit(recipe, { ...recipe, steps: changed(0, { column })(recipe.steps) });
  expect(listed(recipe)).toEqual(['abc', 'a']);
});

test('an attached analysis keeps the names that it sees', () => {
  const recipe = recipeOf({
    steps: [{ kind: 'attach', analysis: 'it' }],
    analyses: [{ id: 'it', kind: 'kmeans', columns: ['a'], k: 1, centers: [{ a: 1 }] }],
  });
  const later = edited(recipe, (steps) => [...steps, rename('a', 'x')]);
  expect(later.analyses[0]).toBe(recipe.analyses[0]);
  expect(followToEnd(later.analyses[0], 'it', later, () => FILE)).toMatchObject({ columns: ['x'] });
  for (const edit of [swapped(0), removed(0), changed(0, { off: true })])
    expect(edited(later, edit).analyses[0]).toMatchObject({ columns: ['x'], centers: [{ x: 1 }] });
});

describe('inside an analysis', () => {
  const contest = (a, g) => ({
    id: 'it',
    kind: 'compare',
    formula: `y ~ ${a}_missing + ${g}`,
    steps: [{ kind: 'flag-missing', columns: [a] }],
    validation: { kind: 'folds', group: g },
    learners: {
      a: {
        kind: 'linear',
        steps: [{ kind: 'dummies', columns: [g] }],
        formula: `y ~ factor(${a}) + \`${g}[a]\``,
        reference: { [`factor(${a})`]: 'a' },
        tune: { grid: { reference: [{ [a]: 'a' }, null] } },
      },
    },
  });

  test('own steps, learners, their formulas and grids, and the validation follow', () => {
    const recipe = recipeOf({ analyses: [contest('a', 'g')] });
    const after = edited(recipe, () => [rename('a', 'x'), rename('g', 'h')]);
    expect(after.analyses).toEqual(recipeOf({ analyses: [contest('x', 'h')] }).analyses);
  });

  test('the options follow a rename among the own steps, or among the learner’s', () => {
    const model = (own, learner, formula) =>
      recipeOf({
        analyses: [{ id: 'it', kind: 'model', formula, steps: own, learner: { kind: 'cart', steps: learner } }],
      });
    const old = model([rename('a', '')], [derive('c', 'a')], 'y ~ a + c');
    const now = model([rename('a', 'x')], [derive('d', 'a')], 'y ~ a + c');
    expect(followColumns(old, now, () => FILE).analyses).toEqual(
      model([rename('a', 'x')], [derive('d', 'x')], 'y ~ x + d').analyses,
    );
  });
});

test('a column that an unpivot made a level of is followed in conditions, and through a pivot back', () => {
  const recipe = recipeOf({
    steps: [{ kind: 'unpivot', columns: ['a', 'b'] }],
    tables: {
      some: { from: 'main', steps: [{ kind: 'filter', where: 'name != "a" && g != "a" && value != "a"' }] },
      wide: { from: 'main', steps: [{ kind: 'pivot', by: ['day'], names: 'name', values: 'value' }] },
    },
    analyses: [{ ...listing('a', 'b'), table: 'wide' }],
  });
  const renamed = edited(recipe, first(rename('a', 'x')));
  expect(renamed.tables.some.steps[0].where).toBe('name != "x" && g != "a" && value != "a"');
  expect(listed(renamed)).toEqual(['x', 'b']);
  expect(edited(renamed, removed(0))).toEqual(recipe);
});
