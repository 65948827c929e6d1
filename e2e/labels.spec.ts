import { readFileSync } from 'node:fs';
import { button, bytesSavedBy, expect, recipeFile, test, textFile } from './support/assay';

const SURVEY = textFile('survey.sav', readFileSync('test/read/files/packages/survey.sav'));
const head = (page, name) => page.getByRole('grid').getByRole('columnheader', { name });
const axisTitle = (page) => page.locator('.plot .xtitle').first();

test('an SPSS file opens with its labels and descriptions, which stay text', async ({ app, page }) => {
  await app.open(SURVEY);
  await expect(head(page, 'age')).toContainText('Age in years');
  await expect(head(page, 'trust')).toContainText('How much do you trust the <b>council</b>');
  await expect(page.getByRole('gridcell').nth(1)).toHaveText('Fully');
  await app.expectAccessible();

  await app.addAnalysis('Distribution');
  await app.aside.getByLabel('Column', { exact: true }).selectOption('age: Age in years');
  await expect(axisTitle(page)).toHaveText('age: Age in years');
  await page.reload();
  await expect(axisTitle(page)).toHaveText('age: Age in years');
});

test('a labelled column is found by its question, and averaged by its codes', async ({ app, page }) => {
  await app.open(SURVEY, recipeFile('survey.sav', [{ id: 'd', kind: 'distribution', column: 'trust' }]));
  await app.addStep('Change type');
  await app.aside.getByRole('checkbox', { name: /How much do you trust/ }).check();
  await app.aside.getByLabel('Type', { exact: true }).selectOption('Number');
  await expect(page.getByRole('gridcell').nth(1)).toHaveText('4');
  await app.outline.getByText('Distribution of trust').click();
  await expect(app.main.getByText('2.600', { exact: true }).first()).toBeVisible();
  await expect(axisTitle(page)).toContainText('trust: How much do you');
});

test('a project file and a report keep the descriptions', async ({ app, page, site }) => {
  await app.open(SURVEY, recipeFile('survey.sav', [{ id: 'd', kind: 'distribution', column: 'commute' }]));
  await button(page, 'Export').click();
  const project = await bytesSavedBy(page.getByRole('menuitem', { name: /with its data/ }));
  await page.goto(site);
  await expect(app.outline).toHaveCount(0);
  await app.open(textFile('copy.assay', project));
  await expect(axisTitle(page)).toHaveText('commute: Time spent travelling to work');

  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: /^Report/ }).click();
  const html = String(await bytesSavedBy(button(page, 'Save the report')));
  const report = await page.context().newPage();
  await report.setContent(html);
  await expect(report.getByRole('cell', { name: 'Age in years' })).toBeAttached();
  await report.locator('.picture').first().scrollIntoViewIfNeeded();
  await expect(report.locator('.xtitle').first()).toHaveText('commute: Time spent travelling to work');
});

test('durations are shown and corrected as times', async ({ app, page }) => {
  await app.open(textFile('shifts.csv', 'worked,who\n8:30,a\n37:30:00,b\n0:00:10.23,c\n'));
  const cells = page.getByRole('gridcell');
  await expect(cells).toHaveText(['8:30:00', 'a', '37:30:00', 'b', '0:00:10.23', 'c']);
  await expect(head(page, 'worked')).toContainText('0:00:10 – 37:30:00');

  await cells.first().dblclick();
  const editor = page.getByLabel('worked in row 1');
  await expect(editor).toHaveValue('8:30:00');
  await editor.fill('9:15');
  await editor.press('Enter');
  await expect(cells.first()).toHaveText('9:15:00');

  await page.getByRole('button', { name: 'Import settings' }).click();
  await expect(page.getByRole('dialog').getByRole('cell').first()).toHaveText('8:30:00');
  await page.keyboard.press('Escape');

  await app.addAnalysis('Distribution');
  await expect(page.locator('.plot').first().locator('.xtick')).toContainText(['12:00', '24:00']);
});
