import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openModelStudy } from '../../src/analyses/model/study';
import { predictFile } from '../../src/engine/predict';
import { followColumns } from '../../src/recipe/follow-columns';
import { sourceFor, withTable } from '../../src/recipe/tables';
import { holds, PATIENCE } from '../support/seeded';
import { cellsOf, projectOf, toCsv } from '../support/tables';

const joining = (here, there, options) =>
  projectOf({ main: here, other: there }, { steps: [{ kind: 'join', table: 'other', on: ['k'], ...options }] });

/** Nested loops, as the definition has it. */
function naiveJoin(here, there, keep) {
  const agree = (a, b) => ['k', 'j'].every((key) => here[key][a] !== null && here[key][a] === there[key][b]);
  const rows = here.k.flatMap((_, a) => {
    const matches = [...there.k.keys()].filter((b) => agree(a, b));
    if (matches.length === 0) return keep === 'inner' ? [] : [[here.k[a], a, null]];
    return keep === 'anti' ? [] : matches.map((b) => [here.k[a], a, b]);
  });
  const rest = [...there.k.keys()].filter((b) => keep === 'full' && !here.k.some((_, a) => agree(a, b)));
  return [...rows, ...rest.map((b) => [there.k[b], null, b])];
}

const keyed = (name) =>
  fc
    .array(fc.tuple(fc.constantFrom('p', 'q', 'r', 'sé', null), fc.constantFrom(0, -0, 1.5, -7, 2 ** 40, null)), {
      maxLength: 14,
    })
    .map((rows) => [['p', 3], ...rows])
    .map((rows) => ({ k: rows.map(([k]) => k), j: rows.map(([, j]) => j), [name]: [...rows.keys()] }));

test('every kind of join gives the rows of nested loops, in their order', PATIENCE, () =>
  holds(
    fc.tuple(keyed('a'), keyed('b'), fc.constantFrom('left', 'inner', 'full', 'anti')),
    { results: 150 },
    async ([here, there, keep]) => {
      const { k, a, b } = cellsOf(await joining(here, there, { on: ['k', 'j'], keep, many: true }).table());
      expect(k.map((key, row) => [key, a[row], b?.[row] ?? null])).toEqual(naiveJoin(here, there, keep));
      return true;
    },
  ),
);

test('a lookup keeps the rows’ numbers, and tells a clashing name by its table', async () => {
  const here = { k: [3, 9, 1], price: [10, 20, 30] };
  const table = await joining(here, { id: [1, 3], price: [5, 6] }, { on: { k: 'id' }, keep: 'inner' }).table();
  expect(cellsOf(table)).toEqual({ k: [3, 1], price: [10, 30], 'price (other)': [6, 5] });
  expect([...table.rowNumbers]).toEqual([1, 3]);
});

test('a key that repeats there is refused by name, unless it is only a gap', async () => {
  const here = { k: ['a', 'b'], x: [1, 2] };
  await expect(joining(here, { k: ['b', 'b'], y: [1, 2] }).table()).rejects.toThrow(/“k” repeats in “other”: “b”/);
  expect(cellsOf(await joining(here, { k: [null, null, 'b'], y: [1, 2, 3] }).table()).y).toEqual([null, 3]);
});

test('keys that differ in type, case or padding are pointed out, and match loosely', async () => {
  const [here, there] = [
    { k: ['AB 1', 'cd', '007', 'zz'], x: [1, 2, 3, 4] },
    { k: ['ab  1', 'cd', '7'], y: [5, 6, 7] },
  ];
  const { notes } = await joining(here, there).analyse({ kind: 'rows' });
  expect(notes).toEqual([expect.stringMatching(/^3 rows had no match in “other”.* 2 would match but for/)]);
  expect(cellsOf(await joining(here, there, { loosely: true }).table()).y).toEqual([5, 6, 7, null]);
  const numbers = { k: [7, 8], y: [1, 2] };
  await expect(joining(here, numbers).table()).rejects.toThrow(/“k” is a category here, but “k” is a number/);
  expect(cellsOf(await joining(here, numbers, { loosely: true }).table()).y).toEqual([null, null, 1, null]);
});

test('a join past the limit is refused from its counted size', async () => {
  const same = (name) => ({ k: Array(8000).fill('a'), [name]: Array.from({ length: 8000 }, (_, row) => row % 7) });
  await expect(joining(same('x'), same('y'), { many: true }).table()).rejects.toThrow('would have 64,000,000 rows');
});

test('appending keeps every cell where types differ, and says what did not line up', async () => {
  const project = projectOf(
    { main: { id: [1, 2], Price: [3, 4] }, feb: { price: [5, 6], id: ['x7', 'x8'] } },
    { steps: [{ kind: 'append', tables: ['feb'], source: 'from' }] },
  );
  const { columns, notes } = await project.analyse({ kind: 'rows' });
  expect(columns).toEqual({
    id: ['1', '2', 'x7', 'x8'],
    Price: [3, 4, null, null],
    price: [null, null, 5, 6],
    from: ['main', 'main', 'feb', 'feb'],
  });
  expect(notes).toEqual([expect.stringContaining('“Price” and “price”'), expect.stringContaining('“id” had')]);
});

test.each([
  [{ a: { from: 'b' }, b: { from: 'a' } }, 'needs itself'],
  [{ a: { from: 'main', steps: [{ kind: 'append', tables: ['a'] }] } }, '“a” needs itself'],
  [{ a: { from: 'gone' } }, 'There is no table “gone”'],
  [
    {
      a: { from: 'main', steps: [{ kind: 'append', tables: ['b'] }] },
      b: { from: 'main', steps: [{ kind: 'drop', columns: ['z'] }] },
    },
    /In the table “b”: The step “Drop z” cannot run/,
  ],
])('a table that cannot be made says why, and leaves the others working: %#', async (tables, message) => {
  const project = projectOf({ main: { x: [1, 2], y: [3, 5] } }, { tables });
  await expect(project.analyse({ kind: 'rows', table: 'a' })).rejects.toThrow(message);
  expect((await project.analyse({ kind: 'rows' })).rows).toBe(2);
});

test('tables that each read the one before twice are refused quickly', async () => {
  const doubling = (at) => ({ from: 'main', steps: [{ kind: 'append', tables: [`t${at}`, `t${at}`] }] });
  const tables = Object.fromEntries(Array.from({ length: 60 }, (_, at) => [`t${at + 1}`, doubling(at)]));
  const project = projectOf({ main: { x: [1], y: [2] } }, { tables: { ...tables, t0: { from: 'main' } } });
  await expect(project.table('t60')).rejects.toThrow('joined or appended tables');
});

const times = (length, make) => Array.from({ length }, (_, row) => make(row));
const noise = (row) => ((row * 7919) % 101) / 10;

describe('a split', () => {
  const keys = (most) => fc.array(fc.integer({ min: 0, max: 24 }), { minLength: most, maxLength: 2 * most });
  const validations = fc.constantFrom(
    { kind: 'holdout' },
    { kind: 'folds', k: 3 },
    { kind: 'folds', k: 2, repeats: 2 },
  );

  /** For each fold, whether any value of the columns is on both of its sides. */
  async function partsAny(project, formula, validation, names) {
    const { options, context } = await project.contextFor({
      kind: 'model',
      learner: { kind: 'linear' },
      formula,
      validation,
    });
    const { question, plan } = await openModelStudy(options, context);
    const cells = cellsOf(question.table);
    const sideOf = (name, isOn) =>
      cells[name].filter((cell, row) => cell !== null && isOn(question.table.rowNumbers[row]));
    expect(plan.tested.length).toBeGreaterThan(0);
    return plan.tested.some((fold) =>
      names.some((name) => sideOf(name, fold.isTest).some((cell) => sideOf(name, fold.isTraining).includes(cell))),
    );
  }

  test('never parts the rows that a join made from one source row', PATIENCE, () =>
    holds(
      fc.tuple(keys(30), keys(15), fc.constantFrom('left', 'inner', 'full'), validations),
      { results: 40 },
      async ([ours, theirs, keep, validation]) => {
        const here = { k: ours, a: ours.map((_, row) => row + 0.5), y: ours.map((_, row) => noise(row)) };
        // Only a row there whose key repeats counts as multiplied. The others are looked up.
        const repeats = (key) => theirs.indexOf(key) !== theirs.lastIndexOf(key);
        const there = {
          k: theirs,
          x: theirs.map(noise),
          b: theirs.map((key, row) => (repeats(key) ? row + 0.5 : null)),
        };
        const project = joining(here, there, { many: true, keep });
        if (new Set(ours.filter((key) => theirs.includes(key))).size < 3) return false;
        expect(await partsAny(project, 'y ~ x', validation, ['a', 'b'])).toBe(false);
        return true;
      },
    ),
  );

  test('nor those that look their target up in one row, nor a row from its appended copy', async () => {
    const here = { k: times(120, (row) => row % 30), x: times(120, noise) };
    const there = { k: times(30, (row) => row), y: times(30, (row) => noise(row + 5)), z: times(30, noise) };
    const folds = { kind: 'folds', k: 4 };
    expect(await partsAny(joining(here, there), 'y ~ x', folds, ['k'])).toBe(false);
    expect(await partsAny(joining(here, there), 'x ~ y', folds, ['k'])).toBe(true);
    const tables = {
      shifted: { from: 'other', steps: [{ kind: 'derive', column: 'z', expression: 'z + 0.01' }] },
    };
    const steps = [{ kind: 'append', tables: ['shifted'] }];
    const doubled = projectOf({ main: there, other: 'main' }, { steps, tables });
    expect(await partsAny(doubled, 'y ~ z', folds, ['k'])).toBe(false);
  });
});

describe('a summary of the target that is joined back', () => {
  const sales = {
    g: times(60, (row) => `g${row % 20}`),
    x: times(60, noise),
    price: times(60, (row) => noise(3 * row)),
  };
  const summary = { kind: 'aggregate', by: ['g'], columns: ['amount', 'x'], with: ['mean'] };
  const project = (more = []) =>
    projectOf(
      { main: sales },
      {
        steps: [{ kind: 'derive', column: 'amount', expression: 'price * 2' }],
        tables: {
          groups: { from: 'main', steps: [summary, ...more] },
          both: { from: 'main', steps: [{ kind: 'join', table: 'groups', on: ['g'] }] },
        },
        analyses: [{ id: 'km', kind: 'kmeans', table: 'groups', k: 2, columns: ['amount_mean'] }],
      },
    );
  const model = (formula) => ({
    kind: 'model',
    learner: { kind: 'linear' },
    table: 'both',
    formula,
    validation: { kind: 'folds', k: 3 },
  });

  test('leaves the dot, while a summary of an input stays', async () => {
    const { notes, fit } = await project().analyse(model('amount ~ . - g - rows'));
    expect(notes).toContainEqual(expect.stringMatching(/^“price” and “amount_mean” could give “amount” away/));
    expect(Object.keys(fit.coefficients)).toEqual(['(Intercept)', 'x', 'x_mean']);
  });

  test('may be a count of the rows that the target chose, but not of those that both tables kept', async () => {
    const chosen = { kind: 'filter', where: 'price > 2' };
    const count = { kind: 'aggregate', by: ['g'] };
    const counting = (steps, own) =>
      projectOf(
        { main: sales },
        {
          steps,
          tables: {
            groups: { from: 'main', steps: [...own, count] },
            both: { from: 'main', steps: [{ kind: 'join', table: 'groups', on: ['g'] }] },
          },
        },
      ).analyse(model('price ~ x + rows'));
    await expect(counting([], [chosen])).rejects.toThrow('“rows” is made from “price”');
    expect((await counting([chosen], [])).fit.coefficients).toHaveProperty('rows');
  });

  test('is refused by name, also renamed or clustered', async () => {
    await expect(project().analyse(model('amount ~ amount_mean'))).rejects.toThrow('is made from “amount”');
    const renamed = project([{ kind: 'rename', column: 'amount_mean', to: 'level' }]);
    await expect(renamed.analyse(model('amount ~ level'))).rejects.toThrow('“level” is made from');
    const clustered = project([{ kind: 'attach', analysis: 'km', into: 'segment' }]);
    await expect(clustered.analyse(model('amount ~ segment'))).rejects.toThrow('“segment” is made from');
  });
});

describe('new rows', () => {
  const here = { k: times(30, (row) => `p${row % 5}`), x: times(30, noise) };
  const weights = [2, 3, 5, 7, 11];
  const main = { ...here, y: here.x.map((x, row) => x + 10 * weights[row % 5]) };
  const other = { k: times(5, (row) => `p${row}`), w: weights };
  const model = {
    id: 'm',
    kind: 'model',
    learner: { kind: 'linear' },
    formula: 'y ~ x + w',
    validation: { kind: 'none' },
  };
  async function predicted(options, fresh) {
    const steps = [{ kind: 'join', table: 'other', on: ['k'], ...options }];
    const { workspace, recipe } = projectOf({ main, other }, { steps, analyses: [model] });
    const file = { name: 'new.csv', bytes: new Blob([toCsv(fresh)]) };
    return predictFile(workspace, recipe, recipe.analyses[0], file, workspace.startJob());
  }

  test.each(['left', 'inner'])('are looked up as in a %s join, and each keeps its place', async (keep) => {
    const { added } = await predicted({ keep }, { x: [1, 1, 2], k: ['p4', 'new', 'p0'] });
    expect([...added[0].values]).toEqual([expect.closeTo(111), NaN, expect.closeTo(22)]);
    expect(added.at(-1).levels).toEqual(['“k” is “new”, which has no match in “other”']);
  });

  test.each([
    { kind: 'window', column: 'y', with: 'lag', into: 'before' },
    { kind: 'append', tables: ['other'] },
  ])('are refused where they would miss a rewriting above $kind, and take it below', async (stop) => {
    const doubling = { kind: 'derive', column: 'x', expression: '2 * x' };
    const analyses = [{ ...model, formula: 'y ~ x' }];
    function predict(steps) {
      const line = { x: here.x, y: here.x.map((x) => 3 * x) };
      const { workspace, recipe } = projectOf({ main: line, other }, { steps, analyses });
      const file = { name: 'new.csv', bytes: new Blob(['x,id\n5,a\n7,b']) };
      return predictFile(workspace, recipe, recipe.analyses[0], file, workspace.startJob());
    }
    await expect(predict([doubling, stop])).rejects.toThrow('would miss the step “Compute x”, which changes “x”');
    expect((await predict([stop, doubling])).added[0].values[0]).toBeCloseTo(15);
  });

  test('are told which step they cannot pass', async () => {
    const { added, notes } = await predicted({ many: true }, { x: [1, 2], w: [11, 2] });
    expect(added[0].values[0]).toBeCloseTo(111);
    expect(notes).toContainEqual(expect.stringContaining('“Join other” cannot be repeated for new rows'));
  });
});

test('a column that is renamed in one table is followed in those that join it or branch from it', () => {
  const { recipe } = projectOf(
    { main: { k: [1], price: [2] }, other: { k: [1], price: [3] } },
    {
      steps: [{ kind: 'join', table: 'other', on: ['k'], columns: ['price'] }],
      tables: { branch: { from: 'main', steps: [{ kind: 'filter', where: '`price (other)` > price' }] } },
      analyses: [{ id: 'd', kind: 'distribution', table: 'branch', column: 'price (other)' }],
    },
  );
  const steps = [
    { kind: 'rename', column: 'price', to: 'list' },
    { kind: 'rename', column: 'k', to: 'id' },
  ];
  const followed = followColumns(recipe, withTable(recipe, 'other', { steps }), () => ['k', 'price']);
  expect(sourceFor(followed, 'branch').steps).toMatchObject([
    { on: { k: 'id' }, columns: ['list'] },
    { where: 'list > price' },
  ]);
  expect(followed.analyses[0].column).toBe('list');
});
