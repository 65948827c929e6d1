import { button, bytesSavedBy, expect, recipeFile, test, textFile } from './support/assay';

const rows = Array.from({ length: 60 }, (_, row) => [
  (row < 50 ? 10 : 90) + ((row * 7) % 13),
  (row % 2 ? 5 : 40) + ((row * 5) % 11),
  ['north', 'south', 'west'][row % 3],
  row % 6 ? 100 + ((row * 37) % 101) : '',
]);
const SHOPS = textFile('shops.csv', ['area,area2,region,sales', ...rows].join('\n'));
const CLUSTERS = { id: 'k', kind: 'kmeans', title: 'Segments', k: 2, columns: ['area', 'area2'] };
const MODEL = {
  id: 'm',
  kind: 'model',
  title: 'Sales model',
  formula: 'sales ~ log(area) + area2 + area_missing + region',
  learner: { kind: 'linear' },
};

const open = (app, analyses, steps = []) => app.open(recipeFile('shops.csv', analyses, { steps }), SHOPS);
const entry = (app, name) => app.outline.getByRole('button', { name });

async function go(app, name) {
  await entry(app, name).click();
  await app.settled();
}

async function savedRecipe(page) {
  await button(page, 'Export').click();
  return JSON.parse(String(await bytesSavedBy(page.getByRole('menuitem', { name: /^Recipe/ }))));
}

test('later steps, formulas and analyses follow a rename, in one change', async ({ app, page }) => {
  await open(
    app,
    [MODEL, CLUSTERS],
    [
      { kind: 'flag-missing', columns: ['area'] },
      { kind: 'filter', where: 'area > 10 && area2 > 0' },
    ],
  );
  const before = await savedRecipe(page);
  const lede = await app.main.locator('.lede').innerText();
  await go(app, 'shops.csv');
  await button(page, 'Menu of area').click();
  await page.getByRole('menuitem', { name: 'Rename a column' }).click();
  for (const _ of [1, 2]) await button(app.aside, 'Move up').click();
  const name = app.aside.getByLabel('New name');
  // On the way it has another column's name.
  for (const typed of ['area2', 'floor area']) {
    await name.fill(typed);
    await name.press('Enter');
    await expect(entry(app, `Rename area to ${typed}`)).toBeVisible();
  }
  await expect(entry(app, 'Keep `floor area` > 10 && area2 > 0')).toContainText('56 left');
  expect((await savedRecipe(page)).analyses).toMatchObject([
    { formula: 'sales ~ log(`floor area`) + area2 + `floor area_missing` + region' },
    { columns: ['floor area', 'area2'] },
  ]);
  await go(app, 'Sales model');
  await expect(app.main.locator('.lede')).toHaveText(lede.replaceAll(/\barea(?!2)/g, 'floor area'));
  await expect(app.outline.locator('[data-state=failed]')).toHaveCount(0);

  await go(app, 'Rename area');
  await app.aside.getByLabel('Switched on').click();
  expect((await savedRecipe(page)).analyses).toEqual(before.analyses);
  await button(page, 'Undo').click();
  await expect(entry(app, 'Keep `floor area` > 10')).toBeVisible();
  await button(app.aside, 'Remove this step').click();
  expect(await savedRecipe(page)).toEqual(before);
});

test('a correction and the names of clusters outlast a rename above them', async ({ app }) => {
  const steps = [
    { kind: 'rename', column: 'area', to: 'area' },
    { kind: 'edit', column: 'area', row: 1, value: '11' },
  ];
  await open(app, [{ ...CLUSTERS, names: ['Small', 'Large'] }], steps);
  await go(app, 'Rename area');
  await app.aside.getByLabel('New name').fill('size');
  await expect(entry(app, 'Correct size in row 1')).toContainText('Changed “10” to “11”');
  await go(app, 'Segments');
  await expect(app.main.getByRole('row', { name: /^Large/ }).first()).toContainText('High size');
});

test('a result is added once, however often its button is pressed', async ({ app, page }) => {
  const others = [
    { id: 'p', kind: 'pca', title: 'Components' },
    { ...MODEL, formula: 'sales ~ area' },
  ];
  await open(app, [CLUSTERS, ...others]);
  const steps = app.outline.locator('ol > li');
  for (const [at, title] of ['Segments', 'Components', 'Sales model'].entries()) {
    await go(app, new RegExp(`^${title}`));
    const add = app.main.getByRole('button', { name: /^Add(ed)? .* to the table/ }).first();
    await add.dblclick();
    await expect(add).toHaveText(/^Added/);
    await add.press('Enter');
    await expect(steps).toHaveCount(at + 1);
  }
  await app.expectAccessible();
  await button(page, 'Undo').click();
  await expect(button(app.main, 'Add predictions to the table')).toBeEnabled();
  await go(app, 'shops.csv');
  await expect(app.outline.locator('[data-state=failed]')).toHaveCount(0);
  await expect(page.getByRole('gridcell').first()).toBeVisible();
});

test('a fix is made once, also where its finding stays', async ({ app }) => {
  await open(app, [
    { id: 'q', kind: 'profile', steps: [{ kind: 'derive', column: 'sales', expression: 'sales / (area > 15)' }] },
  ]);
  await button(app.main, 'Mark, then fill').dblclick();
  await app.settled();
  await app.main.getByRole('button', { name: /^Added “Mark gaps of sales”/ }).press('Enter');
  await expect(app.outline.locator('ol > li')).toHaveCount(2);
});

test('a clustering that is in the table says that it misses a filter, and can be moved', async ({ app, page }) => {
  await open(app, [CLUSTERS]);
  await button(app.main, 'Add clusters to the table').click();
  await app.addStep('Filter rows');
  await app.aside.getByRole('textbox', { name: 'Keep rows where' }).fill('area < 50');
  await expect(entry(app, 'Keep area < 50')).toContainText('50 left');
  await expect(entry(app, 'Segments')).toContainText('Does not see 1 step');
  await go(app, 'Segments');
  const notice = app.main.getByRole('region', { name: 'Steps that it sees' });
  await expect(notice).toContainText('It does not see “Keep area < 50”');
  await expect(app.main.locator('.lede')).toContainText('of 50 and 10 rows');
  await app.expectAccessible();

  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: /^Report/ }).click();
  const report = String(await bytesSavedBy(button(page, 'Save the report')));
  expect(/It does not see “[^”]*”/.exec(report)?.[0]).toContain('“Keep area &#60; 50”');

  await notice.getByRole('button').click();
  await expect(app.main.locator('.lede')).toContainText('of 25 rows each');
  await expect(notice).toHaveCount(0);
  await expect(app.outline.locator('ol > li')).toHaveText([/^Keep area/, /^Add k_cluster/]);
});

test('broken analyses are marked unvisited, and removing a supplier asks first', async ({ app, page }) => {
  const bySegment = { id: 'g', kind: 'groups', title: 'By segment', column: 'sales', by: 'cluster' };
  await open(app, [CLUSTERS, bySegment, { ...MODEL, formula: 'sales ~ region' }], [{ kind: 'attach', analysis: 'k' }]);
  await button(app.aside, 'Remove this analysis').click();
  const dialog = page.getByRole('dialog', { name: 'Remove “Segments”?' });
  await expect(dialog).toContainText('“By segment” cannot run without');
  await app.expectAccessible();
  await button(dialog, 'Keep').click();
  await button(app.aside, 'Remove this analysis').click();
  await button(dialog, 'Remove').click();
  await expect(entry(app, 'By segment')).toContainText('No column “cluster”');
  await expect(page.getByRole('gridcell').first()).toBeVisible();

  await button(page, 'Menu of region').click();
  await page.getByRole('menuitem', { name: 'Drop this column' }).click();
  await expect(entry(app, 'Sales model')).toContainText('No column “region”');
  for (const _ of [1, 2]) await button(page, 'Undo').click();
  await expect(entry(app, 'Segments')).toBeVisible();
  await expect(app.outline.locator('[data-state=failed]')).toHaveCount(0);
});
