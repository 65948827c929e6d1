import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { downloadBy, driver, expect, test, textFile } from './support/assay';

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

test('what is typed just before a reload or a close is kept, with no question', async ({
  app,
  page,
  context,
  site,
}) => {
  const questions = [];
  page.on('dialog', (dialog) => questions.push(dialog.type()) && void dialog.accept());
  await app.open(TABLE);
  await app.addStep('Rename a column');
  const name = (tab) => driver(tab).aside.getByLabel('New name');
  /** Neither the pause after typing nor the write to the shelf ends before the page does. */
  async function typeLast(text) {
    await name(page).focus();
    await saved(page);
    await page.evaluate(() => {
      window.setTimeout = () => 1;
      IDBObjectStore.prototype.get = () => new Promise(() => {});
    });
    await name(page).fill(text);
  }
  await typeLast('before a reload');
  await page.reload();
  await expect(name(page)).toHaveValue('before a reload');

  await typeLast('before a close');
  await Promise.all([page.waitForEvent('close'), page.close({ runBeforeUnload: true })]);
  const next = await context.newPage();
  await next.goto(site);
  await next.getByRole('button', { name: /^sales/ }).click();
  await expect(driver(next).outline).toContainText('before a close');
  expect(await records(next)).toHaveLength(1);
  expect(await next.evaluate(() => Object.keys(localStorage).filter((key) => key.includes('unsaved')))).toEqual([]);
  expect(questions).toEqual([]);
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
  const download = await downloadBy(page.getByRole('button', { name: /Download the project|Not saved/ }).first());
  const path = info.outputPath('sales.assay');
  await download.saveAs(path);

  const ran = spawnSync(process.execPath, ['dist/cli/assay.js', 'run', path], { encoding: 'utf8' });
  expect(JSON.parse(ran.stdout).results.quality).toMatchObject({ rows: 20_000, columnNames: ['x'] });
  await page.getByRole('button', { name: 'Undo' }).click();
  await app.choose(textFile('sales.assay', readFileSync(path)));
  await expect(app.outline).toContainText('20,000 rows × 1 column');
});

test('a project that does not fit holds up no other, and is not left without a question', async ({ app, page }) => {
  // A real quota would not do: Chromium goes on counting a write that it has refused.
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      if (value.size > 1000) throw new DOMException('', 'QuotaExceededError');
      return put.call(this, value, key);
    };
  });
  await app.open(textFile('large.csv', `x,y\n${'1,2\n'.repeat(500)}`));
  await expect(page.getByRole('alert')).toContainText('storage is full');
  await app.choose(TABLE);
  await page.getByRole('button', { name: 'Start a new project' }).click();
  await saved(page);

  let question;
  page.once('dialog', (dialog) => {
    question = dialog.message();
    void dialog.dismiss();
  });
  await page.getByRole('button', { name: 'All projects' }).click();
  await expect.poll(() => question).toContain('“large” is not saved');
  await page.goBack();
  await expect(app.outline).toContainText('500 rows');
  await expect(page.getByRole('button', { name: 'Not saved' })).toBeVisible();
});

test('the warning goes once saving works again', async ({ app, page }) => {
  await app.open(TABLE);
  await saved(page);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      IDBObjectStore.prototype.put = put;
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await dropColumn(page, 'spare');
  await expect(page.getByRole('alert')).toContainText('storage is full');
  await dropColumn(page, 'y');
  await saved(page);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('a reload in the middle of a fit returns to it, with its options', async ({ app, page }) => {
  await app.openSample();
  await app.addAnalysis('Regression or classifier');
  await app.aside.getByLabel('Model', { exact: true }).selectOption({ label: 'Gradient boosting' });
  await app.aside.getByLabel('Learning rate', { exact: true }).fill('0.001');
  await app.aside.getByLabel('Greatest depth', { exact: true }).fill('12');
  const trees = app.aside.getByLabel('Trees', { exact: true });
  await trees.fill('10000');
  const growing = app.main.getByText(/of 10,000 trees so far/);
  await app.runUntil(growing);
  await page.reload();
  await expect(trees).toHaveValue(/^10,?000$/);
  await app.runUntil(growing);
});

test('Back returns to a closed project and from a new one, undo from new data, and each is saved', async ({
  app,
  page,
}) => {
  await app.open(TABLE);
  await dropColumn(page, 'spare');
  await page.getByRole('button', { name: 'All projects' }).click();
  await expect(page.getByRole('list', { name: 'Your projects' })).toBeVisible();
  await page.goBack();
  await expect(app.outline).toContainText('4 rows × 2 columns');

  for (const [choice, goBack] of [
    [/^Replace/, () => page.getByRole('button', { name: 'Undo' }).click()],
    ['Start a new project', () => page.goBack()],
  ] as const) {
    await app.choose(textFile('other.csv', 'x,y,spare\n1,2,a\n2,4,b\n'));
    await page.getByRole('dialog').getByRole('button', { name: choice }).click();
    await expect(app.outline).toContainText('2 rows');
    await goBack();
    await expect(app.outline).toContainText('4 rows × 2 columns');
  }
  await saved(page);
  await page.reload();
  await expect(app.outline).toContainText('4 rows × 2 columns');
  expect((await records(page)).map(({ name }) => name).sort()).toEqual(['other', 'sales']);
});

test('a tab goes on saving a project that another has renamed or deleted', async ({ app, page, context, site }) => {
  await app.open(TABLE);
  await saved(page);
  const other = await context.newPage();
  await other.goto(site);
  await other.getByRole('button', { name: 'Menu of sales' }).click();
  await other.getByRole('menuitem', { name: 'Rename' }).click();
  await other.getByRole('textbox', { name: 'Name' }).fill('March');
  await other.keyboard.press('Enter');
  await other.getByRole('button', { name: 'Menu of March' }).click();
  await dropColumn(page, 'spare');
  await expect(page.locator('.project-name')).toHaveText('March');

  await other.getByRole('menuitem', { name: 'Delete' }).click();
  await other.getByRole('button', { name: 'Delete' }).click();
  await expect(other.getByRole('list', { name: 'Your projects' })).toHaveCount(0);
  await dropColumn(page, 'y');
  await expect(app.outline).toContainText('4 rows × 1 column');
  await saved(page);
  await page.reload();
  await expect(app.outline).toContainText('4 rows × 1 column');
});

/** As Chromium held it. The data beside it was `shops.csv`, byte for byte. */
const FROZEN = JSON.parse(readFileSync('test/recipe/frozen/format-1.autosave.json', 'utf8'));

/** Makes the database as the first release did, from a page that does not run Assay, and then starts Assay. */
async function startWith(page, site, projects, version = 1) {
  await page.goto(`${site}icon.svg`);
  await page.evaluate(
    (given) =>
      new Promise((resolve) => {
        const request = indexedDB.open('assay', given.version);
        request.onupgradeneeded = () => {
          const shelf = request.result.createObjectStore('projects', { keyPath: 'id' });
          const files = request.result.createObjectStore('files');
          for (const project of given.projects) {
            shelf.put(project);
            files.put(new Blob([given.data]), project.id);
          }
        };
        request.onsuccess = () => resolve(request.result.close());
      }),
    { projects, version, data: readFileSync('test/recipe/frozen/shops.csv', 'utf8') },
  );
  await page.goto(site);
}

const records = (page) =>
  page.evaluate(
    () =>
      new Promise((resolve) => {
        indexedDB.open('assay').onsuccess = ({ target }) => {
          const request = target.result.transaction('projects').objectStore('projects').getAll();
          request.onsuccess = () => resolve(request.result);
        };
      }),
  );

test('the first release’s record opens, and damaged or newer ones stay untouched', async ({ page, site }) => {
  const projects = [
    FROZEN,
    { ...FROZEN, id: 'a', name: 'cut', recipe: FROZEN.recipe.slice(0, 99) },
    { ...FROZEN, id: 'b', name: 'newer', recipe: '{"format":999}' },
    { id: 'c', name: {}, savedAt: 'never' },
  ];
  await startWith(page, site, projects);
  for (const [name, message] of [
    [/^cut/, 'not valid JSON'],
    [/^newer/, 'newer Assay'],
    [/^Damaged/, 'left as it is'],
  ]) {
    await page.getByRole('button', { name }).click();
    await expect(page.getByRole('alert')).toContainText(message);
  }
  await page.getByRole('button', { name: /^shops/ }).click();
  await expect(page.getByRole('gridcell').first()).toBeVisible();
  await driver(page).outline.getByText('Do large shops differ?').click();
  await expect(driver(page).main.getByRole('table').first()).toBeVisible();
  await saved(page);
  // Its corrections and cluster names have gained what they were made for, and it has lost nothing.
  const [opened, ...others] = (await records(page)) as typeof projects;
  expect(JSON.parse(opened.recipe)).toMatchObject(JSON.parse(FROZEN.recipe));
  expect(others).toEqual(projects.slice(1));
});

test('a newer release’s database is left alone, and the page says why it cannot save', async ({ page, site }) => {
  await startWith(page, site, [FROZEN], 999);
  await expect(page.getByRole('alert')).toContainText('A newer Assay');
  await driver(page).open(TABLE);
  await expect(page.getByRole('alert')).toContainText(/A newer Assay.*not being saved/);
  expect(await records(page)).toEqual([FROZEN]);
});
