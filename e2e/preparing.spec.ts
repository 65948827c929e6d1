import { expect, recipeFile, test, textFile } from './support/assay';

const rows = Array.from({ length: 90 }, (_, row) => [
  `item-${row}`,
  row % 9 ? 5 + ((row * 7) % 31) : '',
  ['Low Fat', 'Regular', 'LF', 'Low Fat', 'Regular'][row % 5],
  20 + ((row * 13) % 47),
  100 + ((row * 37) % 101),
]);
const SALES = textFile('sales.csv', ['item,weight,fat,floor area,sales', ...rows].join('\n'));

async function fromHeader({ app, page }, column, item) {
  await app.outline.getByRole('button', { name: 'sales.csv' }).click();
  await page.getByRole('button', { name: `Menu of ${column}` }).click();
  await page.getByRole('menuitem', { name: item }).click();
}

test('a table is made ready for a model by pointing and clicking', async ({ app, page }) => {
  await app.open(SALES);
  await fromHeader({ app, page }, 'item', 'Drop this column');
  await fromHeader({ app, page }, 'fat', 'Recode levels');
  await page.getByLabel('New name of LF').first().click();
  await page.getByRole('option', { name: 'Low Fat' }).click();
  await expect(app.main).toContainText('18 cells changed, 3 levels to 2');
  await expect(page.getByRole('region', { name: 'After' })).toContainText('Low Fat 54');
  await app.expectAccessible();
  await fromHeader({ app, page }, 'fat', 'Order levels');
  await page.getByRole('button', { name: 'Move Regular up' }).click();
  await expect(app.main).toContainText('“Regular” is the reference level');
  await fromHeader({ app, page }, 'weight', 'Fill gaps');
  await expect(app.main).toContainText('10 gaps filled');
  await fromHeader({ app, page }, 'weight', 'Cut into bins');
  for (const step of ['Make dummies', 'Scale']) {
    await app.addStep(step);
    await app.aside.getByRole('button', { name: 'All', exact: true }).click();
    await app.settled();
  }
  await expect(app.main).toContainText('7 columns scaled');
  await fromHeader({ app, page }, 'floor area', 'Predict it');
  await expect(app.main.getByRole('table').first()).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('an expression is completed, and its fault is marked', async ({ app, page }) => {
  await app.open(SALES);
  await app.addStep('Compute a column');
  const input = app.aside.getByRole('textbox', { name: 'Expression' });
  await input.pressSequentially('sales / flo');
  await expect(page.getByRole('option')).toContainText(['floor area', 'floor(x)']);
  await input.press('Enter');
  await expect(input).toHaveValue('sales / `floor area`');
  await expect(app.main).toContainText('1 column added');
  await input.fill('sales + wieght * 2');
  await input.press('Enter');
  await expect(app.aside.locator('mark')).toHaveText('wieght');
  await expect(app.aside).toContainText('Did you mean “weight”?');
});

test('steps move and switch off, and an unfinished one raises no alarm', async ({ app, page }) => {
  await app.open(SALES);
  await fromHeader({ app, page }, 'weight', 'Fill gaps');
  await app.addStep('Mark gaps');
  await app.aside.getByRole('checkbox', { name: 'weight' }).check();
  await expect(app.main).toContainText('0 gaps marked');
  await app.aside.getByRole('button', { name: 'Move up' }).click();
  await expect(app.main).toContainText('10 gaps marked');
  await app.aside.getByRole('switch').click();
  await expect(app.outline).toContainText('5 columns');
  await app.addStep('Add a result as columns');
  await expect(app.main).toContainText('Choose an analysis');
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test("a model's own steps show and change, and its residuals become a column", async ({ app, page }) => {
  const steps = [{ kind: 'impute', columns: ['weight'] }];
  const model = { id: 'm', kind: 'model', formula: 'sales ~ weight', learner: { kind: 'linear' }, steps };
  await app.open(recipeFile(SALES.name, [model]), SALES);
  const own = app.aside.getByRole('group', { name: 'Own steps' });
  await expect(own).toContainText('10 gaps filled');
  await own.getByRole('button', { name: 'Add own step' }).click();
  await page.getByRole('option', { name: 'Filter rows' }).click();
  await own.getByRole('textbox').fill('fat != "LF"');
  await expect(own).toContainText('18 rows removed');
  await own.getByRole('button', { name: 'Remove this step' }).click();

  await app.addStep('Add a result as columns');
  await app.aside.getByLabel('Analysis', { exact: true }).selectOption({ index: 1 });
  await app.aside.getByLabel('Result', { exact: true }).selectOption('Residuals');
  await expect(page.getByRole('region', { name: 'Added' })).toContainText('residual');
});
