import { bytesSavedBy, expect, recipeFile, test, textFile } from './support/assay';

const rows = Array.from({ length: 60 }, (_, i) => `${i % 20},${'ab'[i % 2]},${3 * (i % 20) + 10 * (i % 2) + 1}`);
const model = { id: 'm', kind: 'model', formula: 'y ~ .', learner: { kind: 'linear' } };

test('a model is explained, and predicts a new file and a typed row', async ({ app, page }) => {
  await app.open(recipeFile('old.csv', [model]), textFile('old.csv', `x,g,y\n${rows.join('\n')}\n`));
  await page.getByRole('tab', { name: 'Explain' }).click();
  await page.getByRole('button', { name: 'Find which inputs matter' }).click();
  await expect(app.main).toContainText('depend most on x and g');
  await expect(page.getByRole('img', { name: 'Dependence on x' })).toBeVisible();

  await app.choose(textFile('new.csv', 'note,g,x\n=1+1,b,2\nsecond,c,3\n'));
  await page.getByRole('button', { name: 'Predict its rows' }).click();
  const panel = page.getByRole('dialog');
  await expect(panel).toContainText('Training had no “c” of “g”');
  await app.expectAccessible();
  const saved = await bytesSavedBy(panel.getByRole('button', { name: 'Save predictions' }));
  const [head, first, second] = String(saved).split('\n');
  expect([head, second]).toEqual([
    '\ufeffnote,g,x,prediction,lower,upper,reason',
    'second,c,3,,,,"“g” is “c”, which no training row had"',
  ]);
  expect(first).toMatch(/^"'=1\+1",b,2,(17(\.0+\d*)?|16\.9+\d*),/);

  await panel.getByRole('tab', { name: 'What if' }).click();
  await panel.getByLabel('x', { exact: true }).fill('10');
  await panel.getByLabel('g', { exact: true }).selectOption('b');
  await expect(panel.getByRole('definition').first()).toHaveText('41');
  await app.expectAccessible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'Predict', exact: true })).toBeFocused();

  await expect(app.aside.getByRole('group', { name: 'Curves' }).getByRole('listitem')).toHaveText(['x', 'g']);
});

test('many classes with long names fit a narrow window', async ({ app, page }) => {
  const name = (k) => `District number ${k} of the northern and western division`;
  const lines = Array.from({ length: 280 }, (_, i) => `${(i % 14) + ((i * i) % 11) / 4},${name(i % 14)}`);
  const analyses = [{ ...model, learner: { kind: 'logistic' } }];
  await app.open(recipeFile('d.csv', analyses), textFile('d.csv', `x,y\n${lines.join('\n')}\n`));
  await page.setViewportSize({ width: 820, height: 900 });
  await app.main.getByLabel('Class', { exact: true }).selectOption({ label: name(5) });
  await expect(app.main.getByRole('table', { name: `Odds of ${name(5)}` })).toBeVisible();

  const tabs = app.main.getByRole('tablist').first().getByRole('tab');
  await tabs.getByText('Scores').click();
  await expect(tabs.last()).toBeInViewport({ ratio: 1 });
  const confusion = app.main.getByRole('table', { name: /^Confusion/ });
  const first = confusion.getByRole('rowheader').first();
  await confusion.getByRole('cell').nth(13).scrollIntoViewIfNeeded();
  await expect(first).toBeInViewport();
  expect((await first.boundingBox()).height).toBeLessThan(80);
  await app.expectAccessible();

  await page.getByRole('button', { name: 'Predict', exact: true }).click();
  await page.getByRole('tab', { name: 'What if' }).click();
  await expect(page.getByRole('dialog').getByRole('term').last()).toHaveText('10 other classes');
});

test('many inputs are listed in batches, and a late one is sorted in the grid and typed into', async ({
  app,
  page,
}) => {
  const names = Array.from({ length: 70 }, (_, j) => `x${j}`);
  const lines = Array.from({ length: 40 }, (_, i) => [
    ...names.map((_, j) => (j === 69 ? i : (i * j) % 7)),
    i < 20 ? 1 : 9,
  ]);
  // A single tree would ask only for the input that it splits on.
  const bag = { ...model, learner: { kind: 'bagging' } };
  await app.open(recipeFile('d.csv', [bag]), textFile('d.csv', [[...names, 'y'], ...lines].join('\n')));
  await page.getByRole('button', { name: 'Predict', exact: true }).click();
  const panel = page.getByRole('dialog');
  await panel.getByRole('tab', { name: 'What if' }).click();
  await expect(panel.getByRole('textbox', { name: /^x/ })).toHaveCount(60);
  await panel.getByRole('button', { name: 'Show 10 more of 70 inputs' }).click();
  await panel.getByLabel('x69', { exact: true }).fill('30');
  await expect(panel.getByRole('definition').first()).toHaveText('9');
  await page.keyboard.press('Escape');

  await page.locator('.outline-item', { hasText: 'd.csv' }).click();
  const grid = page.getByRole('grid');
  await expect(grid.getByRole('gridcell').first()).toBeVisible();
  await grid.evaluate((element) => (element.scrollLeft = element.scrollWidth));
  const header = grid.getByRole('columnheader', { name: 'x69' });
  for (const order of ['ascending', 'descending']) {
    await header.getByTitle('Click to sort').click();
    await expect(header).toHaveAttribute('aria-sort', order);
  }
  await expect(grid.getByRole('rowheader').first()).toHaveText('40');
});
