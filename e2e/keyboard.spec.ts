import { button, expect, test, textFile } from './support/assay';

const rows = Array.from({ length: 12 }, (_, at) => `${at},${at === 3 ? '' : (at * 7) % 5},1`);
const SMALL = textFile('small.csv', ['x,y,same', ...rows].join('\n'));

test('the focus stays near when an action takes away what had it', async ({ app, page }) => {
  const heading = app.main.getByRole('heading', { level: 1 });
  const side = page.locator('.aside-body');
  await app.open(SMALL);
  await button(page, 'Drop the column').press('Enter');
  await expect(side).toBeFocused();

  await button(page, 'Undo').press('Enter');
  await expect(button(page, 'Undo')).toBeDisabled();
  await expect(button(page, 'Undo')).toBeFocused();

  await page.getByRole('grid').press('Space');
  await button(page, 'Clear the selection').press('Enter');
  await expect(heading).toBeFocused();

  await app.addStep('Make dummies');
  await expect(app.outline).toContainText('No columns chosen yet');
  await expect(app.aside).toContainText('There is nothing of this kind.');
  await button(page, 'Skip to the main panel').press('Enter');
  await expect(heading).toBeFocused();
  await button(page, 'Skip to the side panel').press('Enter');
  await expect(side).toBeFocused();
  await button(page, 'Remove this step').press('Enter');
  await expect(heading).toHaveText('Data');
  await expect(heading).toBeFocused();
});

test('the narrow outline takes the focus and gives it back, and Add knows methods by name', async ({ app, page }) => {
  await page.setViewportSize({ width: 820, height: 900 });
  await app.choose(SMALL);
  const toggle = button(page, 'Steps and analyses');
  await toggle.press('Enter');
  await expect(app.outline.getByRole('button', { name: 'small.csv' })).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(app.outline).toBeHidden();
  await expect(toggle).toBeFocused();

  await toggle.press('Enter');
  await button(page, 'Add analysis').press('Enter');
  const search = page.getByPlaceholder('Search').and(page.getByLabel('Add an analysis'));
  await search.fill('random forest');
  await expect(page.locator('.picker-option strong')).toHaveText(['Regression or classifier', 'Compare models']);
  await search.fill('histogram');
  await expect(page.locator('.picker-option strong')).toHaveText(['Distribution', 'Chart']);
  await search.press('Enter');
  await expect(app.main.getByRole('heading', { level: 1 })).toContainText('Distribution of');
  await expect(toggle).toBeFocused();
});

test('keys widen a column, and the start screen has a palette', async ({ app, page }) => {
  await app.open(SMALL);
  const width = async () => (await page.getByRole('columnheader').nth(1).boundingBox()).width;
  const before = await width();
  await page.getByRole('grid').press('Shift+ArrowRight');
  await expect.poll(width).toBe(before + 40);

  await button(page, 'Assay: all projects').press('Enter');
  await button(page, 'Menu of small').press('Enter');
  await page.getByRole('menuitem', { name: 'Rename' }).press('Enter');
  await page.getByRole('textbox', { name: 'Name' }).fill('Mine');
  await page.keyboard.press('Enter');
  const item = page.getByRole('listitem').filter({ hasText: 'Mine' });
  await expect(item).toBeFocused();

  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: 'Search the commands' }).fill('mine');
  await expect(page.getByRole('option', { selected: true })).toContainText('small.csv');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('grid')).toBeVisible();
});
