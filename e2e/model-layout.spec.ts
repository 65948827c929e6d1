import { expect, recipeFile, test, textFile } from './support/assay';

const spread = (i, step) => (i * Math.sqrt(step)) % 1;
const LONG = 'What the customer paid for the whole order, with delivery and after any discount';
const waves = Array.from({ length: 14 }, (_, j) => `wave${j}`);
const rows = Array.from({ length: 120 }, (_, i) => {
  const inputs = waves.map((_, j) => 10 ** (j % 4) * spread(i + 1, j + 2.1));
  return [...inputs, 1000 * Math.exp(inputs[0] + 2 * spread(i, 23))].join();
});

async function openOnTablet(app, analysis, lines) {
  await app.open(recipeFile('d.csv', [{ id: 'm', kind: 'model', ...analysis }]), textFile('d.csv', lines.join('\n')));
  await app.main.page().setViewportSize({ width: 820, height: 900 });
  await expect(app.outline).toHaveCount(0);
  await app.settled();
}

function openModel(app, options) {
  const model = { formula: `\`${LONG}\` ~ .`, learner: { kind: 'linear' }, ...options };
  return openOnTablet(app, model, [[...waves, `"${LONG}"`].join(), ...rows]);
}

const topOf = async (locator) => (await locator.boundingBox()).y;

test.use({ hasTouch: true });

test('on a tablet p needs no scrolling, and a long target is shown whole', async ({ app }) => {
  await openModel(app);
  const table = app.main.getByRole('table', { name: 'Coefficients' });
  const heading = (name) => table.getByRole('columnheader', { name, exact: true });
  await expect(heading('p')).toBeInViewport({ ratio: 0.99 });
  await expect(heading('Std. error')).toHaveCount(0);
  await app.main.getByRole('button', { name: 'Show 3 more columns' }).tap();
  await expect(heading('Std. error')).toBeVisible();

  const heightOf = async (label) => (await app.aside.getByLabel(label, { exact: true }).boundingBox()).height;
  expect(await heightOf('Target')).toBeGreaterThan(1.5 * (await heightOf('Model')));
});

test('the tabs stay put and stay open while the result around them changes', async ({ app }) => {
  await openModel(app, { formula: `log(\`${LONG}\`) ~ .`, explain: {} });
  const tab = (name) => app.main.getByRole('tab', { name });
  await tab('Model').evaluate((element) => element.scrollIntoView());
  const top = await topOf(tab('Model'));
  for (const name of ['Equation', 'Explain', 'Scores']) {
    await tab(name).tap();
    await app.settled();
    expect(Math.abs((await topOf(tab('Model'))) - top)).toBeLessThan(2);
  }
  await app.main.getByRole('button', { name: 'Predict means' }).tap();
  await expect(app.main).not.toContainText('The total runs low');
  await expect(tab('Scores')).toHaveAttribute('aria-selected', 'true');
});

test('What if finds an input among many, and goes back to the typical row', async ({ app, page }) => {
  await openModel(app);
  await page.getByRole('button', { name: 'Predict', exact: true }).tap();
  const panel = page.getByRole('dialog');
  await panel.getByRole('tab', { name: 'What if' }).tap();
  const prediction = panel.getByRole('definition').first();
  await expect(prediction).toHaveText(/\d/);
  const typical = await prediction.textContent();
  await panel.getByLabel('Search the inputs').fill('WAVE12');
  await panel.getByLabel('wave12').fill('50');
  await expect(prediction).not.toHaveText(typical);
  await panel.getByLabel('Search the inputs').clear();
  await expect(panel.getByLabel('wave12')).toHaveValue('50');
  await panel.getByRole('button', { name: 'Reset' }).tap();
  await expect(prediction).toHaveText(typical);
});

test('a learner’s form follows the target', async ({ app }) => {
  await openModel(app, { learner: { kind: 'clusterwise', k: 2 } });
  await expect(app.aside.getByRole('group', { name: 'Cluster by' }).getByRole('listitem')).toHaveText(waves);
  await app.aside.getByLabel('Model', { exact: true }).selectOption({ label: 'Lasso' });
  await app.aside.getByRole('checkbox', { name: 'Tune' }).tap();
  const values = app.aside.getByRole('group', { name: 'Values to try' });
  await expect(values).toContainText('3000');
  await app.aside.getByLabel('Scale').selectOption('log');
  await expect(values).toContainText('0.0003');
});

test('a split into 30 long levels shows its root, and tells its branches apart', async ({ app }) => {
  const lines = Array.from({ length: 180 }, (_, i) => `The regional distribution centre number ${i % 30},c${i % 30}`);
  await openOnTablet(app, { formula: 'y ~ depot', learner: { kind: 'id3' } }, ['depot,y', ...lines]);
  await app.main.getByRole('tree').scrollIntoViewIfNeeded();
  await expect(app.main.getByRole('treeitem').first()).toBeInViewport();
  await expect(app.main.getByRole('treeitem').nth(15).locator('text').first()).toHaveText(/….*\d$/);
});

test('the keyboard stays in a tab when the button that it pressed there goes', async ({ app, page }) => {
  await openModel(app);
  await app.main.getByRole('tab', { name: 'Explain' }).press('Enter');
  await app.main.getByRole('button', { name: 'Find which inputs matter' }).press('Enter');
  await expect(app.main).toContainText('Importance on held-out rows');
  await page.keyboard.press('Tab');
  await expect(app.main.getByRole('tabpanel').locator(':focus')).toHaveCount(1);
});

test('a long list of inputs grows as it is scrolled, to its last column', async ({ app }) => {
  const names = Array.from({ length: 130 }, (_, j) => `x${j}`);
  const lines = [['y', ...names], ...[1, 2, 3].map((i) => [i, ...names.map((_, j) => spread(i, j + 2.1))])];
  await openOnTablet(app, { formula: 'y ~ x0', learner: { kind: 'baseline' } }, lines.map(String));
  const inputs = app.aside.getByRole('group', { name: 'Inputs' });
  await expect(inputs).toContainText('the other 105');
  for (const last of ['x24', 'x49', 'x74', 'x99', 'x124', 'x129'])
    await inputs.getByRole('checkbox', { name: last, exact: true }).focus();
  await app.main.page().keyboard.press('Space');
  await expect(inputs).toContainText('2 of 130');
});
