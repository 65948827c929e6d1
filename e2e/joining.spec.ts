import { button, expect, test, textFile } from './support/assay';

const times = (length, make) => Array.from({ length }, (_, row) => make(row)).join('\n');

const SALES = textFile(
  'sales.csv',
  `shop,product,amount\n${times(24, (row) => `${'NSWE'[row % 4]},${1 + (row % 3)},${row}.5`)}\n`,
);
const PRODUCTS = textFile('products.csv', 'id,name\n1,Tea\n2,Jam\n3,Rye\n4,Cod\n');
const SHOPS = textFile('shops.csv', 'shop,town\nN,Oslo\ns,Rome\nW,Cork\nW,Sligo\n');
const TOWNS = textFile('towns.csv', 'town,size\nOslo,7\nCork,2\nRome,28\n');
const LATE = textFile('late.csv', 'ID,Name,note\n5,Fig,new\n6,Ham,new\n');

test('a join finds its keys and shows what matches, and an append lines its columns up', async ({ app, page }) => {
  const { main, aside, outline } = app;
  const keys = aside.getByRole('group', { name: 'Keys' }).getByRole('combobox');
  const table = aside.getByLabel('Table', { exact: true });
  const cells = (name) => main.getByRole('gridcell', { name, exact: true });
  await app.open(SALES, PRODUCTS, SHOPS, TOWNS, LATE);

  await app.addStep('Join a table');
  await expect(main.getByRole('heading')).toHaveText('Join products');
  await expect(keys.nth(0)).toHaveValue('product');
  await expect(keys.nth(1)).toHaveValue('id');
  await button(main, '1 row of products with no match').click();
  await expect(main.getByRole('gridcell')).toHaveText(['4', 'Cod']);

  // Another table and its keys are one edit. The join is refused, and still previewed.
  await table.selectOption({ label: 'shops' });
  await expect(keys.nth(1)).toHaveValue('shop');
  await button(page, 'Undo').click();
  await expect(keys.nth(1)).toHaveValue('id');
  await button(page, 'Redo').click();
  await expect(main.getByRole('alert')).toContainText('“shop” repeats in “shops”');
  await button(main, '12 rows of sales (main) with no match').click();
  await expect(cells('E')).toHaveCount(6);
  await expect(cells('N')).toHaveCount(0);
  await app.settled();
  await app.expectAccessible();
  await button(main, 'Match loosely').click();
  await expect(cells('S')).toHaveCount(0);
  await button(main, 'Repeat a row for each match').click();
  await button(main, 'Close').click();
  await expect(main.getByText('The result has 30 rows and 4 columns.')).toBeVisible();
  await button(main, '2 rows of shops whose key repeats').click();
  await button(main, 'Open in that table').click();
  await expect(main.getByRole('gridcell')).toHaveText(['W', 'Cork', 'W', 'Sligo']);

  // The sales rest on the shops by now, so joining them back needs a new table.
  await app.addStep('Join a table');
  await expect(main.getByRole('heading')).toHaveText('Join towns');
  await table.selectOption({ label: 'sales (main)' });
  await expect(page.getByText(/so the step went into a new branch of it, “joined”/)).toBeVisible();
  await expect(button(main, '24 rows of sales (main) with a match')).toBeVisible();

  await outline.getByRole('button', { name: /^products/ }).click();
  await app.addStep('Append tables');
  await aside.getByRole('checkbox', { name: 'late' }).check();
  await button(main, 'Line them up').click();
  await expect(main.getByRole('status')).toHaveText('2 rows added, 6 in all. 1 column is not in every table');
  await expect(cells('Ham')).toBeVisible();

  // Among an analysis's own steps, too.
  await outline.getByRole('button', { name: /^Data quality/ }).click();
  await button(aside, 'More options').click();
  await button(aside, 'Add own step').click();
  await page.getByRole('listbox', { name: 'Add an own step' }).getByText('Join a table', { exact: true }).click();
  await expect(aside.getByText(/columns? added\. Every row had a match/)).toBeVisible();
  await table.last().selectOption({ label: 'late' });
  await expect(button(aside, 'Join late')).toBeVisible();
});
