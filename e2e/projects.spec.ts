import { readFileSync } from 'node:fs';
import { button, downloadBy, driver, expect, test, textFile } from './support/assay';

const SALES = textFile('sales.csv', 'x,y,spare\n1,2,a\n2,4,b\n3,7,a\n4,8,b\n');
const OTHER = textFile('other.csv', 'p,q\n1,2\n2,4\n');

const standing = (page) => page.getByRole('banner').getByRole('status');
const nameOf = (page) => page.locator('.project-name');
const shelfOf = (page) => page.getByRole('list', { name: 'Your projects' });

async function dropSpare(page) {
  await button(page, 'Menu of spare').click();
  await page.getByRole('menuitem', { name: 'Drop this column' }).click();
  await expect(driver(page).outline).toContainText('4 rows × 2 columns');
}

async function onShelf(page, name, item) {
  await button(shelfOf(page), `Menu of ${name}`).click();
  await page.getByRole('menuitem', { name: item }).click();
}

async function renameOnShelf(page, name, to) {
  await onShelf(page, name, 'Rename');
  await shelfOf(page).getByLabel('Name').fill(to);
  await page.keyboard.press('Enter');
}

async function linkFrom(page) {
  await button(page, 'Share').click();
  await page.getByLabel('Include the data').check();
  const field = page.getByLabel(/^Link, /);
  await expect(field).toHaveValue(/#assay=/);
  const link = await field.inputValue();
  await page.keyboard.press('Escape');
  return link;
}

for (const way of ['a link', 'a file', 'a kept project'])
  test(`undo stops at the opening of ${way}, and leaves the project before it alone`, async ({ app, page }) => {
    await app.open(OTHER);
    const link = await linkFrom(page);
    await button(page, 'Assay: all projects').click();
    await app.open(SALES);
    await dropSpare(page);

    if (way === 'a link') {
      await page.goto(link);
      await button(page, 'Run').click();
    } else if (way === 'a file') {
      await app.choose(OTHER);
      await button(page, 'Start a new project').click();
    } else {
      await page.keyboard.press('Control+k');
      await page.keyboard.type('other');
      await page.getByRole('option', { name: /other\.csv/ }).click();
    }
    await expect(app.outline).toContainText('other.csv');
    await expect(button(page, 'Undo')).toBeDisabled();
    await app.addStep('Filter rows');
    for (let presses = 0; presses < 4; presses++) await page.keyboard.press('Control+z');
    await expect(app.outline).not.toContainText('Filter rows');
    await expect(app.outline).toContainText('other.csv');

    await button(page, 'Assay: all projects').click();
    await shelfOf(page).getByText('sales', { exact: true }).click();
    await expect(app.outline).toContainText('Drop spare');
  });

test('Back leaves a project for whatever was open before, and Forward returns', async ({ app, page }) => {
  await app.open(SALES);
  await dropSpare(page);
  await app.addAnalysis('Correlation');
  await app.choose(OTHER);
  await button(page, 'Start a new project').click();
  await expect(nameOf(page)).toHaveText('other');

  await page.goBack();
  await expect(app.main.getByRole('heading', { level: 1 })).toHaveText(/Correlation/);
  await expect(nameOf(page)).toHaveText('sales');
  await page.goBack();
  await expect(page.getByRole('gridcell').first()).toBeVisible();
  await page.goBack();
  await expect(shelfOf(page).getByRole('listitem')).toHaveCount(2);

  await page.goForward();
  await expect(app.outline).toContainText('Drop spare');
  await page.evaluate(() => history.go(2));
  await expect(nameOf(page)).toHaveText('other');
  await page.reload();
  await expect(nameOf(page)).toHaveText('other');

  // The last press decides, however soon it follows the others.
  await page.evaluate(async () => {
    for (const _ of [1, 2, 3]) {
      history.back();
      await new Promise((resolve) => addEventListener('popstate', resolve, { once: true }));
    }
  });
  await shelfOf(page).getByText('other', { exact: true }).click();
  await expect(nameOf(page)).toHaveText('other');
  await page.goBack();
  await expect(shelfOf(page).getByRole('listitem')).toHaveCount(2);
});

test('a name travels in a project file, a recipe and a link, and no two projects share one', async ({ app, page }) => {
  await app.open(SALES);
  await button(page, 'Assay: all projects').click();
  await renameOnShelf(page, 'sales', 'March <b>');
  await onShelf(page, 'March <b>', 'Copy');
  await onShelf(page, 'March <b> (copy)', 'Copy');
  await expect(shelfOf(page).locator('strong')).toHaveText(['March <b> (copy 2)', 'March <b> (copy)', 'March <b>']);
  await shelfOf(page).getByText('March <b>', { exact: true }).click();

  async function exported(item) {
    await button(page, 'Export').click();
    return readFileSync(await (await downloadBy(page.getByRole('menuitem', { name: item }))).path());
  }
  const [project, recipe, link] = [await exported(/^Project/), await exported(/^Recipe/), await linkFrom(page)];
  await app.choose(textFile('any.assay', project));
  await expect(nameOf(page)).toHaveText('March <b> (2)');
  await app.choose(textFile('any.json', recipe), SALES);
  await expect(nameOf(page)).toHaveText('March <b> (3)');
  await page.goto(link);
  await button(page, 'Run').click();
  await expect(nameOf(page)).toHaveText('March <b> (4)');
});

test('a project that another tab deletes says so, and can be saved again', async ({ app, page, context, site }) => {
  await app.open(SALES);
  await dropSpare(page);
  await expect(standing(page)).toHaveText('Saved');
  const other = await context.newPage();
  await other.goto(site);
  await renameOnShelf(other, 'sales', 'March');
  await expect(nameOf(page)).toHaveText('March');
  await onShelf(other, 'March', 'Delete');
  await button(other, 'Delete').click();

  await expect(standing(page)).toHaveText('Deleted: save again');
  await app.expectAccessible();
  await standing(page).getByRole('button').click();
  await expect(standing(page)).toHaveText('Saved');
  await page.reload();
  await expect(nameOf(page)).toHaveText('March');
  await expect(app.outline).toContainText('4 rows × 2 columns');
});

test('Back to the start screen holds, though the way there began to open a project', async ({ app, page }) => {
  await app.open(SALES);
  await expect(standing(page)).toHaveText('Saved');
  await button(page, 'Assay: all projects').click();
  // The code that reopens a project arrives only after the second press.
  const held = new Promise((resolve) => void page.route(/\/reopen-[^/]*\.js$/, resolve));
  await page.reload();
  await expect(shelfOf(page)).toBeVisible();
  await page.goBack();
  const route = await held;
  await page.goBack();
  await route.continue();
  await page.evaluate((url) => import(url).then(() => new Promise((done) => setTimeout(done))), route.request().url());
  expect(await page.evaluate(() => history.state?.visit)).toBeUndefined();
  await expect(shelfOf(page).getByRole('listitem')).toHaveCount(1);
});
