import { button, expect, recipeFile, test, textFile } from './support/assay';

const SALES = textFile(
  'sales.csv',
  'shop,day,units\nNorth-A,2024-01-03,30\nSouth-B,2024-01-01,5\nNorth-A,2024-01-01,10\nNorth-A,2024-01-02,20\nSouth-B,2024-02-02,7\n',
);

test('rows are sorted, lagged and summarised from the forms', async ({ app, page }) => {
  const { aside, main } = app;
  const row = (at) => main.getByRole('row').nth(at);
  const totals = { kind: 'aggregate', by: ['shop'], columns: ['units'] };
  await app.open(
    SALES,
    recipeFile('sales.csv', [{ id: 'it', kind: 'rows', steps: [totals], columns: ['shop', 'units_sum'] }]),
  );

  await app.addStep('Sort rows');
  await button(aside, 'Then by').click();
  await aside.getByLabel('Direction 2').selectOption('Latest first');
  await expect(row(2)).toContainText('2024-01-02');
  await app.expectAccessible();
  await button(aside, 'Move column 2 up').click();
  await expect(row(1)).toContainText('2024-02-02');

  await app.addStep('Compute across rows');
  await aside.getByLabel('Column', { exact: true }).selectOption('units');
  await aside.getByRole('checkbox', { name: 'shop' }).check();
  await expect(main.getByText('1 column added, with 2 gaps')).toBeVisible();

  // The short form of the summaries opens as a list, and the analysis follows a new name.
  await app.outline.getByRole('listitem').last().click();
  await aside.getByRole('button', { name: 'Summarise by shop' }).click();
  await aside.getByLabel('Name of summary 1').fill('sold');
  await page.keyboard.press('Enter');
  await expect(main.getByRole('columnheader', { name: 'sold' })).toBeVisible();
  await button(aside, 'Add a summary').click();
  await aside.getByLabel('Column of summary 2').selectOption('day');
  await expect(aside.getByLabel('Name of summary 2')).toHaveAttribute('placeholder', 'day_max');
  await button(aside, 'Remove summary 1').click();
  await expect(aside.getByLabel('Name of summary 1')).toHaveValue('');
});
