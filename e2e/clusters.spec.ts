import { blobs, columnsOf } from '../test/support/blobs';
import { downloadBy, expect, test, textFile } from './support/assay';

function groupsFile(count) {
  const rows = blobs(7, count, 3, 3, 12);
  const lines = rows.map((row, i) => [`<b>shop ${i + 1}`, ...row.map((value) => value.toFixed(3))].join());
  return textFile('shops.csv', [['name', ...Object.keys(columnsOf(rows))].join(), ...lines].join('\n'));
}

const clusterRows = (page) => page.getByRole('table', { name: 'Clusters', exact: true }).getByRole('rowheader');

test('a dendrogram is cut, selected from, named and added as a column', async ({ app, page }) => {
  await app.open(groupsFile(45));
  await app.addAnalysis('Hierarchical clustering');
  await expect(app.main).toContainText('3 clusters, of 15 rows each');
  await app.aside.getByLabel('Heat map', { exact: true }).check();
  await app.settled();
  await app.expectAccessible();

  const cut = page.getByRole('slider', { name: 'Cut' });
  await cut.press('ArrowLeft');
  await expect(clusterRows(page)).toHaveCount(2);
  await expect(cut).toBeFocused();
  const handle = await cut.locator('rect').boundingBox();
  const [x, y] = [handle.x + handle.width / 2, handle.y + handle.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(0, y, { steps: 4 });
  await page.mouse.up();
  await expect(clusterRows(page)).toHaveCount(1);
  await cut.press('ArrowRight');
  await cut.press('ArrowRight');
  await expect(clusterRows(page)).toHaveCount(3);

  await page
    .getByRole('button', { name: /^15 rows, joined/ })
    .first()
    .press('Enter');
  await expect(page.getByText('15 rows selected')).toBeVisible();
  await page.getByRole('button', { name: '<b>shop 2', exact: true }).locator('text').click();
  await expect(page.getByText('1 row selected')).toBeVisible();

  await page.getByRole('button', { name: /^Save Dendrogram/ }).click();
  const download = await downloadBy(page.getByRole('menuitem', { name: 'Save as PNG' }));
  expect(download.suggestedFilename()).toMatch(/\.png$/);

  await app.aside.getByLabel('Name of cluster 1').fill('Harbour');
  await expect(clusterRows(page).first()).toHaveText('Harbour');
  await page.getByRole('button', { name: 'Add clusters to the table' }).click();
  await app.outline.getByRole('button', { name: /shops\.csv/ }).click();
  await expect(page.getByRole('gridcell', { name: 'Harbour' }).first()).toBeVisible();
});

test('a long dendrogram is folded, and unfolds', async ({ app, page }) => {
  await app.open(groupsFile(3000));
  await app.addAnalysis('Hierarchical clustering');
  const wedges = page.getByRole('button', { name: /^Unfold/ });
  await expect(wedges).toHaveCount(32);
  await wedges.first().click();
  await expect(app.main).toContainText(/This is one branch: \d+ of 3,000 rows/);
  await app.expectAccessible();
  await page.getByRole('button', { name: 'Fold this branch' }).click();
  await expect(app.main).not.toContainText('This is one branch');
});

test('a click takes a number of clusters, and every method draws', async ({ app, page }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await app.open(groupsFile(90));
  await app.addAnalysis('Number of clusters');
  await expect(app.main).toContainText('highest at k = 3');
  await app.expectAccessible();
  const taken = app.aside.getByLabel('Take', { exact: true });
  await page.getByRole('table', { name: 'Criteria' }).getByRole('button', { name: '5', exact: true }).click();
  await expect(app.main).toContainText('The 5 clusters');
  await app.settled();
  await page.locator('.scatterlayer .point').nth(1).click({ force: true });
  await expect(taken).toHaveValue('2');

  for (const title of ['k-means', 'k-medoids (PAM)', 'Gaussian mixture', 'DBSCAN']) {
    await app.addAnalysis(title);
    await expect(page.getByRole('heading', { level: 1 })).toContainText(
      new RegExp(title.replace(/^Gaussian | \(.*/, ''), 'i'),
    );
    await expect(clusterRows(page).nth(2)).toHaveText('Cluster 3');
    await page.getByRole('tab', { name: 'Fit' }).click();
    await app.settled();
    await app.expectAccessible();
  }
});
