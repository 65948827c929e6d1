import { bytesSavedBy, expect, recipeFile, test, textFile } from './support/assay';

const ODD = '<img src=x>';
const rows = Array.from({ length: 100 }, (_, i) => `${i + 0.5},${(i * 37) % 100},${i < 30 ? '=1+1' : `"${ODD}"`}`);

const open = (app, ...analyses) =>
  app.open(
    recipeFile(
      'd.csv',
      analyses.map((each) => ({ id: each.kind, ...each })),
    ),
    textFile('d.csv', `x,y,<b>kind</b>\n${rows.join('\n')}\n`),
  );

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

test('a bar selects its rows in every view, and they become a file or a filter', async ({ app, page }) => {
  await open(app, { kind: 'distribution', column: '<b>kind</b>' }, { kind: 'scatter', x: 'x', y: 'y' });
  const plot = page.locator('.plot').first();
  await expect(plot).toContainText(ODD);
  await page.mouse.click(...(await centreOf(plot.locator('.bars .point').last())));
  const bar = page.getByRole('region', { name: 'Selection' });
  await expect(bar).toContainText('30 rows selected');

  await app.outline.getByRole('listitem').last().click();
  await expect(page.locator('.scatterlayer .point[style*="fill-opacity: 0.95"]')).toHaveCount(30);
  await bar.getByRole('button', { name: 'Show' }).click();
  await expect(app.main).toContainText('30 of 100 rows');
  await expect(page.getByRole('row', { selected: true }).first()).toContainText('=1+1');
  await app.expectAccessible();

  const lines = String(await bytesSavedBy(bar.getByRole('button', { name: 'Export' })))
    .trim()
    .split('\n');
  expect([lines.length, lines[1]]).toEqual([31, `0.5,0,"'=1+1"`]);
  await bar.getByRole('button', { name: 'Remove' }).click();
  await expect(app.outline).toContainText('70 rows × 3 columns');
});

test('a box over a scatter plot selects by the columns’ ranges', async ({ app, page }) => {
  await open(app, { kind: 'scatter', x: 'x', y: 'y' });
  const points = page.locator('.scatterlayer .point');
  await expect(points).toHaveCount(100);
  const area = await page.locator('.nsewdrag').boundingBox();
  const [[before], [after]] = [await centreOf(points.nth(39)), await centreOf(points.nth(40))];
  await page.mouse.move((before + after) / 2, area.y + 1);
  await page.mouse.down();
  await page.mouse.move(area.x + 1, area.y + area.height - 1, { steps: 4 });
  await page.mouse.up();
  await expect(page.getByRole('region', { name: 'Selection' })).toContainText('40 rows selected');
  await page.getByRole('button', { name: 'Keep' }).click();
  await expect(points).toHaveCount(40);
});

test('plots save as PNG and SVG, and tables copy and save as text', async ({ app, page, context }) => {
  await open(app, { kind: 'distribution', column: '<b>kind</b>' });
  async function plotAs(format) {
    await page.getByRole('button', { name: /^Save Levels/ }).click();
    return bytesSavedBy(page.getByRole('menuitem', { name: format }));
  }
  expect((await plotAs('PNG')).subarray(1, 4).toString()).toBe('PNG');
  const svg = String(await plotAs('SVG'));
  expect([/(&lt;|&#60;)img src=x/.test(svg), svg.includes('<img')]).toEqual([true, false]);

  expect(String(await bytesSavedBy(page.getByRole('button', { name: 'Save Counts as CSV' })))).toContain(
    `"'=1+1",30,0.3`,
  );
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.getByRole('button', { name: 'Copy Counts' }).click();
  await expect(page.getByRole('button', { name: 'Copied' })).toBeVisible();
  const html = await page.evaluate(async () =>
    (await (await navigator.clipboard.read())[0].getType('text/html')).text(),
  );
  expect(html).toMatch(/&lt;img src=x&gt;.*'=1\+1/s);
});

test('every exploring analysis shows a result with no further click', async ({ app, page }) => {
  await app.openSample();
  for (const title of [
    'Scatter plot',
    'Correlation',
    'Group comparison',
    'Trend line',
    'Scatter matrix',
    '3-D scatter plot',
    'One-sample or paired t test',
  ]) {
    await app.addAnalysis(title);
    await expect(page.getByRole('alert')).toHaveCount(0);
    await expect(page.locator('.plot svg').first()).toBeVisible();
  }
});

test('long work shows progress, leaves the page usable, and stops on Cancel', async ({ app, page }) => {
  const many = Array.from(
    { length: 20_000 },
    (_, i) => `${(i * 7919) % 1000},${(i * 104_729) % 997},${(i * 31) % 101}`,
  );
  const forest = {
    id: 'm',
    kind: 'model',
    formula: 'y ~ .',
    learner: { kind: 'forest', trees: 3000 },
    validation: { kind: 'folds', k: 20 },
  };
  await app.open(recipeFile('d.csv', [forest]), textFile('d.csv', `a,b,y\n${many.join('\n')}\n`));
  await expect(app.main).toContainText('This will take about');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByRole('progressbar')).toBeVisible();

  await app.outline.getByRole('button', { name: /d\.csv/ }).click();
  await expect(page.getByRole('gridcell', { name: '919', exact: true }).first()).toBeVisible();
  await page.goBack();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(app.main).toContainText('Cancelled.');
  await app.addAnalysis('Compare models');
  await expect(page.getByRole('table', { name: 'Ranking' })).toBeVisible();
});

test('a distribution offers only the options that its column can use', async ({ app }) => {
  await app.open(textFile('kinds.csv', 'size,kind\n1.5,a\n2.5,b\n4,a\n7,b\n'));
  await app.addAnalysis('Distribution');
  const bins = app.aside.getByRole('textbox', { name: 'Bins' });
  await expect(bins).toBeVisible();
  await app.aside.getByLabel('Column', { exact: true }).selectOption({ label: 'kind' });
  await expect(bins).toHaveCount(0);
});
