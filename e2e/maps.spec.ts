import { expect, test, textFile } from './support/assay';

const NAMES = ['<b>Noon</b>', 'One', 'Two', 'Three', 'Four', 'Five', 'Six', 'Seven', 'Eight', 'Nine', 'Ten', 'Eleven'];
const csv = (name, rows) => textFile(name, rows.map((row) => `${row.join()}\n`).join(''));

/** The lower triangle of similarities that fade with the way round a clock. */
const CLOCK = csv('clock.csv', [
  ['hour', ...NAMES],
  ...NAMES.map((name, i) => [name, ...NAMES.slice(0, i + 1).map((_, j) => 0.6 ** Math.min(i - j, 12 - i + j))]),
]);

const SHOPS = csv('shops.csv', [
  ['shop', 'sales', 'staff', 'area', 'age'],
  ...Array.from({ length: 40 }, (_, i) => [
    `Shop number ${i}`,
    3 * i + (i % 7),
    i + 9 * (i % 3),
    (i * 17) % 23,
    (i * i) % 11,
  ]),
]);

const boxesOf = (locator) => locator.evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
const namesIn = (plot) => plot.locator('.textpoint text');

async function expectApart(plot) {
  const boxes = await boxesOf(namesIn(plot));
  const shared = (a, b, low, high) => Math.min(a[high], b[high]) - Math.max(a[low], b[low]);
  const overlap = (a, b) => shared(a, b, 'left', 'right') > 0 && shared(a, b, 'top', 'bottom') > 3;
  expect(boxes.length).toBeGreaterThan(3);
  expect(boxes.filter((a, i) => boxes.slice(i + 1).some((b) => overlap(a, b)))).toEqual([]);
}

test('a triangle of similarities becomes a round map, and then columns', async ({ app, page }) => {
  await app.open(CLOCK);
  await app.addAnalysis('Multidimensional scaling');
  await expect(app.main).toContainText('Classical map of similarities');
  await expect(app.main.getByRole('button', { name: 'Place new rows' })).toBeHidden();
  await app.main.getByRole('button', { name: 'Use the non-metric method' }).click();
  await expect(app.main).toContainText('its stress is 0.000');
  await app.settled();

  const map = page.getByRole('img', { name: 'Map', exact: true });
  await expect(namesIn(map)).toHaveText(NAMES);
  await map.scrollIntoViewIfNeeded();
  const dots = await boxesOf(map.locator('.points .point'));
  const across = dots.slice(0, 6).map(({ x, y }, i) => Math.hypot(x - dots[i + 6].x, y - dots[i + 6].y));
  expect(Math.max(...across) / Math.min(...across)).toBeLessThan(1.02);
  await app.expectAccessible();

  await page.mouse.move(dots[3].x + 3, dots[3].y + 3, { steps: 3 });
  await expect(map.locator('.hovertext')).toContainText('Three');
  await page.mouse.click(dots[3].x + 3, dots[3].y + 3);
  await expect(page.getByText('1 row selected')).toBeVisible();

  await app.aside.getByRole('textbox', { name: 'Dimensions' }).fill('3');
  await expect(page.getByRole('tab', { name: '3-D' })).toBeVisible();
  await app.settled();
  const before = await boxesOf(namesIn(map));
  await map.press('ArrowRight');
  await expect.poll(() => boxesOf(namesIn(map))).not.toEqual(before);
  await expectApart(map);

  await app.main.getByRole('button', { name: 'Add coordinates to the table' }).click();
  await expect(app.outline).toContainText('3 columns added');
});

test('a biplot keeps its names apart, zoomed or not', async ({ app, page }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await app.open(SHOPS);
  await app.addAnalysis('Principal components');
  const biplot = page.getByRole('img', { name: 'Biplot' });
  await expect(namesIn(biplot).filter({ hasText: /^(sales|staff|area|age)$/ })).toHaveCount(4);
  await expectApart(biplot);
  await app.expectAccessible();

  const count = await namesIn(biplot).count();
  const { x, y, width, height } = await biplot.boundingBox();
  await page.getByRole('button', { name: 'Zoom in on a box' }).first().click();
  await expect(biplot.locator('.nsewdrag')).toBeAttached();
  await page.mouse.move(x + 0.35 * width, y + 0.3 * height);
  await page.mouse.down();
  await page.mouse.move(x + 0.7 * width, y + 0.65 * height, { steps: 5 });
  await page.mouse.up();
  await expect.poll(() => namesIn(biplot).count()).toBeLessThan(count);
  await expectApart(biplot);
  // On a busy machine two clicks can fall too far apart to count as a double one.
  await expect(async () => {
    await page.mouse.dblclick(x + 100, y + 30);
    await expect(namesIn(biplot)).toHaveCount(count, { timeout: 3000 });
  }).toPass();
});
