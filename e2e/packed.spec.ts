import { gzipSync } from 'node:zlib';
import { shown, workbookOf, zipOf } from '../test/support/workbooks';
import { button, bytesSavedBy, expect, recipeFile, test, textFile } from './support/assay';

const cells = (page) => page.getByRole('gridcell');
const LINE = `x,y\n${[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].map((x) => `${x},${2 * x}\n`).join('')}`;

test('a workbook opens past its chart, with merged cells and formats', async ({ app, page }) => {
  const rows = [
    ['Shops of the year'],
    ['region', 'Details'],
    [null, 'zip', 'opened'],
    ['North', shown(501, '00000'), shown(45_352, 'yyyymmdd')],
    [null, shown(2134, '00000'), shown(45_353, 'yyyymmdd')],
  ];
  const merges = ['A1:C1', 'A2:A3', 'B2:C2', 'A4:A5'];
  await app.open(textFile('shops.xlsx', workbookOf({ Chart: { kind: 'chartsheet' }, Data: { rows, merges } })));
  await expect(page.getByRole('grid').getByRole('columnheader', { name: 'opened' })).toBeVisible();
  await expect(cells(page)).toHaveText(['North', '00501', '2024-03-01', 'North', '02134', '2024-03-02']);
});

test('a zip lists its tables, and the choice survives a project file and a reload', async ({ app, page }) => {
  const files = { 'out/line.csv': LINE, 'out/trees.csv': 'name,n\noak,1\n', '__MACOSX/out/._line.csv': '\0' };
  await app.open(textFile('out.zip', zipOf(files)));
  await expect(app.outline.getByRole('button', { name: /^trees/ })).toBeVisible();
  await button(page, 'Import settings').click();
  const panel = page.getByRole('dialog');
  const sheet = panel.getByLabel('Sheet');
  await expect(sheet.locator('option')).toHaveText(['The first with a table', 'out/line.csv', 'out/trees.csv']);
  await sheet.selectOption('out/trees.csv');
  await button(panel, 'Apply').click();
  await expect(cells(page)).toHaveText(['oak', '1']);

  await button(page, 'Export').first().click();
  const project = await bytesSavedBy(page.getByRole('menuitem', { name: /^Project/ }));
  await page.reload();
  await expect(cells(page)).toHaveText(['oak', '1']);
  await app.choose(textFile('out.assay', project));
  await expect(app.main).toContainText('1 row and 2 columns');
});

test('gzip of several members trains a model, which predicts a zipped file', async ({ app, page }) => {
  const members = Buffer.concat([LINE.slice(0, 20), LINE.slice(20)].map((part) => gzipSync(part)));
  const model = { id: 'm', kind: 'model', formula: 'y ~ x', learner: { kind: 'linear' } };
  await app.open(textFile('line.csv.gz', members), recipeFile('line.csv.gz', [model]));
  await button(page, 'Predict').click();
  const panel = page.getByRole('dialog');
  const file = textFile('new.zip', zipOf({ 'new.csv': 'x\n50\n' }));
  await panel.getByLabel('New file', { exact: true }).setInputFiles(file);
  const [, line] = String(await bytesSavedBy(button(panel, 'Save predictions'))).split('\n');
  expect(Number(line.split(',')[1])).toBeCloseTo(100);
});

test('a cut gzip file and an over-compressed one are refused', async ({ app, page }) => {
  await app.choose(textFile('cut.csv.gz', gzipSync(LINE).subarray(0, -9)));
  await expect(page.getByText('damaged or incomplete').first()).toBeVisible();
  await app.choose(textFile('huge.csv.gz', gzipSync(Buffer.alloc(2 ** 27, '0\n'))));
  await expect(page.getByText('250 times its size').first()).toBeVisible();
});
