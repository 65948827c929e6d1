import { rmSync, truncateSync, writeFileSync } from 'node:fs';
import { driver, expect, recipeFile, test as strictTest, textFile } from './support/assay';
import { tapEngine } from './support/tap.js';

/** These tests cause errors, so the console may show them. */
const test = strictTest.extend({
  async app({ page, site }, provide) {
    await page.addInitScript(tapEngine);
    await page.goto(site);
    await provide(driver(page));
  },
});

const table = (slope, rows = 40) =>
  textFile(
    'd.csv',
    ['x,z,y', ...Array.from({ length: rows }, (_, i) => [i, (i * i) % 7, slope * i + (i % 3)].join())].join('\n'),
  );
const recipe = (...analyses) => recipeFile('d.csv', analyses);
const MEAN = { id: 'mean', kind: 'mean-test', column: 'y' };
const model = (learner) => ({ id: 'model', kind: 'model', formula: 'y ~ x + z', learner });

const go = (app, name) => app.outline.getByRole('button', { name }).first().click();
const current = (app) => app.main.locator('.stack:not(.outdated, .live) > .lede');
const retry = (place) => place.getByRole('alert').getByRole('button', { name: 'Try again' });

async function workersNamed(page, name) {
  const names = await Promise.all(page.workers().map((worker) => worker.evaluate(() => self.name).catch(() => '')));
  return page.workers().filter((_, at) => names[at] === name);
}

const DEATHS = {
  silently: () => addEventListener('message', () => close()),
  'with an error': () => addEventListener('message', () => reportError(new Error('broken'))),
};

for (const [name, how] of [
  ['assay-pool', 'silently'],
  ['assay-pool', 'with an error'],
  ['assay-coordinator', 'silently'],
]) {
  test(`${name} dying ${how} fails one result, and the next runs`, async ({ app, page }) => {
    // A file of this size starts the pool at once.
    await app.open(recipe(MEAN, model({ kind: 'forest', trees: 20 })), table(2, 20_000));
    const poolSize = await page.evaluate(() => Math.min(16, navigator.hardwareConcurrency));
    await expect.poll(() => workersNamed(page, 'assay-pool')).toHaveLength(poolSize);
    const doomed = await workersNamed(page, name);
    for (const worker of doomed) await worker.evaluate(DEATHS[how]);
    await go(app, /forest/i);
    await expect(app.main.getByRole('alert')).toContainText('A worker stopped');
    // Any that was idle still has its death before it.
    for (const worker of doomed) await worker.evaluate(() => close()).catch(() => {});
    await expect(async () => {
      if (await retry(app.main).isVisible()) await retry(app.main).click();
      await expect(current(app)).toBeVisible({ timeout: 1000 });
    }).toPass();
    await go(app, 'd.csv');
    await expect(page.getByRole('gridcell').first()).toHaveText('0');
  });
}

test('a view that throws stays in its panel, and has a way on', async ({ app, page }) => {
  await app.open(recipe(MEAN, model({ kind: 'linear' })), table(2));
  const spoil = (question, answer) =>
    page.evaluate(([name, value]) => (tap.spoil = name ? { [name]: () => value } : {}), [question, answer]);
  const topBar = page.getByRole('banner');

  await spoil('attempt', { kind: 'model' });
  await go(app, /linear/i);
  await expect(retry(app.main)).toBeVisible();
  await spoil();
  await app.aside.getByLabel('Formula', { exact: true }).fill('y ~ x');
  await expect(current(app)).toBeVisible();

  await spoil('predictorInputs', { inputs: null, notes: null });
  await app.main.getByRole('button', { name: 'Predict', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Status' }).getByRole('alert')).toBeVisible();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(current(app)).toBeVisible();

  await spoil('window', { total: 1, start: 0, rows: [{}], columns: null });
  await go(app, 'd.csv');
  await expect(retry(app.main)).toBeVisible();
  await expect(app.main.getByRole('heading', { name: 'Data' })).toBeVisible();
  await spoil();
  await retry(app.main).click();
  await expect(page.getByRole('gridcell').first()).toHaveText('0');

  await spoil('outline', {});
  await go(app, 'against');
  await expect(retry(app.aside)).toBeVisible();
  await expect(current(app)).toBeVisible();
  await spoil();
  await retry(app.aside).click();
  await expect(app.aside.getByLabel('Column', { exact: true })).toBeVisible();

  await spoil('effects', { length: 1, 0: { text: {} } });
  await app.addStep('Drop columns');
  await expect(retry(page.locator('.outline'))).toBeVisible();
  await spoil();
  await topBar.getByRole('button', { name: 'Undo' }).click();
  await expect(app.outline).toContainText('40 rows');
});

for (const part of ['plotly', 'Workbench']) {
  test(`when the ${part} script cannot be loaded, a reload brings back the work`, async ({ app, page }) => {
    await page.route(`**/${part}-*.js`, (route) => route.abort());
    await page.reload();
    await app.choose(recipe({ id: 'd', kind: 'distribution', column: 'y' }), table(2));
    const reload = page.getByRole('alert').getByRole('button', { name: 'Reload' }).first();
    await expect(reload).toBeVisible();
    await page.unrouteAll();
    page.on('dialog', (dialog) => dialog.dismiss());
    // The page refuses to go until the project is saved.
    await expect(async () => {
      if (await reload.isVisible()) await reload.click();
      await expect(app.main.locator('.plot svg').first()).toBeVisible({ timeout: 2000 });
    }).toPass();
  });
}

test('edits, undo, a dropped column and new data during a fit never leave a stale result current', async ({
  app,
  page,
}) => {
  await app.open(recipe(MEAN), table(2));
  const column = app.aside.getByLabel('Column', { exact: true });
  const ofY = await current(app).textContent();
  const undo = () => page.getByRole('banner').getByRole('button', { name: 'Undo' }).click();
  const hold = () => page.evaluate(() => (tap.hold = ['attempt']));
  const asked = (count) => page.waitForFunction((least) => tap.held.length >= least, count);
  async function release() {
    await expect(current(app)).toHaveCount(0);
    await page.evaluate(() => tap.release());
    await app.settled();
  }

  await hold();
  await column.selectOption('z');
  await asked(1);
  await column.selectOption('x');
  await asked(2);
  await release();
  await expect(current(app)).toContainText('19.5');

  await hold();
  await column.selectOption('y');
  await asked(1);
  await app.choose(table(200));
  await page.getByRole('button', { name: 'Replace the data' }).click();
  await asked(2);
  await release();
  await expect(current(app)).toContainText('3,901');

  await hold();
  await undo();
  await asked(1);
  await release();
  await expect(current(app)).toHaveText(ofY);

  await app.addStep('Drop columns');
  await app.aside.getByRole('checkbox', { name: 'y', exact: true }).check();
  await go(app, 'against');
  await expect(app.main.getByRole('alert')).toContainText('“y”');
  await expect(app.main.locator('.lede')).toHaveCount(0);
  await undo();
  await go(app, 'against');
  await expect(current(app)).toHaveText(ofY);
});

test('the grid and the outline show what is outdated as such', async ({ app, page }) => {
  await app.open(table(2));
  await page.evaluate(() => (tap.hold = ['outline', 'window']));
  await app.choose(table(200, 50));
  await page.getByRole('button', { name: 'Replace the data' }).click();
  await expect(app.outline.locator('.outdated')).toContainText('40 rows');
  await expect(page.getByRole('gridcell')).toHaveCount(0);
  await page.evaluate(() => tap.release());
  await app.settled();
  await expect(app.outline).toContainText('50 rows');
});

test('past a limit the page refuses, and keeps what is open', async ({ app, page }, info) => {
  const steps = Array.from({ length: 1000 }, () => ({ kind: 'drop', columns: [], off: true }));
  const withSteps = (given) => recipeFile('d.csv', [], { steps: given });
  const status = page.getByRole('region', { name: 'Status' });
  const huge = info.outputPath('huge.csv');
  writeFileSync(huge, 'a\n1\n');
  truncateSync(huge, 2100 * 2 ** 20);
  await app.choose(huge);
  await expect(status).toContainText('has 2,100 MB, and the limit is 2,000 MB');
  rmSync(huge);

  await app.open(withSteps(steps), table(2));
  await app.addStep('Drop columns');
  await expect(status).toContainText('at most 200 tables, 1,000 steps in each');
  await app.choose(withSteps([...steps, steps[0]]));
  await expect(status).toContainText('steps may list at most 1,000');
  await expect(page.getByRole('gridcell').first()).toHaveText('0');
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('the first reload on a static host returns to the result', async ({ app, page }) => {
    await app.open(recipe(MEAN), table(2));
    await expect(page.getByRole('banner').getByText('Saved')).toBeVisible();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.reload();
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
    await expect(current(app)).toBeVisible();
  });
});
