import { expect, recipeFile, test, textFile } from './support/assay';

const rows = Array.from({ length: 100 }, (_, i) => [i + 0.5, (i * 37) % 100, i % 7, i < 30 ? 'few' : 'many']);
const SCATTER = { kind: 'scatter', x: 'x', y: 'y', line: false };

async function open(app, analysis, lines = ['x,y,z,kind', ...rows]) {
  await app.open(recipeFile('d.csv', [{ id: 'a', ...analysis }]), textFile('d.csv', lines.join('\n')));
  await expect(app.main.locator('.plot .point').first()).toBeAttached();
}

const selection = (page) => page.getByRole('region', { name: 'Selection' });
const tool = (page, name) => page.getByRole('button', { name }).first();
const ticksOf = (page, axis = 'x') => page.locator(`.${axis}tick`).allTextContents();

async function press(page, key, times = 1) {
  for (let i = 0; i < times; i++) await page.keyboard.press(key);
}

test('the keys move and size a box, which selects the rows in the ranges that it reads out', async ({ app, page }) => {
  await open(app, SCATTER);
  await tool(page, 'Select rows in a box').press('Enter');
  await press(page, 'ArrowLeft', 3);
  await press(page, 'Shift+ArrowUp', 4);
  await press(page, 'Enter');
  const [left, right, low, high] = (await page.locator('.plot-room output').textContent()).match(/[\d.]+/g).map(Number);
  const inside = rows.filter(([x, y]) => x >= left && x <= right && y >= low && y <= high);
  expect(inside.length).toBeGreaterThan(10);
  await expect(selection(page)).toContainText(`${inside.length} rows selected`);
  await app.expectAccessible();
  await press(page, 'Escape');
  await expect(tool(page, 'Select rows in a box')).toBeFocused();
  await press(page, 'Enter');
  await press(page, 'Tab');
  await expect(page.getByRole('application')).toHaveCount(0);
  await expect(page.getByRole('button', { name: /^Decimals and APA style/ }).first()).toBeFocused();
});

test('a box selects the bars that it touches', async ({ app, page }) => {
  await open(app, { kind: 'distribution', column: 'kind' });
  await tool(page, 'Select rows in a box').press('Enter');
  await press(page, 'ArrowRight', 12);
  await press(page, 'Enter');
  await expect(selection(page)).toContainText('70 rows selected');
  await press(page, 'ArrowLeft', 24);
  await press(page, 'Enter');
  await expect(selection(page)).toContainText('100 rows selected');
});

test('a box passes over a group that is switched off in the legend', async ({ app, page }) => {
  await open(app, { kind: 'pca', columns: ['x', 'y'], colour: 'kind' });
  await page.locator('.legendtoggle').first().click();
  await expect(app.main.locator('.plot').first().locator('.legend .traces').first()).toHaveCSS('opacity', '0.5');
  await tool(page, 'Select rows in a box').press('Enter');
  await press(page, 'Shift+ArrowRight', 24);
  await press(page, 'Shift+ArrowUp', 24);
  await press(page, 'Enter');
  await expect(selection(page)).toContainText('70 rows selected');
});

test('the keys zoom one panel of a matrix with its column, and a selection keeps the zoom', async ({ app, page }) => {
  await open(app, { kind: 'scatter-matrix', columns: ['x', 'y'] });
  const whole = await ticksOf(page, 'x4');
  await tool(page, 'Zoom in on a box').press('Enter');
  await press(page, 'PageDown');
  await press(page, 'Enter');
  await expect(tool(page, 'Zoom out')).toBeVisible();
  await app.settled();
  const near = await ticksOf(page, 'x4');
  expect(near).not.toEqual(whole);

  await tool(page, 'Select rows in a box').press('Enter');
  await press(page, 'PageDown');
  await press(page, 'Enter');
  await expect(selection(page)).toBeVisible();
  await app.settled();
  expect(await ticksOf(page, 'x4')).toEqual(near);
  await tool(page, 'Zoom out').press('Enter');
  await expect.poll(() => ticksOf(page, 'x4')).toEqual(whole);
});

test.describe('far from Greenwich', () => {
  test.use({ timezoneId: 'America/Los_Angeles' });

  test('a box over dates selects the points inside it, zoomed or not', async ({ app, page }) => {
    const hours = Array.from({ length: 21 }, (_, i) => `2024-03-01 ${String(i).padStart(2, '0')}:00,${2 ** i}`);
    await open(app, { ...SCATTER, logY: true }, ['x,y', ...hours]);
    const select = async (count) => {
      await tool(page, 'Select rows in a box').press('Enter');
      await press(page, 'Enter');
      await expect(selection(page)).toContainText(`${count} rows selected`);
      await press(page, 'Escape');
    };
    await select(9);
    await tool(page, 'Zoom in on a box').press('Enter');
    await press(page, 'Enter');
    await expect(tool(page, 'Zoom out')).toBeVisible();
    await app.settled();
    await select(3);
  });
});

test.describe('by touch', () => {
  test.use({ hasTouch: true });

  /** Between two places, in shares of the plot's width and height. */
  async function drag(page, from, to) {
    const { x, y, width, height } = await page.locator('.nsewdrag').first().boundingBox();
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
    const along = (side, share) => from[side] + share * (to[side] - from[side]);
    const at = (share) => ({ x: x + width * along(0, share), y: y + height * along(1, share) });
    await touch('touchStart', at(0));
    for (const share of [0.25, 0.5, 0.75, 1]) await touch('touchMove', at(share));
    await touch('touchEnd');
  }

  test('a finger selects, zooms in and zooms out, and a tap selects a bar', async ({ app, page }) => {
    await open(app, { kind: 'distribution', column: 'kind' });
    const bar = await page.locator('.bars .point').first().boundingBox();
    await page.touchscreen.tap(bar.x + bar.width / 2, bar.y + bar.height / 2);
    await expect(selection(page)).toContainText('30 rows selected');

    await tool(page, 'Select rows in a box').tap();
    await expect(app.main).toContainText('Drag a box to select rows.');
    await app.settled();
    await drag(page, [0.6, 0.05], [0.8, 0.95]);
    await expect(selection(page)).toContainText('70 rows selected');

    const whole = await ticksOf(page);
    await tool(page, 'Zoom in on a box').tap();
    await app.settled();
    await drag(page, [0.2, 0.1], [0.5, 0.9]);
    await expect.poll(() => ticksOf(page)).not.toEqual(whole);
    await tool(page, 'Zoom out').tap();
    await expect.poll(() => ticksOf(page)).toEqual(whole);
  });

  test('a finger turns a cloud', async ({ app, page }) => {
    await open(app, { kind: 'scatter-3d', x: 'x', y: 'y', z: 'z' });
    const point = page.locator('.scatterlayer .point').first();
    const before = await point.getAttribute('transform');
    await drag(page, [0.3, 0.5], [0.7, 0.6]);
    await expect(point).not.toHaveAttribute('transform', before);
  });
});
