import { expect, test, textFile } from './support/assay';

const NAMES = Array.from({ length: 60 }, (_, at) => (at === 55 ? 'Věk <b>' : `x${at}`));
const rowOf = (row) => NAMES.map((_, at) => (row * (at + 3)) % 17);
const WIDE = textFile(
  'A project whose name is much too long for any top bar to show in full.csv',
  [NAMES, ...[1, 2, 3, 4, 5, 6].map(rowOf)].join('\n'),
);

async function command(page, typed, title) {
  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: 'Search the commands' }).fill(typed);
  await expect(page.getByRole('option', { selected: true }).locator('strong')).toHaveText(title);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog', { name: 'Commands' })).toHaveCount(0);
}

test('the palette adds, goes, undoes, exports and opens, by keyboard alone', async ({ app, page }) => {
  const heading = app.main.getByRole('heading', { level: 1 });
  await app.open(textFile('other.csv', 'a,b\n1,2\n3,5\n'));
  await command(page, 'all proj', 'All projects');
  await expect(app.outline).toHaveCount(0);
  await app.open(WIDE);

  await command(page, 'distrib', 'Distribution');
  await expect(app.outline.getByRole('listitem')).toHaveCount(3);
  await command(page, 'vek', 'Věk <b>');
  await expect(page.getByRole('columnheader', { name: 'Věk <b>' })).toBeInViewport();
  await expect(page.getByRole('grid')).toBeFocused();
  await command(page, 'step drop', 'Drop columns');
  await expect(app.outline.getByRole('listitem')).toHaveCount(4);
  await command(page, 'undo', 'Undo');
  await expect(app.outline.getByRole('listitem')).toHaveCount(3);
  await command(page, 'go quality', 'Data quality');
  await expect(heading).toHaveText('Data quality');

  await command(page, 'EM', 'Gaussian mixture (EM)');
  await expect(heading).toHaveText('Gaussian mixture (EM), step by step');

  const saving = page.waitForEvent('download');
  await command(page, 'export recipe', 'Recipe (JSON)');
  expect((await saving).suggestedFilename()).toMatch(/\.recipe\.json$/);
  await command(page, 'share', 'Share');
  await expect(page.getByRole('button', { name: 'Copy link' })).toBeFocused();
  await page.keyboard.press('Escape');
  await command(page, 'other', 'other');
  await expect(app.outline).toContainText('other.csv');
  await command(page, 'study distances', 'A map of brands: Distances');
  await expect(app.outline).toContainText('road-distances.csv');
});

test('what is added starts on a column that suits it', async ({ app, page }) => {
  const heading = app.main.getByRole('heading', { level: 1 });
  const lines = Array.from({ length: 30 }, (_, i) => [i % 2, (i * i) % 13, (i * 7) % 11]);
  await app.open(textFile('d.csv', ['sold,size,price', ...lines].join('\n')));
  await command(page, 'naive bayes', 'Regression or classifier');
  await expect(heading).toHaveText('Naive Bayes of sold');
  await expect(app.outline).toContainText('3 columns');
  await app.addStep('Cut into bins');
  await expect(heading).toHaveText('Bin size');

  await command(page, 'all proj', 'All projects');
  await expect(app.outline).toHaveCount(0);
  await app.open(textFile('numbers.csv', ['size,price', ...lines.map((line) => line.slice(1))].join('\n')));
  await command(page, 'naive bayes', 'Regression or classifier');
  await expect(heading).toHaveText('Linear regression of price');
});

test('at 768 px the bar has room for everything, and the palette passes axe', async ({ app, page }) => {
  await app.open(WIDE);
  await page.setViewportSize({ width: 768, height: 900 });
  for (const each of await page.getByRole('banner').getByRole('button').all())
    await expect(each).toBeInViewport({ ratio: 1 });
  expect((await page.locator('.project-name').boundingBox()).width).toBeGreaterThan(140);

  const opener = page.getByRole('button', { name: 'Commands' });
  await opener.click();
  await page.getByRole('option', { name: 'Dark theme' }).click();
  await expect(opener).toBeFocused();
  await opener.click();
  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('option', { selected: true })).toContainText('A project whose name');
  await app.expectAccessible();
  await page.keyboard.type('watch');
  await expect(page.getByRole('option', { selected: true })).toBeInViewport({ ratio: 1 });
  await page.keyboard.type('zzz');
  await expect(page.getByText('Nothing matches')).toBeVisible();
  await app.expectAccessible();
  await page.keyboard.press('Escape');
  await expect(opener).toBeFocused();
});
