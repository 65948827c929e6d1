import { button, bytesSavedBy, expect, test, textFile } from './support/assay';

const rows = (header, count, row) => [header, ...Array.from({ length: count }, (_, at) => row(at))].join('\n');
const salesOf = (count) =>
  rows('shop,units,price', count, (at) => `s${at % 4},${1 + ((at * 7) % 9)},${2 + (at % 5)}.5`);
const SALES = textFile('sales.csv', salesOf(40));
const SHOPS = textFile('shops.csv', 'shop,town,price\ns0,Leeds,1\ns1,York,2\ns2,Leeds,3\ns3,Hull,4');

test('several files become tables, which are branched, renamed, added to and removed', async ({ page, app }) => {
  const { outline, main, aside } = app;
  const item = (name) => outline.getByRole('button', { name });
  const dialog = page.getByRole('dialog');
  await app.open(SHOPS, SALES, textFile('broken.csv', 'a,b'));
  await expect(page.getByText(/Not every file became a table\. “broken.csv”/)).toBeVisible();
  await expect(item(/^sales \(main\) 40 rows × 3 columns/)).toBeVisible();
  await expect(item(/^shops 4 rows × 3 columns/)).toBeVisible();

  // A summary makes a new table, and its rows lead to those that they stand for.
  await app.addStep('Summarise by group');
  await aside.getByRole('group', { name: 'Group by' }).getByLabel('shop').check();
  await expect(item(/^summary 4 rows × \d columns From sales/)).toBeVisible();
  await expect(item(/^sales \(main\) 40 rows/)).toBeVisible();
  await item(/^summary/).click();
  await main.getByRole('rowheader', { name: '2', exact: true }).click();
  await item(/^sales \(main\)/).click();
  const selection = page.getByRole('region', { name: 'Selection' });
  await expect(selection).toContainText('10 rows selectedthrough 1 in “summary”');
  await item(/^shops/).click();
  await expect(selection).toBeHidden();
  await item(/^summary/).click();
  await expect(selection).toContainText('1 row selected');

  // An analysis goes to the table on screen, follows its name, and can be moved.
  await app.addAnalysis('First rows');
  await expect(aside.getByLabel('Table')).toHaveValue('summary');
  await item(/^summary/).click();
  await button(main, 'Rename this table').click();
  await dialog.getByLabel('Name').fill('shops');
  await expect(button(dialog, 'Rename')).toBeDisabled();
  await dialog.getByLabel('Name').fill('by shop');
  await page.keyboard.press('Enter');
  await item(/^First rows by shop/).click();
  await aside.getByLabel('Table').selectOption('shops');
  await expect(main.getByRole('cell', { name: 'Hull' })).toBeVisible();
  await app.expectAccessible();
  await button(page, 'Undo').click();
  await expect(aside.getByLabel('Table')).toHaveValue('by shop');

  // Next month's rows reach the summary, and a namesake replaces its own table.
  await app.choose(textFile('march.csv', `${salesOf(8)}\ns9,1,2.5`));
  await button(dialog, 'Append its rows').click();
  await expect(item(/^by shop 5 rows/)).toBeVisible();
  await app.choose(textFile('shops.csv', 'shop,town,price\ns0,Leeds,1\ns1,York,2'));
  await button(dialog, 'Replace the data').click();
  await expect(item(/^shops 2 rows/)).toBeVisible();
  await expect(item(/^sales \(main\) 49 rows/)).toBeVisible();

  await item(/^by shop/).click();
  await button(page, 'Export').click();
  const saved = await bytesSavedBy(page.getByRole('menuitem', { name: 'Prepared data (CSV)' }));
  expect(saved.toString()).toMatch(/shop,rows.*\r?\ns0,12/);

  await item(/^sales \(main\)/).click();
  await button(main, 'Remove this table').click();
  await expect(dialog).toContainText(/also removes “by shop”.*“shops” becomes the main table/);
  await button(dialog, 'Remove').click();
  await expect(item(/^shops \(main\) 2 rows/)).toBeVisible();
  await expect(item(/First rows/)).toBeHidden();
  await button(page, 'Undo').click();
  await expect(item(/^by shop 5 rows/)).toBeVisible();
});
