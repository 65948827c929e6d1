import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { button, driver, expect, test, textFile } from './support/assay';

const SHOPS = 'test/recipe/frozen/shops.csv';
const FROZEN = readFileSync('test/recipe/frozen/format-1.link.txt', 'utf8');
const RECIPE = textFile(
  'r.json',
  JSON.stringify({
    format: 1,
    data: { file: 'private/folder/shops.csv' },
    steps: [{ kind: 'filter', where: 'area > 50' }],
    analyses: [
      { id: 'sales', kind: 'distribution', column: 'sales' },
      { id: 'area', kind: 'distribution', column: 'area', title: '<b>Areas</b>' },
    ],
  }),
);

const heading = (page) => page.getByRole('heading', { level: 1 });
const fragmentOf = (link) => link.slice(link.indexOf('#'));

async function linkFrom(page, { withData = false } = {}) {
  await button(page, 'Share').click();
  if (withData) await page.getByLabel('Include the data').check();
  const field = page.getByLabel(/^Link, /);
  await expect(field).toHaveValue(/#assay=/);
  return field.inputValue();
}

async function expectProjects(page, count) {
  await button(page, 'Assay: all projects').click();
  await expect(page.getByRole('list', { name: 'Your projects' }).getByRole('listitem')).toHaveCount(count);
}

/** As a click in a mail does. */
async function arrive(page, link) {
  await page.goto('about:blank');
  await page.goto(link);
}

const paste = (page, text) =>
  page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, text);

test('a link with its data gives the same result, once, and no request holds it', async ({ app, page, site }) => {
  await app.open(RECIPE, textFile('shops.csv', readFileSync(SHOPS)));
  await button(page, '<b>Areas</b>').click();
  await app.settled();
  const result = await app.main.locator('.lede').innerText();
  const link = await linkFrom(page, { withData: true });
  await expect(page.getByRole('dialog')).toContainText(/The whole of “shops.csv”.*works only here/);
  await app.expectAccessible();

  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await arrive(page, link);
  await expect(page.getByRole('dialog')).toContainText('1 step and 2 analyses, and carries its data: “shops.csv”');
  await button(page, 'Run').click();
  await expect(heading(page)).toHaveText('<b>Areas</b>');
  await expect(app.main.locator('.lede')).toHaveText(result);
  await expect(page).toHaveURL(site);
  expect(requests.filter((url) => /assay=|shops/.test(url))).toEqual([]);

  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await page.reload();
  await expect(heading(page)).toHaveText('<b>Areas</b>');
  await expectProjects(page, 2);
});

test('a link without data asks for its file, also after a reload', async ({ app, page }) => {
  await app.open(RECIPE, textFile('shops.csv', readFileSync(SHOPS)));
  await arrive(page, await linkFrom(page));
  await expect(page.getByRole('dialog')).toContainText('for “shops.csv”. The data is not in the link');
  await page.reload();
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(button(page, 'Choose the file and run')).toBeFocused();
  await app.expectAccessible();
  await page.getByRole('dialog').locator('input[type=file]').setInputFiles(SHOPS);
  await expect(app.outline).toContainText('<b>Areas</b>');
  await expect(app.main.locator('.lede')).toContainText('sales');
  await expect(page.getByRole('dialog')).toHaveCount(0);
});

test('a link to a sample opens at once in an open tab, and Back returns to the work there', async ({ app, page }) => {
  await app.openSample();
  const link = await linkFrom(page);
  await expect(page.getByRole('dialog')).toContainText('None is needed');
  await page.keyboard.press('Escape');
  await expect(button(page, 'Share')).toBeFocused();
  await expectProjects(page, 1);

  await app.open(RECIPE, textFile('shops.csv', readFileSync(SHOPS)));
  await button(page, '<b>Areas</b>').click();
  const name = page.locator('.project-name');
  await page.goto(link.slice(0, -30));
  await expect(page.getByRole('alert')).toContainText('cut off: its last 30 characters are missing');
  await expect(heading(page)).toHaveText('<b>Areas</b>');

  await page.goto(link);
  await expect(app.outline).toContainText('2,930 rows');
  await expect(name).toHaveText('ames-houses (2)');
  await page.goBack();
  await expect(heading(page)).toHaveText('<b>Areas</b>');
  await expect(name).toHaveText('shops');
  await page.goForward();
  await expect(name).toHaveText('ames-houses (2)');
  await expectProjects(page, 3);
});

test('a link that names a sample of its own invention makes no request for it', async ({ app, page, site }) => {
  const recipe = { format: 1, data: { file: '../secret.csv' }, steps: [{ kind: 'attach', analysis: 'a' }] };
  const body = gzipSync(`{"hasData":false,"sample":1}\n${JSON.stringify(recipe)}\n`).toString('base64url');
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(`${site}#assay=1.${body.length}.${body}`);
  await expect(page.getByRole('dialog')).toContainText(/choose that file.*may take a while/);
  expect(requests.filter((url) => url.includes('secret'))).toEqual([]);
  await button(page, 'Cancel').click();
  await expect(page).toHaveURL(site);
  await expect(app.main).toContainText('Drop a file here');
});

test('a changed file with a sample’s name is not taken for the sample', async ({ app, page }) => {
  const changed = readFileSync('public/samples/ames-houses.csv', 'utf8').replace('1', '2');
  await app.open(textFile('ames-houses.csv', changed));
  await linkFrom(page);
  await expect(page.getByRole('dialog')).toContainText('Not included');
});

test('the single file takes a pasted link, and its own links name no folder', async ({ page }) => {
  await page.goto(pathToFileURL('dist/assay.html').href);
  await expect(heading(page)).toBeVisible();
  await paste(
    page,
    FROZEN.replace(/#.*/, (fragment) => fragment.replace(/.{70}/g, '$&\r\n')),
  );
  await button(page, 'Run').click();
  await expect(heading(page)).toHaveText('sales against area');
  await driver(page).settled();
  const link = await linkFrom(page);
  expect(link).toBe(`assay.html${fragmentOf(link)}`);
  await expect(page.getByRole('dialog')).toContainText('paste the link anywhere on its page');
});
