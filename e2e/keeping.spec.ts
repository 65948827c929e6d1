import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { driver, expect, test, textFile } from './support/assay';

const TABLE = textFile('sales.csv', 'x,y,spare\n1,2,a\n2,4,b\n3,7,a\n4,8,b\n');
const saved = (page) => expect(page.getByRole('banner').getByRole('status')).toHaveText('Saved');
const heading = (page) => page.getByRole('heading', { level: 1 });

async function dropColumn(page, name) {
  await page.getByRole('button', { name: `Menu of ${name}` }).click();
  await page.getByRole('menuitem', { name: 'Drop this column' }).click();
}

test('a reload returns to the same view, and the start screen lists the project', async ({ app, page }) => {
  await app.open(TABLE);
  await dropColumn(page, 'spare');
  await app.addAnalysis('Correlation');
  const title = await heading(page).textContent();
  await saved(page);
  await page.reload();
  await expect(heading(page)).toHaveText(title);
  await expect(app.outline).toContainText('1 column dropped');

  await page.getByRole('button', { name: 'All projects' }).click();
  const projects = page.getByRole('list', { name: 'Your projects' });
  const act = async (name, item) => {
    await projects.getByRole('button', { name: `Menu of ${name}`, exact: true }).click();
    await page.getByRole('menuitem', { name: item }).click();
  };
  await act('sales', 'Rename');
  await projects.getByLabel('Name').fill('March');
  await page.keyboard.press('Enter');
  await act('March', 'Copy');
  await expect(projects.getByRole('listitem')).toHaveCount(2);
  await app.expectAccessible();
  await act('March', 'Delete');
  await projects.getByRole('button', { name: 'Delete' }).click();
  await expect(projects.locator('strong')).toHaveText(['March (copy)']);
  await projects.getByText('March (copy)').click();
  await expect(app.outline).toContainText('4 rows × 2 columns');
});

test('two tabs on one project both keep their changes', async ({ app, page, context, site }) => {
  await app.open(TABLE);
  await saved(page);
  const other = await context.newPage();
  await other.goto(site);
  await other.getByRole('button', { name: /^sales/ }).click();
  await dropColumn(other, 'x');
  await expect(driver(other).outline).toContainText('Drop x');
  await saved(other);

  await dropColumn(page, 'y');
  await expect(page.getByRole('alert')).toContainText('kept apart, as “sales (copy)”');
  await saved(page);
  for (const [tab, step] of [
    [page, 'Drop y'],
    [other, 'Drop x'],
  ]) {
    await tab.reload();
    await expect(driver(tab).outline).toContainText(step);
    await expect(driver(tab).outline).toContainText('4 rows × 2 columns');
  }
});

test('full storage is said at once, and the project file opens in the page and on the command line', async ({
  app,
  page,
  context,
  site,
}, info) => {
  const devtools = await context.newCDPSession(page);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: new URL(site).origin, quotaSize: 1 });
  await page.reload();
  await app.open(
    textFile('sales.csv', `x,y\n${Array.from({ length: 20_000 }, (_, i) => `${i % 97},${i % 89}\n`).join('')}`),
  );
  await expect(page.getByRole('alert')).toContainText('your work is not being saved');
  await dropColumn(page, 'y');
  const saving = page.waitForEvent('download');
  await page
    .getByRole('button', { name: /Download the project|Not saved/ })
    .first()
    .click();
  const path = info.outputPath('sales.assay');
  await (await saving).saveAs(path);

  const ran = spawnSync(process.execPath, ['dist/cli/assay.js', 'run', path], { encoding: 'utf8' });
  expect(JSON.parse(ran.stdout).results.quality).toMatchObject({ rows: 20_000, columnNames: ['x'] });
  await page.getByRole('button', { name: 'Undo' }).click();
  await app.choose(textFile('sales.assay', readFileSync(path)));
  await expect(app.outline).toContainText('20,000 rows × 1 column');
});
