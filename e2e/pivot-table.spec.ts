import { button, bytesSavedBy, expect, test, textFile } from './support/assay';

const SALES = textFile(
  'sales.csv',
  `region,product,day,amount
North,Tea,2021-01-05,10.5
North,Tea,2024-02-05,20
North,Tea,2024-02-06,90
North,=Cake,2024-03-05,40
South,Tea,2021-01-09,5
South,=Cake,2024-02-09,100
,Tea,2024-03-09,7`,
);

test('a manager makes a pivot table, and takes it to a spreadsheet', async ({ page, context, app }) => {
  const { main, aside, outline } = app;
  const labels = main.getByRole('rowheader');
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await app.open(SALES);
  await app.addAnalysis('Pivot table');
  await aside.getByLabel('Down 1').selectOption('region');
  await aside.getByLabel('Across 1').selectOption('product');
  await aside.getByLabel('Value', { exact: true }).selectOption({ label: 'amount' });
  await aside.getByLabel('Summary', { exact: true }).selectOption({ label: 'Mean' });
  await expect(main.getByRole('row').last()).toHaveText('Total70.0026.5038.93');

  await button(main, '=Cake').click();
  await expect(labels).toHaveText(['South', 'North', '(missing)', 'Total']);
  await button(main, '40.17').click();
  await expect(page.getByRole('region', { name: 'Selection' })).toContainText('3 rows selected');
  await expect(button(main, '40.17')).toHaveAttribute('aria-pressed', 'true');

  const saved = await bytesSavedBy(main.getByRole('button', { name: /^Save .* as CSV/ }));
  expect(saved.toString().trim().split('\n')).toEqual([
    `region,"'=Cake",Tea,Total`,
    'South,100,5,52.5',
    expect.stringMatching(/^North,40,40\.166666\d+,40\.125$/),
    '(missing),,7,7',
    expect.stringMatching(/^Total,70,26\.5,38\.928571\d+$/),
  ]);
  await main.getByRole('button', { name: /^Copy / }).click();
  const copied = () =>
    page.evaluate(async () => (await (await navigator.clipboard.read())[0].getType('text/html')).text());
  // A reading that overlaps the writing throws.
  await expect(async () => expect(await copied()).toMatch(/colspan="3"[^>]*>product<.*>'=Cake<.*>40\.17</)).toPass();

  // A fold is part of the recipe, so it can be undone.
  await aside.getByLabel('Add a column down').selectOption('day');
  await aside.getByLabel('Group dates by', { exact: true }).selectOption({ label: 'Year' });
  await expect(labels).toHaveText(['South', '2024', '2021', 'North', '2024', '2021', '(missing)', '2024', 'Total']);
  await button(main, 'North').click();
  await expect(labels).toHaveCount(7);
  await app.expectAccessible();
  await button(page, 'Undo').first().click();
  await expect(labels).toHaveCount(9);

  await button(main, 'Make a chart').click();
  await expect(aside.getByLabel('Panels', { exact: true }).locator('option:checked')).toHaveText('product');
  await app.settled();
  await outline.getByRole('button', { name: /^Table of amount/ }).click();
  await button(main, 'Make a table').click();
  await expect(outline.getByRole('button', { name: /^pivot 5 rows × 4 columns/ })).toBeVisible();
});
