import { button, expect, recipeFile, test, textFile } from './support/assay';

// 30 rows are "few", 60 "many" and 10 have no kind. The last 20 lie apart from the rest, and lack a size.
const kindOf = (i) => (i < 30 ? 'few' : i < 90 ? 'many' : '');
const rows = Array.from({ length: 100 }, (_, i) => [
  i + (i < 80 ? 0.5 : 400),
  (i * 37) % 100,
  i % 7,
  kindOf(i),
  i < 80 ? i / 4 : '',
]);
const DATA = textFile('d.csv', ['x,y,z,kind,size', ...rows].join('\n'));
const SCATTER = { kind: 'scatter', x: 'x', y: 'y', colour: 'kind' };

const selection = (page) => page.getByRole('region', { name: 'Selection' });
const plotIn = (app) => app.main.locator('.plot', { has: app.main.page().locator('.legend') }).first();
const hiddenIn = (app) =>
  plotIn(app)
    .locator('.legend .traces')
    .evaluateAll((all) => all.filter(({ style }) => style.opacity === '0.5').map(({ textContent }) => textContent));

async function openAndHide(app, analysis, name) {
  await app.open(recipeFile('d.csv', [{ id: 'a', ...analysis }]), DATA);
  await plotIn(app).locator('.legend .traces', { hasText: name }).locator('.legendtoggle').click();
  await expect.poll(() => hiddenIn(app)).toHaveLength(1);
}

async function boxAllByKeys(app, page, panel = 0) {
  const frame = app.main.locator('.block', { has: page.locator('.legend') }).last();
  await frame.getByRole('button', { name: 'Select rows in a box' }).press('Enter');
  for (let i = 0; i < panel; i++) await page.keyboard.press('PageDown');
  for (const key of ['Shift+ArrowRight', 'Shift+ArrowUp']) for (let i = 0; i < 24; i++) await page.keyboard.press(key);
  await page.keyboard.press('Enter');
}

test('Remove after a dragged box takes only the groups that are shown, and says so', async ({ app, page }) => {
  await openAndHide(app, SCATTER, 'few');
  const { x, y, width, height } = await plotIn(app).locator('.nsewdrag').boundingBox();
  await page.mouse.move(x + 2, y + 2);
  await page.mouse.down();
  await page.mouse.move(x + width - 2, y + height - 2, { steps: 5 });
  await page.mouse.up();
  await expect(selection(page)).toContainText('70 rows selected');
  await button(selection(page), 'Remove').click();
  const step = app.outline.getByRole('button', { name: /^Remove x >= / });
  await expect(step).toContainText('70 rows removed, 30 left');
  await step.click();
  await expect(app.aside.getByLabel('Remove rows where')).toHaveValue(/^x >= .*kind == "many"/);
  await app.aside.getByLabel('Remove them instead').uncheck();
  await expect(app.outline.getByRole('button', { name: /^Keep x >= / })).toContainText('70 left');
});

for (const { what, analysis, name, count, panel } of [
  { what: 'a scatter plot', analysis: SCATTER, name: '(missing)', count: 90 },
  { what: 'a shaded scatter plot', analysis: { ...SCATTER, colour: 'size' }, name: '(missing)', count: 80 },
  {
    what: 'a matrix',
    analysis: { kind: 'scatter-matrix', columns: ['x', 'y'], colour: 'kind' },
    name: 'many',
    count: 40,
    panel: 1,
  },
  {
    what: 'a cloud',
    analysis: { kind: 'scatter-3d', x: 'x', y: 'y', z: 'z', colour: 'kind' },
    name: 'many',
    count: 40,
  },
  {
    what: 'clusters',
    analysis: { kind: 'kmeans', columns: ['x', 'y'], k: 2, standardize: false },
    name: '1',
    count: 20,
  },
  { what: 'stacked bars', analysis: { kind: 'groups', column: 'kind', by: 'z' }, name: 'few', count: 60 },
]) {
  test(`the keys’ box on ${what} passes over a hidden group, which stays hidden`, async ({ app, page }) => {
    await openAndHide(app, analysis, name);
    const hidden = await hiddenIn(app);
    await boxAllByKeys(app, page, panel);
    await expect(selection(page)).toContainText(`${count} rows selected`);
    await app.settled();
    expect(await hiddenIn(app)).toEqual(hidden);
    await page.keyboard.press('Enter');
    await app.settled();
    await expect(selection(page)).toContainText(`${count} rows selected`);
  });
}

test('rows of an analysis’s own summary cannot be removed from the project’s table', async ({ app, page }) => {
  const steps = [{ kind: 'aggregate', by: ['z'], columns: ['x', 'y'] }];
  await app.open(recipeFile('d.csv', [{ id: 'a', kind: 'scatter', x: 'x_sum', y: 'y_sum', steps }]), DATA);
  await app.main.locator('.plot .point').first().click({ force: true });
  await expect(selection(page)).toContainText('Only this analysis has these rows');
  await expect(button(selection(page), 'Remove')).toHaveCount(0);
  await app.outline.getByRole('button', { name: 'd.csv' }).click();
  await expect(selection(page)).toHaveCount(0);
});
