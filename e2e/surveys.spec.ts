import { button, expect, recipeFile, test, textFile } from './support/assay';

const ITEMS = Array.from({ length: 25 }, (_, item) => `q${item + 1}`);
// Only the last item has a 3, and each has -99 in six rows.
const answer = (row, item) => ((row + item) % 10 ? 1 + ((row * (item + 2) + (row >> 2)) % (item === 24 ? 3 : 2)) : -99);
const rows = Array.from({ length: 60 }, (_, row) => [15 + row, ...ITEMS.map((_name, item) => answer(row, item))]);
const SURVEY = textFile('survey.csv', [['age', ...ITEMS], ...rows].join('\n'));

const tickOf = (app, name) => app.aside.getByRole('group', { name: 'Columns' }).getByLabel(name, { exact: true });

async function tickItems(app) {
  await app.aside.getByLabel('Search Columns').fill('q');
  await button(app.aside, 'All').click();
}

test('25 items get their gaps, labels and order in a step each', async ({ app, page }) => {
  await app.open(SURVEY);
  await app.addStep('Declare missing codes');
  await expect(app.main).toContainText('No columns chosen yet');
  await tickItems(app);
  await button(app.aside, 'Add -99').click();
  await expect(app.main).toContainText('150 gaps made');
  await expect(app.aside.getByLabel('-99 is missing')).toBeChecked();
  await app.expectAccessible();

  await app.addStep('Change type');
  await tickOf(app, 'q1').click();
  await app.aside.getByText('q20', { exact: true }).click({ modifiers: ['Shift'] });
  await expect(app.main.getByRole('heading', { level: 1 })).toHaveText('Treat q1, q2 and 18 more as categories');
  await tickOf(app, 'q11').click({ modifiers: ['Shift'] });
  await expect(app.main.getByRole('heading', { level: 1 })).toHaveText('Treat q1, q2 and 8 more as categories');

  await app.addStep('Recode levels');
  await tickItems(app);
  for (const [at, label] of ['Disagree', 'Neutral', 'Agree'].entries()) {
    await page
      .getByLabel(`New name of ${at + 1}`)
      .first()
      .fill(label);
    await page.keyboard.press('Tab');
  }
  await expect(app.main).toContainText('1,350 cells changed');

  await app.addStep('Order levels');
  await tickItems(app);
  const order = app.aside.getByRole('group', { name: 'Order' }).getByRole('listitem');
  await expect(order).toHaveText([/^Disagree/, /^Neutral/, /^Agree/]);
  await button(app.aside, 'Put Neutral first').click();
  await expect(app.main).toContainText('“Neutral” is the reference level');
});

test('a stored step with one column opens whole, and takes more', async ({ app }) => {
  await app.open(
    SURVEY,
    recipeFile('survey.csv', [], { steps: [{ kind: 'recode', column: 'q1', map: { '-99': null } }] }),
  );
  await app.outline.getByRole('button', { name: 'Recode q1' }).click();
  await expect(tickOf(app, 'q1')).toBeChecked();
  await expect(app.main).toContainText('6 gaps made');
  await tickOf(app, 'q2').click();
  await expect(app.main).toContainText('12 gaps made');
  await tickOf(app, 'q1').click();
  await expect(app.main.getByRole('heading', { level: 1 })).toHaveText('Recode q2');
  await expect(app.main).toContainText('6 gaps made');
});

test('bins take the user’s own edges', async ({ app, page }) => {
  await app.open(SURVEY);
  await app.addStep('Cut into bins');
  const edges = app.aside.getByLabel('Own edges').first();
  await edges.pressSequentially('65, 18');
  await edges.press('Enter');
  const after = page.getByRole('region', { name: 'After' });
  await expect(after).toContainText('up to 18 4');
  await expect(app.aside.getByLabel('Cut by')).toHaveCount(0);
  await app.aside
    .getByRole('combobox', { name: 'A value on an edge goes to' })
    .selectOption({ label: 'The upper bin' });
  await expect(after).toContainText('under 18 3');
  await expect(after).toContainText('65 and over 10');

  await edges.fill('old');
  await edges.press('Enter');
  await expect(app.aside).toContainText('This must be a number.');
  await expect(after).toContainText('under 18 3');
  for (let left = 3; left > 0; left--) await edges.press('Backspace');
  await expect(app.aside.getByLabel('Cut by')).toBeVisible();
});

test('a result names the codes for no answer until the finding’s fix makes gaps of them', async ({ app, page }) => {
  await app.open(SURVEY, recipeFile('survey.csv', [{ id: 'q', kind: 'distribution', column: 'q1' }]));
  const show = (name) => app.outline.getByRole('button', { name }).first().click();
  await show('Distribution of q1');
  await expect(app.main).toContainText('-99 in “q1” looks like a code for no answer (6 cells)');
  await show('survey.csv');
  await expect(page.getByText('25 columns seem to have codes for no answer')).toBeVisible();
  await button(page, 'Treat -99 as missing').click();
  await expect(app.outline).toContainText('150 gaps made');
  await show('Distribution of q1');
  await app.settled();
  await expect(app.main).not.toContainText('for no answer');
});
