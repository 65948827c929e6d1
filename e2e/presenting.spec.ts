import { readFileSync } from 'node:fs';
import { button, expect, recipeFile, test, textFile } from './support/assay';

const DATA = textFile('shops.csv', readFileSync('test/recipe/frozen/shops.csv'));
const analyses = [
  { id: 'a', kind: 'scatter', x: 'area', y: 'sales', title: 'First', remarks: 'Larger shops sell more.' },
  { id: 'b', kind: 'model', formula: 'sales ~ area', learner: { kind: 'linear' }, title: 'Second' },
  { id: 'c', kind: 'hierarchical', columns: ['area', 'sales'], k: 3, title: 'Third' },
];
const recipeWith = (words) => recipeFile('shops.csv', analyses, words);

const position = (page) => page.getByRole('navigation', { name: 'Presentation' }).getByRole('status');

test('keys lead through magnified results, and leave controls their own', async ({ app, page }) => {
  await app.open(recipeWith({}), DATA);
  const axisTitle = app.main.locator('.plot .xtitle').first();
  const usual = (await axisTitle.boundingBox()).height;
  await button(page, 'Present').click();
  await expect(position(page)).toHaveText('1 of 3');
  await expect(app.outline).toBeHidden();
  await expect(app.main.getByText('Larger shops sell more.')).toBeInViewport();
  await expect.poll(async () => (await axisTitle.boundingBox())?.height).toBeGreaterThan(1.2 * usual);
  await app.expectAccessible();

  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowRight');
  await expect(position(page)).toHaveText('2 of 3');
  const tabs = app.main.getByRole('tablist').first().getByRole('tab');
  await tabs.first().click();
  await page.keyboard.press('ArrowRight');
  await expect(tabs.nth(1)).toHaveAttribute('aria-selected', 'true');
  await expect(position(page)).toHaveText('2 of 3');
  await page.keyboard.press('PageDown');
  await expect(app.main.getByRole('heading', { level: 1 })).toHaveText('Third');

  const cut = page.getByRole('slider', { name: 'Cut' });
  await cut.press('ArrowLeft');
  await expect(cut).toHaveAttribute('aria-valuenow', '2');
  await button(page, 'Options').click();
  await app.aside.getByLabel('Clusters', { exact: true }).fill('4');
  await page.keyboard.press('ArrowLeft');
  await expect(cut).toHaveAttribute('aria-valuenow', '4');
  await expect(position(page)).toHaveText('3 of 3');

  // This is what a browser makes of Escape in full screen.
  await page.evaluate(() => document.exitFullscreen());
  await button(page, 'Full screen').click();
  await expect(button(page, 'Full screen')).toBeHidden();
  await page.keyboard.press('Escape');
  await expect(app.outline).toBeVisible();
  await expect(button(page, 'Present')).toBeFocused();
});

test('a cut and a tree follow the pointer, though they are magnified', async ({ app, page }) => {
  const tree = { id: 't', kind: 'model', formula: 'sales ~ area', learner: { kind: 'cart', cp: 0, minSplit: 2 } };
  await app.open(recipeWith({ analyses: [analyses[2], tree] }), DATA);
  await button(page, 'Present').click();
  async function drag(grip, follower, by) {
    await grip.hover();
    const [{ x, y, width, height }, before] = [await grip.boundingBox(), await follower.boundingBox()];
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + by, y + height / 2, { steps: 3 });
    await expect.poll(async () => Math.round((await follower.boundingBox()).x - before.x)).toBe(by);
    await page.mouse.up();
  }
  const cut = page.getByRole('slider', { name: 'Cut' });
  await drag(cut.locator('text'), cut.locator('rect'), -60);

  await button(page, 'Next result').click();
  await button(page, 'Unfold all').click();
  const [pane, slide] = [await page.getByRole('tree').boundingBox(), await app.main.boundingBox()];
  expect(pane.height).toBeLessThan(0.8 * slide.height);
  for (let times = 0; times < 3; times++) await button(page, 'Zoom in').click();
  await drag(page.getByRole('tree'), page.getByRole('treeitem').first(), 60);
});

test('a map fits on its slide', async ({ app, page }) => {
  await app.open(recipeWith({ analyses: [{ id: 'm', kind: 'mds', columns: ['area', 'sales'] }] }), DATA);
  await button(page, 'Present').click();
  await expect(app.main.getByRole('img', { name: 'Map', exact: true })).toBeInViewport({ ratio: 1 });
});

test('Play stays on a low slide, above the selection', async ({ app, page }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await app.open(recipeWith({ analyses: [{ id: 'w', kind: 'watch', x: 'area', y: 'sales' }] }), DATA);
  await button(page, 'Present').click();
  await button(page, 'Select rows in a box').press('Enter');
  await page.keyboard.press('Enter');
  await expect(button(page, 'Keep')).toBeVisible();
  await expect(button(page, 'Play')).toBeInViewport({ ratio: 1 });
});

test.describe('on a tablet', () => {
  test.use({ hasTouch: true, colorScheme: 'dark' });

  test('a tap selects the point under it, and buttons lead on', async ({ app, page }) => {
    await app.open(recipeWith({ remarks: 'Sixty shops.' }), DATA);
    await page.setViewportSize({ width: 820, height: 1100 });
    await button(page, 'Present').tap();
    await expect(app.main.getByText('Sixty shops.')).toBeVisible();
    await expect(app.main.getByText('Larger shops sell more.')).toBeHidden();
    await button(page, 'Next result').tap();
    await expect(app.main.getByText('Sixty shops.')).toBeHidden();
    const plot = app.main.locator('.plot').first();
    const isFitted = (element) => Math.abs(element.querySelector('svg').clientWidth - element.clientWidth) <= 1;
    await expect.poll(() => plot.evaluate(isFitted)).toBe(true);
    // Shop 20 has the highest sales.
    const { x, y, width, height } = await plot.locator('.point').nth(19).boundingBox();
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await button(page, 'Show').tap();
    await expect(page.getByRole('gridcell').first()).toHaveText('Shop 20');
    await button(page, 'Next result').tap();
    await expect(position(page)).toHaveText('1 of 3');
    await button(page, 'Next result').tap();
    await expect(position(page)).toHaveText('2 of 3');
    await app.settled();
    await app.expectAccessible();
    await button(page, 'Leave').tap();
    await expect(page.getByRole('banner')).toBeVisible();
  });
});
