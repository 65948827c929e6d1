import { readFileSync } from 'node:fs';
import { button, bytesSavedBy, expect, test, textFile } from './support/assay';

const frozen = (name) => readFileSync(`test/recipe/frozen/${name}`);
const [SHOPS, REGIONS] = ['shops.csv', 'regions.csv'].map((name) => textFile(name, frozen(name)));
const RECIPE = textFile(
  'r.json',
  JSON.stringify({
    format: 1,
    data: { file: 'private/shops.csv' },
    steps: [{ kind: 'join', table: 'regions', on: ['region'] }],
    tables: { regions: { data: { file: 'regions.csv' } } },
    analyses: [{ id: 'managers', kind: 'distribution', column: 'manager', title: 'Managers' }],
  }),
);

const stored = (page, store, method = 'getAll') =>
  page.evaluate(
    (given) =>
      new Promise((resolve) => {
        indexedDB.open('assay').onsuccess = ({ target }) => {
          const request = target.result.transaction(given.store).objectStore(given.store)[given.method]();
          request.onsuccess = () => resolve(request.result);
        };
      }),
    { store, method },
  );

test('several files go through a recipe, a reload, a project file and links', async ({ app, page }) => {
  const dialog = page.getByRole('dialog');
  const saved = () => expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await app.choose(RECIPE, REGIONS);
  await expect(dialog.getByRole('listitem')).toHaveText([/shops.csv.*Needed/, /regions.csv.*Chosen/]);
  await app.expectAccessible();
  await page.getByLabel('File for private/shops.csv').setInputFiles(SHOPS);
  const lede = app.main.locator('.lede');
  await expect(lede).toContainText('B');
  const result = await lede.innerText();
  await saved();
  await page.reload();
  await expect(lede).toHaveText(result);

  await button(page, 'Export').click();
  const project = await bytesSavedBy(page.getByRole('menuitem', { name: /^Project/ }));
  await page.getByLabel('Share', { exact: true }).click();
  await expect(dialog).toContainText('asked for “shops.csv” and “regions.csv”');
  const field = page.getByLabel(/^Link, /);
  const bare = await field.inputValue();
  await page.getByLabel('Include the data').check();
  await expect.poll(async () => (await field.inputValue()).length).toBeGreaterThan(bare.length);
  const full = await field.inputValue();

  for (const [link, finish] of [
    [full, () => button(dialog, 'Run').click()],
    [bare, () => dialog.getByLabel(/^Data file/).setInputFiles([REGIONS, SHOPS])],
  ]) {
    await page.goto('about:blank');
    await page.goto(link);
    await expect(dialog).toContainText('2 tables, 1 step and 1 analysis, on 2 files');
    await finish();
    await expect(lede).toHaveText(result);
    await saved();
  }
  await button(page, 'Assay: all projects').click();
  await app.open(textFile('shops.assay', project));
  await expect(lede).toHaveText(result);
  await saved();

  await button(page, 'Assay: all projects').click();
  await expect(page.getByText('shops.csv and 1 other file')).toHaveCount(4);
  await button(page, 'Menu of shops').click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await button(page, 'Delete').click();
  await expect.poll(() => stored(page, 'files', 'count')).toBe(6);
});

test('a file is written once, goes when no table uses it, and opens from a frozen record', async ({ app, page }) => {
  const saved = () => expect(page.getByText('Saved', { exact: true })).toBeVisible();
  const expectFiles = (count) => expect.poll(() => stored(page, 'files', 'count')).toBe(count);
  await app.open(SHOPS);
  await expectFiles(1);
  const written = await page.evaluateHandle(() => {
    const sizes = [];
    const put = Object.getOwnPropertyDescriptor(IDBObjectStore.prototype, 'put').value;
    IDBObjectStore.prototype.put = function (value, ...rest) {
      if (value instanceof Blob) sizes.push(value.size);
      return put.call(this, value, ...rest);
    };
    return sizes;
  });
  await app.choose(REGIONS);
  await button(page, 'Add as a table').click();
  await expectFiles(2);
  await button(page, 'Remove this table').click();
  await expectFiles(1);
  expect((await stored(page, 'projects'))[0]).not.toHaveProperty('files');
  await page.keyboard.press('Control+z');
  await expectFiles(2);
  await button(page, 'Branch a new table from this one').click();
  await expect(app.outline.getByText('4 rows × 3 columns')).toHaveCount(2);
  await saved();
  expect(await written.jsonValue()).toEqual([REGIONS.buffer.length, REGIONS.buffer.length]);

  // With the note that a closing tab leaves of its last change.
  const record = JSON.parse(frozen('several-files.autosave.json').toString());
  await page.evaluate(
    ({ kept, texts }) =>
      new Promise((resolve) => {
        const note = { ...kept, tab: 'gone', recipe: kept.recipe.replace('Managers', 'Noted') };
        localStorage.setItem('assay-unsaved gone 1', JSON.stringify(note));
        indexedDB.open('assay').onsuccess = ({ target }) => {
          const transaction = target.result.transaction(['projects', 'files'], 'readwrite');
          transaction.objectStore('projects').put({ ...kept, name: 'Frozen' });
          for (const [at, { key }] of kept.files.entries())
            transaction.objectStore('files').put(new Blob([texts[at]]), `${kept.id}/${key}`);
          transaction.oncomplete = resolve;
        };
      }),
    { kept: record, texts: [SHOPS, REGIONS].map(({ buffer }) => buffer.toString()) },
  );
  await button(page, 'Assay: all projects').click();
  await page.getByRole('button', { name: /^Frozen/ }).click();
  await app.outline.getByText('Noted').click();
  await expect(app.main.getByRole('table', { name: 'Counts' })).toContainText('Č');
});
