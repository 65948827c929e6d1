import { expect, test, textFile } from './support/assay';

const csv = (name, header, count, row) =>
  textFile(name, [header, ...Array.from({ length: count }, (_, i) => row(i))].map((cells) => cells.join()).join('\n'));

/** Evenly spread over 0 to 1, and unrelated between steps. */
const spread = (i, step) => (i * Math.sqrt(step)) % 1;

/** Sales with a price elasticity of -2 for one brand and -3 for the other. */
const sales = csv('sales.csv', ['day', 'brand', 'price', 'deal', 'leaflets', 'returned', 'units'], 300, (i) => {
  const price = 1 + 2 * spread(i, 2);
  const units = 900 * price ** (i % 2 ? -3 : -2) * (1 + 0.002 * spread(i, 3));
  const day = new Date(Date.UTC(2020, 0, 1 + i)).toISOString().slice(0, 10);
  const returned = spread(i, 5) < (price - 1) / 2 ? 'yes' : 'no';
  return [day, i % 2 ? 'Own' : 'Famous', price, Number(i % 3 === 0), i % 7, returned, units];
});

const field = (app, label) => app.aside.getByLabel(label, { exact: true });
const box = (app, name) => app.aside.getByRole('checkbox', { name, exact: true });
const button = (app, name) => app.aside.getByRole('button', { name, exact: true });
const rowOf = (app, name) =>
  app.main.getByRole('row').filter({ has: app.main.page().getByText(name, { exact: true }) });

test('a multiplicative model is built by clicks, and tested on the latest rows', async ({ app, page }) => {
  await app.open(sales);
  await app.addAnalysis('Regression or classifier');
  const formula = field(app, 'Formula');
  await field(app, 'Target').selectOption('units');
  await field(app, 'Test on').selectOption({ label: 'The latest rows' });
  await expect(app.aside).toContainText('The dot leaves out “day” (splits the rows).');
  await expect(box(app, 'day')).not.toBeChecked();
  await field(app, 'Test from').fill('2020-09-07');
  await expect(app.main).toContainText('50 held-out rows');

  await box(app, 'returned').uncheck();
  await expect(formula).toHaveValue('units ~ . - returned');
  await app.aside.getByLabel('Multiplicative').check();
  await expect(formula).toHaveValue('log(units) ~ brand + log(price) + deal + log1p(leaflets)');
  await app.aside.getByRole('button', { name: /^Form of leaflets/ }).click();
  await page.getByRole('menuitem', { name: 'As it is' }).click();
  await button(app, 'Interaction').click();
  await field(app, 'The effect of').selectOption({ label: 'log(price)' });
  await field(app, 'Depends on').selectOption({ label: 'brand' });
  await app.expectAccessible();
  await button(app, 'Add the interaction').click();
  await expect(formula).toHaveValue('log(units) ~ brand + log(price) + deal + leaflets + log(price):brand');
  await expect(rowOf(app, 'log(price)')).toContainText('Elasticity −2');

  await button(app, 'More').click();
  await app.aside.getByRole('combobox', { name: 'brand' }).selectOption({ label: 'Own' });
  await expect(rowOf(app, 'log(price)')).toContainText('Elasticity −3');
});

test('a typed formula moves the builder, and an unknown column costs nothing', async ({ app, page }) => {
  await app.openSample();
  await app.addAnalysis('Regression or classifier');
  const formula = field(app, 'Formula');
  await formula.fill('sqrt(Sale_Price) ~ Year_Built*log(Lot_Area)');
  await formula.blur();
  await expect(field(app, 'Scale')).toHaveValue('sqrt');
  await expect(app.aside.getByRole('list', { name: 'Interactions' })).toHaveText('Year_Built × log(Lot_Area)');
  await expect(rowOf(app, 'Year_Built:log(Lot_Area)')).toBeVisible();

  await formula.fill('sqrt(Sale_Price) ~ Year_Bult');
  await formula.blur();
  await expect(page.getByText(/no column.*Year_Bult.*Year_Built/)).toHaveCount(1);
  await expect(rowOf(app, 'Year_Built:log(Lot_Area)')).toBeVisible();
  await button(app, 'Back to the formula of this result').click();
  await box(app, 'Year_Built').uncheck();
  await expect(formula).toHaveValue('sqrt(Sale_Price) ~ log(Lot_Area)');

  await page.getByRole('tab', { name: 'Influence' }).click();
  await app.settled();
  const point = await page.getByRole('img', { name: /^Cook/ }).locator('.scatterlayer .point').first().boundingBox();
  await page.mouse.click(point.x + point.width / 2, point.y + point.height / 2, { delay: 50 });
  await expect(page.getByText('1 row selected')).toBeVisible();
});

test('a new target brings its own options, and a drag of the cut-off is one step', async ({ app, page }) => {
  await app.open(sales);
  await app.addAnalysis('Regression or classifier');
  await expect(field(app, 'Cut-off')).toHaveCount(0);
  await box(app, 'Select terms').check();
  await field(app, 'Target').selectOption('returned');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Logistic regression of returned');
  await expect(box(app, 'Select terms')).toBeChecked();
  await expect(field(app, 'Prediction intervals')).toHaveCount(0);
  await page.getByRole('tab', { name: 'Scores' }).click();

  await field(app, 'Cut-off').hover();
  const { x, y, width, height } = await field(app, 'Cut-off').boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width, y + height / 2, { steps: 4 });
  await expect(rowOf(app, 'Specificity')).toContainText(/100(.0)?%/);
  // Longer than the pause that ends a burst of typing.
  await page.waitForTimeout(1000);
  await page.mouse.move(x, y + height / 2, { steps: 4 });
  await expect(rowOf(app, 'Sensitivity')).toContainText(/100(.0)?%/);
  await page.mouse.up();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(field(app, 'Cut-off')).toHaveValue('0.5');
  await expect(field(app, 'Target')).toHaveValue('returned');
});

test('a comparison takes a tuned copy under its own name', async ({ app, page }) => {
  await app.open(sales);
  await app.addAnalysis('Compare models');
  await button(app, 'Remove Random forest').click();
  await field(app, 'Rank by').selectOption({ label: 'MAE' });
  await button(app, 'Add a model').click();
  await expect(page.getByRole('option', { name: /^Ridge regression/ })).toBeVisible();
  await expect(page.getByRole('option', { name: /^Logistic regression/ })).toHaveCount(0);
  await page.keyboard.type('L1');
  await page.keyboard.press('Enter');
  await button(app, 'Options of Lasso').click();
  await button(app, 'Add a copy').click();
  await field(app, 'Name').fill('Lasso');
  await expect(app.aside).toContainText('Another model has this name.');
  await field(app, 'Name').fill('<b>Tuned</b>');
  await expect(button(app, 'Remove <b>Tuned</b>')).toBeVisible();
  await box(app, 'Tune').check();
  await app.aside.getByLabel('Penalty (λ)').first().pressSequentially('-1,');
  await expect(app.aside).toContainText('Penalty (λ) cannot be “-1”.');
  await app.settled();
  await app.expectAccessible();

  await field(app, 'Target').selectOption('returned');
  const ranking = page.getByRole('table', { name: 'Ranking' });
  await expect(ranking).toContainText('Logistic regression');
  await expect(ranking).toContainText('<b>Tuned</b>');
  await expect(field(app, 'Rank by')).not.toContainText('MAE');
});

test('200 columns with long names keep the formula short and the form in its pane', async ({ app }) => {
  const names = Array.from({ length: 200 }, (_, j) => `Answer ${j} to a question that was asked at very great length`);
  await app.open(csv('wide.csv', [...names, 'y'], 20, (i) => [...names, 'y'].map((_, j) => spread(i + 1, j + 2.1))));
  await app.addAnalysis('Compare models');
  await app.aside.getByLabel('Search Inputs').fill('Answer 150 ');
  await box(app, names[150]).uncheck();
  await expect(field(app, 'Formula')).toHaveValue(`y ~ . - \`${names[150]}\``);
  await button(app, 'Interaction').click();
  await button(app, 'Add the interaction').click();
  const [pane, remove] = [app.aside, app.aside.getByRole('button', { name: /^Remove Answer 0/ })];
  const [outer, inner] = [await pane.boundingBox(), await remove.boundingBox()];
  expect(inner.x + inner.width).toBeLessThan(outer.x + outer.width);
});
