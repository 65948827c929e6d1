import { readFileSync } from 'node:fs';
import { button, bytesSavedBy, expect, recipeFile, test, textFile } from './support/assay';

const sample = (name) => textFile(name, readFileSync(`public/samples/${name}`));

async function exported(page, item) {
  await button(page, 'Export').click();
  return (await bytesSavedBy(page.getByRole('menuitem', { name: item }).first())).toString();
}

const firstRows = async (page) => (await exported(page, /CSV/)).split(/\r?\n/, 2).map((row) => row.split(','));

test('a table of categories opens with Gower’s distance, and k-means says where to go', async ({ app, page }) => {
  const rows = Array.from({ length: 40 }, (_, row) =>
    [0, 1, 2, 3].map((motion) => 'ny'[Number(row >= 20) ^ Number(row % 10 === motion)]).join(),
  );
  await app.open(textFile('votes.csv', ['a,b,c,d', ...rows].join('\n')));
  for (const title of ['k-medoids (PAM)', 'DBSCAN', 'Hierarchical clustering', 'Multidimensional scaling']) {
    await app.addAnalysis(title);
    await expect(app.main.locator('.lede')).toContainText(/clusters?|map of 40 points/);
    await expect(app.aside.getByLabel('Distance', { exact: true }).locator('option:checked')).toContainText('Gower');
  }
  await button(app.outline, 'Add analysis').click();
  await page.getByRole('listbox').getByText('k-means', { exact: true }).click();
  await expect(page.getByText(/k-means works on numbers alone.*Add k-medoids/)).toBeVisible();
});

test('as many components are added as were asked for, and a flip reverses its own', async ({ app, page }) => {
  await app.open(sample('us-arrests.csv'), recipeFile('us-arrests.csv', [{ id: 'pca', kind: 'pca' }]));
  const wanted = app.aside.getByLabel('Components to add');
  await wanted.fill('3');
  await wanted.press('Enter');
  await button(app.main, 'Add PC1 to PC3 to the table').click();
  const [names, before] = await firstRows(page);
  expect(names.slice(5)).toEqual(['pca_PC1', 'pca_PC2', 'pca_PC3']);
  await expect(wanted).toHaveValue('3');

  await button(app.main, 'Flip top to bottom').click();
  expect((await firstRows(page))[1]).toEqual(before.with(6, String(-Number(before[6]))));
  await app.settled();
  await button(app.main, 'Flip top to bottom').click();
  expect((await firstRows(page))[1]).toEqual(before);
});

test('a watched map ends at its analysis’s stress, or the page says what differs', async ({ app, page }) => {
  const map = { id: 'map', kind: 'mds', method: 'nonmetric', distance: 'manhattan' };
  await app.open(sample('us-arrests.csv'), recipeFile('us-arrests.csv', [map]));
  const [, stress] = /stress is (0\.\d+)/.exec(await app.main.locator('.lede').innerText());
  await button(page, 'Watch it step by step').click();
  await expect(app.main).toContainText('This has the same rows, columns, options and seed as “Non-metric map”');
  await app.main.getByRole('slider').press('End');
  const ending = await app.main.getByText(/The stress has stopped falling/).innerText();
  expect(Number(/at (0\.\d+)/.exec(ending)[1]).toFixed(3)).toBe(stress);

  await app.aside.getByLabel('Method', { exact: true }).selectOption({ label: 'Metric' });
  const difference = 'Method (Metric here, Non-metric there)';
  await expect(app.main).toContainText(difference);
  await app.expectAccessible();
});

test('a counted table of brands and words becomes a map, whose levels select their rows', async ({ app, page }) => {
  const counts = { Alder: [40, 9, 12], Birch: [8, 35, 10], Cedar: [11, 12, 30] };
  const rows = Object.entries(counts).flatMap(([brand, all]) =>
    ['Cheap', 'Stylish', 'Sturdy'].map((word, j) => `${brand},${word},${all[j]}`),
  );
  await app.open(textFile('brands.csv', ['brand,word,count', ...rows].join('\n')));
  await button(app.outline, 'Add analysis').click();
  await page.getByRole('listbox').getByText('Correspondence analysis', { exact: true }).click();
  await expect(app.main.locator('.lede')).toContainText('The map shows 100');
  await expect(app.main).toContainText('between “Birch” and “Stylish”');
  await app.expectAccessible();
  await app.main.getByRole('table', { name: 'Levels of brand' }).getByText('Birch').click();
  await expect(page.getByText(/3 (of 9 )?rows selected/).first()).toBeVisible();
});
