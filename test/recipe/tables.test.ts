import { describe, expect, test } from 'vitest';
import { correction } from '../../src/engine/queries/correction';
import { fingerprinted } from '../../src/engine/queries/picks';
import { relatedRows } from '../../src/engine/related-rows';
import { dependentsOf } from '../../src/recipe/attachments';
import { followLevels } from '../../src/recipe/follow-levels';
import { loadRecipe } from '../../src/recipe/load';
import { withBranchMerged, withoutTable, withTableRenamed } from '../../src/recipe/table-edits';
import { dataOf, sourceFor, withTable } from '../../src/recipe/tables';
import { cellsOf, projectOf, recipeOf, toCsv } from '../support/tables';

const FILES = {
  main: { shop: ['a', 'b', 'a', 'c', null, 'b'], price: [1, 2, 3, 40, 50, 6] },
  shops: { shop: ['c', 'b', 'a'], price: [7, 8, 9], town: ['Hull', 'York', 'York'] },
};
const retail = () =>
  projectOf(FILES, {
    steps: [{ kind: 'join', table: 'shops', on: ['shop'] }],
    tables: {
      towns: {
        from: 'main',
        steps: [
          { kind: 'aggregate', by: ['town'], columns: ['price (shops)', 'price'], with: ['sum'] },
          { kind: 'attach', analysis: 'km', into: 'group' },
        ],
      },
      back: { from: 'shops', steps: [{ kind: 'join', table: 'towns', on: ['town'] }] },
    },
    analyses: [
      { id: 'km', kind: 'kmeans', table: 'towns', k: 2, columns: ['price_sum'] },
      { id: 'list', kind: 'rows', table: 'back', columns: ['shop', 'group', 'price (shops)_sum'] },
    ],
  });
const columnsOf = ({ file }) => Object.keys(file === 'd.csv' ? FILES.main : FILES.shops);
const listed = async ({ workspace }, recipe) =>
  Object.values((await workspace.analyse(recipe, recipe.analyses.at(-1), workspace.startJob())).columns);
const reloaded = (recipe) => loadRecipe(JSON.stringify(recipe), 'r.json');

test.each([
  [{ main: { from: 'a' } }, 'tables.main is the table that'],
  [{ a: {} }, 'tables.a needs either'],
  [{ a: { from: 'main', data: { file: 'x' } } }, 'tables.a needs either'],
  [{ a: { from: 'main', steps: [{ kind: 'drop', colums: [] }] } }, 'tables.a.steps[0]'],
])('a faulty table is refused by name: %#', (tables, message) => {
  expect(() => recipeOf({ tables })).toThrow(message);
});

test.each(['stores', '__proto__', '2024', 'a `b` (c)'])(
  'a table renamed to %s gives the same results',
  async (name) => {
    const project = retail();
    const renamed = reloaded(withTableRenamed(project.recipe, 'shops', name, columnsOf));
    expect(renamed.analyses[1].columns.at(-1)).toBe(`price (${name})_sum`);
    expect(await listed(project, renamed)).toEqual(await listed(project, project.recipe));
    expect(reloaded(withTableRenamed(renamed, name, 'shops', columnsOf))).toEqual(project.recipe);
  },
);

test('a branch that is merged into its parent gives the same results', async () => {
  const project = retail();
  const merged = reloaded(withBranchMerged(project.recipe, 'towns', columnsOf));
  expect([Object.keys(merged.tables), merged.steps.length]).toEqual([['shops', 'back'], 3]);
  expect(await listed(project, merged)).toEqual(await listed(project, project.recipe));
});

test('when the main table goes, no join takes its heir for it', () => {
  const { recipe } = projectOf(FILES, {
    tables: { both: { from: 'shops', steps: [{ kind: 'join', table: 'main', on: ['shop'], many: true }] } },
    analyses: [
      { id: 'old', kind: 'rows' },
      { id: 'kept', kind: 'rows', table: 'shops' },
    ],
  });
  expect(reloaded(withoutTable(recipe, 'main', columnsOf))).toMatchObject({
    data: { file: 'shops.csv' },
    tables: { both: { from: 'main', steps: [{ table: '' }] } },
    analyses: [{ id: 'kept' }],
  });
});

test('an analysis knows who needs its result in another table', () => {
  expect(dependentsOf('km', retail().recipe).analyses.map(({ id }) => id)).toEqual(['list']);
});

test('a result is added only to the rows that it is of', async () => {
  const steps = [{ kind: 'attach', analysis: 'km' }];
  await expect(retail().analyse({ kind: 'rows', table: 'shops', steps })).rejects.toThrow('is of the table “towns”');
});

test.each([
  ['towns', [1], 'main', [1, 2, 3, 6]],
  ['towns', [3], 'main', [5]],
  ['main', [4, 5], 'towns', [2, 3]],
  ['main', [4, 5], 'shops', [1]],
  ['shops', [3], 'main', [1, 3]],
  ['shops', [2], 'back', [2]],
])('rows of %s %j belong with rows of %s %j', async (from, rows, to, expected) => {
  const { workspace, recipe } = retail();
  const [a, b] = [from, to].map((name) => sourceFor(recipe, name));
  expect([...(await relatedRows(workspace, a, b, Int32Array.from(rows), workspace.startJob()))]).toEqual(expected);
});

describe('a correction', () => {
  test('in a branch stays in the branch', async () => {
    const { workspace, recipe } = projectOf(FILES, {
      steps: [{ kind: 'drop', columns: ['shop'] }],
      tables: { branch: { from: 'main' } },
    });
    const request = { source: sourceFor(recipe, 'branch'), column: 'price', row: 1, value: '9' };
    expect((await correction(request, { workspace, work: workspace.startJob() })).at).toBe(1);
  });

  test('in a joined table follows its row into that table’s next file, or is switched off with a note', async () => {
    const { workspace, recipe } = projectOf(FILES, {
      steps: [{ kind: 'join', table: 'shops', on: ['shop'] }],
      analyses: [{ id: 'list', kind: 'rows', columns: ['town'], limit: 2 }],
    });
    const step = { kind: 'edit', column: 'town', row: 2, value: 'Bath' };
    const held = await fingerprinted(
      { source: sourceFor(recipe, 'shops'), step },
      { workspace, work: workspace.startJob() },
    );
    async function withShops(columns) {
      workspace.addFile('shops.csv', { name: 'shops.csv', bytes: new Blob([toCsv(columns)]) });
      return workspace.analyse(withTable(recipe, 'shops', { steps: [held] }), recipe.analyses[0], workspace.startJob());
    }
    const moved = await withShops({ shop: ['b', 'a', 'c'], price: [8, 9, 7], town: ['York', 'York', 'Hull'] });
    expect(moved.columns.town).toEqual(['York', 'Bath']);
    const lost = await withShops({ shop: ['c', 'a'], price: [7, 9], town: ['Hull', 'York'] });
    expect(lost.columns.town).toEqual(['York', null]);
    expect(lost.notes).toContainEqual(expect.stringContaining('is switched off'));
  });
});

test('going from table to table reads no file again, and what the project lacks is let go', async () => {
  const { workspace, recipe, table } = retail();
  const [main, shops] = dataOf(recipe).values();
  const read = (data) => workspace.read(data, workspace.startJob());
  workspace.hold([main, shops]);
  const first = [await read(shops), await read(main)];
  for (const name of ['back', 'main', 'shops']) expect(Object.keys(cellsOf(await table(name)))).toContain('town');
  expect(await read(shops)).toBe(first[0]);
  expect(await read(main)).toBe(first[1]);
  workspace.hold([main]);
  expect(await read(shops)).not.toBe(first[0]);
});

test('after a sort, each per-row result lines up with the listed rows', async () => {
  const [x, y] = [
    [50, 1, 53, 2, 51, 4, 3],
    [99, 3, 108, 4, 101, 9, 5],
  ];
  const steps = [{ kind: 'sort', by: [{ column: 'x', descending: true }] }];
  const [sorted, plain] = [steps, []].map((own) => projectOf({ main: { x, y } }, { steps: own }));
  const order = (await sorted.analyse({ kind: 'rows' })).columns.x.map((value) => x.indexOf(value));
  const line = { kind: 'model', formula: 'y ~ x', learner: { kind: 'linear', diagnostics: true }, predictions: true };
  for (const [analysis, list] of [
    [{ kind: 'kmeans', k: 2 }, (result) => result.clusters],
    [{ kind: 'pca' }, (result) => result.scores],
    [{ kind: 'mds' }, (result) => result.points],
    [line, (result) => result.predictions],
    [line, (result) => result.fit.diagnostics.leverage],
  ]) {
    const inFileOrder = list(await plain.analyse(analysis));
    expect(list(await sorted.analyse(analysis))).toEqual(order.map((row) => inFileOrder[row]));
  }
});

test('a renamed level is followed wherever its column goes, and nowhere else', () => {
  const { recipe } = retail();
  const where = 'isIn(group, "South", 2) && town != "South" && "South" != group';
  const steps = [...recipe.tables.back.steps, { kind: 'filter', where }];
  const model = { kind: 'model', formula: 'segment ~ price', learner: { kind: 'cart' }, positive: 'South' };
  const own = [{ kind: 'rename', column: 'group', to: 'segment' }];
  const analyses = [recipe.analyses[0], { id: 'm', table: 'back', steps: own, ...model }];
  const names = new Map([
    ['South', 'The "South"'],
    ['2', 'South'],
  ]);
  const relabelling = { isMaker: ({ kind }) => kind === 'attach', names };
  const followed = followLevels({ ...withTable(recipe, 'back', { steps }), analyses }, relabelling, columnsOf);
  expect(followed.tables.back.steps[1].where).toBe(
    String.raw`isIn(group, "The \"South\"", "South") && town != "South" && "The \"South\"" != group`,
  );
  expect(followed.analyses[1].positive).toBe('The "South"');
});

test('a condition on an append’s source follows a table’s new name', () => {
  const steps = [
    { kind: 'append', tables: ['shops'], source: 'from' },
    { kind: 'filter', where: 'from == "shops" || shop == "shops"' },
  ];
  const renamed = withTableRenamed(projectOf(FILES, { steps }).recipe, 'shops', 'stores', columnsOf);
  expect(renamed.steps[1].where).toBe('from == "stores" || shop == "shops"');
});
