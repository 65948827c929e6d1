import { bytesSavedBy, expect, recipeFile, test, textFile } from './support/assay.js';

const SHOPS = 'shop,change\n=1+1,-9\n@home,-4\n=1+1,-1\nplain,3\n';
const status = (page) => page.getByRole('region', { name: 'Status' });

async function exported(page, format) {
  await page.getByRole('button', { name: 'Export' }).click();
  return bytesSavedBy(page.getByRole('menuitem', { name: `Prepared data (${format})` }));
}

test('the page tells of guarded cells, which open again as they were', async ({ app, page }) => {
  const steps = [{ kind: 'bin', column: 'change', into: 'band' }];
  await app.open(recipeFile('shops.csv', [], { steps }), textFile('shops.csv', SHOPS));
  const saved = String(await exported(page, 'CSV'));
  expect(saved).toContain(`"'@home",-4,-5 to -1\n`);
  await expect(status(page)).toContainText('3 cells start like a formula');
  await app.expectAccessible();

  await app.choose(recipeFile('again.csv', []), textFile('again.csv', saved));
  await expect(app.outline).toContainText('again.csv');
  await expect(page.getByRole('gridcell', { name: '=1+1', exact: true })).toHaveCount(2);
});

test('a result’s table tells of its guards too', async ({ app, page }) => {
  const analyses = [{ id: 'a', kind: 'distribution', column: 'shop' }];
  await app.open(recipeFile('shops.csv', analyses), textFile('shops.csv', SHOPS));
  await app.outline.getByRole('listitem').last().click();
  await bytesSavedBy(page.getByRole('button', { name: 'Save Counts as CSV' }));
  await expect(status(page)).toContainText('2 cells start like a formula');
});

test('levels keep their order through Parquet', async ({ app, page }) => {
  const steps = [{ kind: 'bin', column: 'change', labels: ['worst', 'bad', 'good'] }];
  await app.open(recipeFile('shops.csv', [], { steps }), textFile('shops.csv', SHOPS));
  const buffer = await exported(page, 'Parquet');
  await expect(status(page)).toBeEmpty();

  const analyses = [{ id: 'a', kind: 'distribution', column: 'change' }];
  await app.choose(recipeFile('out.parquet', analyses), { ...textFile('out.parquet', ''), buffer });
  await expect(app.outline).toContainText('out.parquet');
  await app.outline.getByRole('listitem').last().click();
  await expect(page.getByRole('table', { name: 'Counts' })).toContainText(/worst.*bad.*good/);
});

test('a data frame opens without its unnamed index', async ({ app }) => {
  await app.open('test/read/files/parquet/pandas.parquet');
  await expect(app.outline).toContainText('4 rows × 3 columns');
  await expect(app.aside).toContainText('unnamed index is left out');
});
