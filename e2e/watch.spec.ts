import { readFileSync } from 'node:fs';
import { expect, recipeFile, test, textFile } from './support/assay';

const CSV = [
  'width,height,<b>kind</b>',
  ...Array.from({ length: 90 }, (_, i) => {
    const group = i % 3;
    return `${4 * group + ((i * 37) % 29) / 10},${3 * (group % 2) + ((i * 53) % 31) / 10},${['a', '<i>b', '__proto__'][group]}`;
  }),
].join('\n');

const open = (app, ...analyses) => app.open(recipeFile('d.csv', analyses), textFile('d.csv', CSV));

async function show(app, analysis) {
  await open(app, { id: 'a', ...analysis });
  await app.outline.getByRole('listitem').last().getByRole('button').click();
  await app.settled();
}

function partsOf(page) {
  const player = page.getByRole('region', { name: 'Step by step' });
  return {
    player,
    button: (name) => player.getByRole('button', { name }),
    scrubber: player.getByRole('slider', { name: 'Step' }),
    sentence: player.locator('.watch-say'),
    picture: () =>
      player
        .locator('canvas')
        .first()
        .evaluate((canvas) => canvas.toDataURL()),
  };
}

/** With the pointer away, since a tooltip floats outside every landmark. */
async function expectAccessible(app, page) {
  await page.mouse.move(0, 0);
  await expect(page.getByRole('tooltip')).toHaveCount(0);
  await app.settled();
  await app.expectAccessible();
}

/** A finger's drag between two places, as shares of an element. */
async function swipe(page, element, ...places) {
  const { x, y, width, height } = await element.boundingBox();
  const session = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  const [from, to] = places.map(([across, down]) => ({ x: x + across * width, y: y + down * height }));
  await touch('touchStart', [from]);
  await touch('touchMove', [{ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }]);
  await touch('touchMove', [to]);
  await touch('touchEnd', []);
}

test.use({ reducedMotion: 'reduce' });

test('k-means steps, plays and rewinds, and starts again from a moved centre', async ({ app, page }) => {
  const { button, scrubber, sentence, picture } = partsOf(page);
  await show(app, { kind: 'kmeans', k: 3 });
  await page.getByRole('button', { name: 'Watch it step by step' }).click();
  await expect(sentence).toContainText('3 centres start on points picked at random');
  const first = await picture();

  await button('Step forward').click();
  await expect(sentence).toContainText('Each point joins its nearest centre');
  await expect.poll(picture).not.toBe(first);
  await page.keyboard.press('ArrowRight');
  await expect(sentence).toContainText('Each centre moves');
  await page.keyboard.press('Home');
  await expect.poll(picture).toBe(first);

  for (const speed of [1, 2]) await button(`Speed: ${speed}×`).click();
  await button('Play').click();
  await expect(button('Replay')).toBeVisible();
  await expect(sentence).toContainText('k-means has settled');

  const centre = button('Centre 1');
  const field = await page.locator('.watch-field').boundingBox();
  await centre.hover();
  await page.mouse.down();
  await page.mouse.move(field.x + 30, field.y + 30, { steps: 3 });
  await page.mouse.up();
  await expect(sentence).toContainText('start where you put them');
  await expect(scrubber).toHaveValue('0');
  await app.settled();
  const dragged = await centre.boundingBox();
  expect(
    Math.hypot(dragged.x + dragged.width / 2 - field.x - 30, dragged.y + dragged.height / 2 - field.y - 30),
  ).toBeLessThan(3);

  await centre.press('Shift+ArrowRight');
  await expect.poll(async () => (await centre.boundingBox()).x - dragged.x).toBeGreaterThan(field.width / 11);
  await expectAccessible(app, page);
});

test('points are painted and erased by pointer and by keyboard, and undone', async ({ app, page }) => {
  const { button, sentence } = partsOf(page);
  await open(app);
  await app.outline.getByRole('button', { name: 'Add analysis' }).click();
  await page.getByRole('textbox', { name: 'Add an analysis' }).fill('tree');
  await page.getByRole('option', { name: /Watch an algorithm/ }).click();
  await expect(sentence).toContainText('Before any split');
  await button('Blank').click();
  await expect(sentence).toHaveText('Paint points of at least two classes to begin.');
  const canvas = button('Canvas');
  await canvas.click({ position: { x: 40, y: 40 } });
  await button('Paint class C').click();
  for (const key of ['Shift+ArrowRight', 'Shift+ArrowRight', 'Shift+ArrowRight', 'Enter']) await canvas.press(key);
  await expect(app.main).toContainText('With 2 leaves it gets every point right');
  await expectAccessible(app, page);

  await button('Erase points').click();
  await canvas.click({ position: { x: 40, y: 40 } });
  await expect(sentence).toContainText('Paint points of at least two classes');
  await button('Moons').click();
  await expect(sentence).toContainText('240 points');
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(sentence).toContainText('Paint points of at least two classes');
});

test('a link plays the same painted points', async ({ app, page }) => {
  const { button, sentence } = partsOf(page);
  const painted = [
    [1, 1, 0],
    [2, 1, 0],
    [8, 9, 1],
  ];
  await show(app, { kind: 'watch', algorithm: 'tree', points: 'painted', painted });
  await page.getByRole('button', { name: 'Share' }).click();
  await page.getByLabel('Include the data').check();
  await app.settled();
  const link = await page.getByLabel(/^Link, /).inputValue();
  await page.goto('about:blank');
  await page.goto(link);
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await button('Skip to the end').click();
  await expect(sentence).toContainText('parts 3 points into 2 (all “A”) and 1 (all “B”)');
});

test('a box selects rows, which then stand out, and a step is explained and saved', async ({ app, page }) => {
  const { button, picture } = partsOf(page);
  const selection = page.getByRole('region', { name: 'Selection' });
  await open(app, { id: 'w', kind: 'watch', algorithm: 'tree', x: 'width', y: 'height' });
  await button('Skip to the end').click();
  const whole = await picture();
  const { x, y, width, height } = await page.locator('.watch-field').boundingBox();
  await page.mouse.move(x + 2, y + 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 3, y + height + 20, { steps: 2 });
  await page.mouse.up();
  await expect(selection).toContainText('30 rows selected');
  await expect.poll(picture).not.toBe(whole);
  await page.mouse.click(x + 4, y + 4);
  await expect(selection).toBeHidden();
  await expect.poll(picture).toBe(whole);

  await button('Select rows in a box').press('Enter');
  for (let step = 0; step < 12; step++) await page.keyboard.press('Shift+ArrowUp');
  await page.keyboard.press('Enter');
  await expect(selection).toContainText('30 rows selected');
  await page.keyboard.press('Escape');
  await expect(button('Select rows in a box')).toBeFocused();

  await button('Training error').hover();
  await expect(page.getByRole('tooltip', { name: 'wrong class' })).toBeVisible();
  const saving = page.waitForEvent('download');
  await button('Save Step 2').press('Enter');
  await page.getByRole('menuitem', { name: 'Save as SVG' }).press('Enter');
  expect(readFileSync(await (await saving).path(), 'utf8')).toMatch(/^<svg.*width.*height/s);
});

test('every algorithm plays to its end, in the dark on a tablet', async ({ app, page }) => {
  const { player, button, sentence, picture } = partsOf(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  await show(app, { kind: 'watch' });
  await page.setViewportSize({ width: 820, height: 1100 });
  const OPENINGS = {
    'Gaussian mixture (EM)': /bell-shaped/,
    'Hierarchical clustering': /a group of its own/,
    DBSCAN: /counts its neighbours/,
    'Multidimensional scaling': /start at random/,
    'Decision tree': /Before any split/,
    AdaBoost: /the same weight/,
    'Neural network': /random starting weights/,
    'Over-fitting by degree': /At degree 0/,
    'Over-fitting by depth': /At depth 1/,
  };
  for (const [algorithm, opening] of Object.entries(OPENINGS)) {
    await app.aside.getByRole('combobox', { name: 'Algorithm' }).selectOption({ label: algorithm });
    await expect(sentence).toContainText(opening);
    const first = await picture();
    await button('Skip to the end').click();
    await expect(sentence).not.toContainText(opening);
    await expect.poll(picture).not.toBe(first);
    if (algorithm !== 'Decision tree') continue;
    await expect(player.getByRole('listitem')).toHaveText(['<b>kind</b>', '<i>b', '__proto__', 'a']);
    await expect(player.getByRole('img', { name: 'The tree' })).toBeInViewport({ ratio: 1 });
    await expectAccessible(app, page);
  }
});

test.describe('on a touch screen', () => {
  test.use({ hasTouch: true });

  test('a finger moves a centre, selects once the tool is chosen, and paints', async ({ app, page }) => {
    const { button, sentence } = partsOf(page);
    const field = page.locator('.watch-field');
    await show(app, { kind: 'watch', x: 'width', y: 'height' });
    await swipe(page, button('Centre 3'), [0.5, 0.5], [1.5, 1.5]);
    await expect(sentence).toContainText('start where you put them');
    await app.settled();
    // A tap straight after a flick would only stop that.
    await button('Select rows in a box').click();
    await swipe(page, field, [0.01, 0.01], [0.33, 0.99]);
    await expect(page.getByRole('region', { name: 'Selection' })).toContainText('30 rows selected');
    await button('Blank').click();
    await expect(sentence).toContainText('Paint at least');
    await app.settled();
    await swipe(page, field, [0.2, 0.2], [0.8, 0.6]);
    await expect(sentence).toContainText('3 centres start');
  });

  test('a tap paints and steps', async ({ app, page }) => {
    const { button, sentence } = partsOf(page);
    await show(app, { kind: 'watch', algorithm: 'hierarchical', points: 'painted', k: 2 });
    for (const x of [40, 60, 300]) {
      await button('Canvas').tap({ position: { x, y: 50 } });
      await app.settled();
    }
    await expect(sentence).toContainText('Each of the 3 points');
    await button('Skip to the end').tap();
    await expect(sentence).toContainText('2 clusters, of 2 and 1 points');
  });
});
