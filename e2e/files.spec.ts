import { expect, test, textFile } from './support/assay';

const SHOPS = textFile('shops.csv', 'shop,area,staff\nA,10,1\nB,20,\nC,30,5\n');
const cells = (page) => page.getByRole('gridcell');

test('a plain file opens without a question, and its settings can be changed', async ({ app, page }) => {
  await app.open(SHOPS);
  const panel = page.getByRole('dialog');
  await expect(panel).toHaveCount(0);
  await page.getByRole('button', { name: 'Import settings' }).click();
  await expect(panel.getByLabel('Separator').locator(':checked')).toHaveText('Guess: Comma');
  await expect(panel.getByLabel('Sheet')).toHaveCount(0);
  await panel.getByLabel('Type of area').selectOption('Category');
  await panel.getByText('Raw rows').click();
  await panel.getByRole('cell', { name: '10' }).click();
  await panel.getByText('As read').click();
  await expect(panel.getByLabel('Type of A', { exact: true })).toBeVisible();
  await panel.getByLabel('Header row').selectOption('Row 1');
  await panel.getByRole('button', { name: 'Apply' }).click();
  await expect(page.getByRole('grid').getByRole('columnheader', { name: 'area' })).toContainText('3 levels');
});

test('an ambiguous file asks, and previews the answer', async ({ app, page }) => {
  await app.choose(textFile('days.csv', 'day,sales\n01/03/2024,5\n02/04/2024,6\n'));
  const panel = page.getByRole('dialog');
  await expect(panel.getByRole('cell').first()).toHaveText('2024-03-01');
  await app.expectAccessible();
  await panel.getByLabel('Date order (please check)').selectOption('Month, day, year');
  await expect(panel.getByRole('cell').first()).toHaveText('2024-01-03');
  await panel.getByRole('button', { name: 'Apply' }).click();
  await expect(cells(page).first()).toHaveText('2024-01-03');
});

test('the marks of a gap and the subtotals are guessed, and can be overruled', async ({ app, page }) => {
  await app.open(textFile('sales.csv', 'shop,sales\nA,1\nB,2\nTotal,3\nC,..\nD,4\nE,5\nTotal,9\nn/a,7\nF,-1\n'));
  await page.getByRole('button', { name: 'Import settings' }).click();
  const panel = page.getByRole('dialog');
  const marks = panel.locator('.mantine-Pill-label');
  const shops = panel.locator('tbody td:first-child');
  await expect(marks).toHaveText(['n/a', '..']);
  await marks.first().locator('+ button').click();
  await expect(shops).toHaveText(['A', 'B', 'C', 'D', 'E', 'n/a', 'F']);
  await app.expectAccessible();
  await panel.getByRole('button', { name: 'Use the usual marks' }).click();
  await expect(marks).toHaveText(['n/a', '..']);
  await panel.getByLabel('Titles, extra headers').selectOption('Keep as rows');
  await expect(shops.nth(2)).toHaveText('Total');
  // A mark that is typed counts without Enter.
  await panel.getByLabel('Marks of a gap').fill('-1');
  await panel.getByRole('button', { name: 'Apply' }).click();
  await expect(cells(page)).toHaveCount(18);
  await expect(cells(page).last()).toHaveText('missing');
});

test('a failed Apply keeps the panel and its settings', async ({ app, page }) => {
  await app.choose(textFile('long.csv', `a,b\n${'1,2\n'.repeat(300)}1,2,3\n`));
  await page.getByRole('button', { name: 'Import settings' }).click();
  const panel = page.getByRole('dialog');
  await panel.getByLabel('Type of a').selectOption('Category');
  await panel.getByRole('button', { name: 'Apply' }).click();
  await expect(panel.getByRole('alert')).toContainText('Line 302 has 3 cells');
  await panel.getByLabel('Rows with too many cells').selectOption('Leave out');
  await panel.getByRole('button', { name: 'Apply' }).click();
  await expect(app.outline).toContainText('300 rows');
  await expect(page.getByRole('grid').getByRole('columnheader').nth(1)).toContainText('1 level');
});

test('bad input gets one message, and the open work stays', async ({ app, page }) => {
  await app.open(SHOPS);
  const bytes = (start) => Buffer.concat([Buffer.from(start, 'latin1'), Buffer.alloc(600)]);
  for (const [file, message] of [
    [textFile('empty.csv', ''), 'is empty'],
    [textFile('picture.csv', bytes('\x89PNG\r\n\x1a\n')), 'picture.csv'],
    [textFile('names.csv', 'a,b\n'), 'no rows'],
    [textFile('old.xls', bytes('\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1')), 'xlsx'],
    [textFile('survey.sav', bytes('$FL2')), 'SPSS'],
  ]) {
    await app.choose(file);
    await page.getByRole('button', { name: 'Start a new project' }).click();
    await expect(page.getByRole('alert')).toContainText(message);
  }
  await app.choose(textFile('r.json', '{"format":1,"data":{"file":"shops.csv"},"steps":[{"kind":"polish"}]}'));
  await expect(page.getByRole('alert')).toContainText('polish');
  await expect(app.outline).toContainText('shops.csv 3 rows');
});

test('a recipe opens with its data, which a dropped file can replace', async ({ app, page }) => {
  const recipe = {
    format: 1,
    data: { file: 'shops.csv' },
    steps: [
      { kind: 'impute', columns: ['staff'] },
      { kind: 'keep-rows', rows: [1], keep: false },
    ],
    analyses: [{ id: 'd', kind: 'distribution', column: 'area' }],
  };
  await app.open(textFile('r.json', JSON.stringify(recipe)), SHOPS);
  await expect(app.main.getByRole('heading', { level: 1 })).toContainText('area');
  async function replace(text) {
    await page.evaluate((content) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], 'shops.csv'));
      document.dispatchEvent(new DragEvent('drop', { dataTransfer }));
    }, text);
    await page.getByRole('button', { name: 'Replace the data' }).click();
  }
  await replace('shop;area;staff\nA;1;\nB;2;\nC;3;4\nD;5;6\n');
  await expect(app.outline).toContainText('2 gaps filled');
  await expect(app.outline).toContainText('4 rows');
  await replace('shop,area\nA,1\nB,2\n');
  await expect(app.main.getByRole('alert')).toContainText('There is no column “staff”');
});

test('a table pasted from a spreadsheet opens', async ({ app, page }) => {
  await expect(page.locator('input[type=file]').first()).toBeAttached();
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', 'town\tprice\r\nBrno, CZ\t1,5\r\nGraz, AT\t2,25\r\n');
    document.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
  });
  await expect(cells(page)).toHaveText(['Brno, CZ', '1.5', 'Graz, AT', '2.25']);
  await expect(app.outline).toContainText('Pasted table');
});

test('the import settings hand the focus back to their button', async ({ app, page }) => {
  await app.open(textFile('plain.csv', 'a,b\n1,2\n3,4\n'));
  const settings = page.getByRole('button', { name: 'Import settings' });
  await settings.press('Enter');
  await expect(page.getByRole('button', { name: 'Apply' })).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(settings).toBeFocused();
});
