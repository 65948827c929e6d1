import { button, bytesSavedBy, expect, recipeFile, test, textFile } from './support/assay';

const wobble = (i, phase) => Math.round(100 * Math.sin(i * i * phase)) / 100;
const csv = (name, rows) => textFile(name, rows.map((row) => `${row.join()}\n`).join(''));

const HEADER = ['shop', 'sales', 'staff', 'region'];
const SHOPS = Array.from({ length: 120 }, (_, i) => [
  `Shop ${i + 1}`,
  100 + 10 * (i % 3) + 3 * wobble(i, 1.1),
  20 + 4 * (i % 3) + wobble(i, 2.3),
  ['north', 'south', 'west'][i % 3],
]);

test('an odd row leads to its reasons, and the scores to the table and a new file', async ({ app, page }) => {
  const rows = SHOPS.with(6, ['<b>Vast</b>', 900, 90, 'north']).with(40, ['Abroad', 110, 24, 'overseas']);
  await app.open(csv('shops.csv', [HEADER, ...rows]));
  await app.addAnalysis('Anomalies');
  await expect(app.main).toContainText('The oddest of 120 rows is “<b>Vast</b>”');
  const oddest = app.main.getByRole('table', { name: 'The oddest rows' });
  const abroad = oddest.getByRole('row', { name: /Abroad/ });
  await expect(abroad).toContainText('region is “overseas” (as in 0.8% of rows)');

  await button(abroad, 'Abroad').click();
  const reasons = app.main.getByRole('table', { name: 'Reasons for “Abroad”' });
  await expect(reasons.getByRole('row').nth(1)).toContainText(/region.*%.*overseas/);
  await abroad.getByTitle('Select these rows').click();
  await expect(page.getByText('1 row selected')).toBeVisible();
  await app.settled();
  await app.expectAccessible();

  await button(app.main, 'Add the scores to the table').click();
  await expect(app.outline).toContainText('_score');
  await app.settled();
  await button(app.main, 'Score new rows').click();
  const dialog = page.getByRole('dialog');
  const fresh = csv('new.csv', [HEADER, ['Usual', 110, 24, 'south'], ['Tiny', 1, 1, 'moon']]);
  await dialog.locator('input[type=file]').setInputFiles(fresh);
  const saved = await bytesSavedBy(dialog.getByRole('button', { name: /Save|Download/ }));
  const [, usual, tiny] = String(saved)
    .split('\n')
    .map((line) => Number(line.split(',')[4]));
  expect(tiny).toBeGreaterThan(usual + 0.1);
});

test('a t-SNE map selects rows, becomes columns and can be watched', async ({ app, page }) => {
  await app.open(csv('shops.csv', [HEADER, ...SHOPS]));
  await app.addAnalysis('t-SNE');
  await expect(app.main).toContainText('Rows that lie together on it are alike');
  const map = page.getByRole('img', { name: 'Map', exact: true });
  await expect(map.locator('.legendtext')).toHaveText(['north', 'south', 'west']);
  await map.locator('.scatterlayer .point').first().click({ force: true });
  await expect(page.getByText('1 row selected')).toBeVisible();

  await button(app.main, 'Add the coordinates to the table').click();
  await expect(app.outline).toContainText('_axis');
  await app.settled();
  await button(app.main, 'Watch it step by step').click();
  await expect(app.main).toContainText('This has the same rows, columns, options and seed as “t-SNE map”');
});

test('a long UMAP is drawn as it settles', async ({ app, page }) => {
  const rows = Array.from({ length: 4000 }, (_, i) => [1.1, 2.3, 3.7].map((phase) => Math.sin(i * i * phase)));
  await app.choose(
    csv('d.csv', [['a', 'b', 'c'], ...rows]),
    recipeFile('d.csv', [{ id: 'u', kind: 'umap', epochs: 5000 }]),
  );
  await app.runUntil(page.getByRole('region', { name: 'So far' }).getByText(/settling: iteration/));
  await expect(page.getByRole('img', { name: 'Map so far' }).locator('.point').first()).toBeAttached();
});
