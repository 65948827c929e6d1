import { IS_THOROUGH } from '../test/support/effort.js';
import { bytesSavedBy, expect, test } from './support/assay';

async function chooseModel(app, label) {
  await app.aside.getByLabel('Model', { exact: true }).selectOption({ label });
  await app.settled();
}

async function growCart(app) {
  await app.openSample();
  await app.addAnalysis('Regression or classifier');
  await chooseModel(app, 'CART tree');
  await expect(app.main.getByRole('tree')).toBeVisible();
}

/** With no button's tooltip open. */
async function expectAccessibleAtRest(app, page) {
  await page.mouse.move(0, 0);
  await page.getByRole('tree').focus();
  await expect(page.getByRole('tooltip')).toHaveCount(0);
  await app.expectAccessible();
}

const leftOf = async (node) => (await node.boundingBox()).x;

for (const colorScheme of IS_THOROUGH ? ['light', 'dark'] : ['light']) {
  test(`a tree folds, selects, prunes and gives rules, in the ${colorScheme} theme`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await growCart(app);
    const nodes = page.getByRole('treeitem');
    await nodes.first().click();
    await expect(page.getByText('2,051 rows selected')).toBeVisible();
    await expect(page.getByRole('table', { name: 'Competing splits' }).getByRole('rowheader')).toHaveCount(5);
    await expect(page.getByRole('table', { name: 'Surrogates' })).toBeVisible();
    await app.expectAccessible();

    await page.keyboard.press('ArrowLeft');
    await expect(nodes).toHaveCount(1);
    await nodes.first().locator('[data-folds]').click();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    const [rows] = /[\d,]+ rows/.exec(await nodes.nth(1).locator('title').textContent());
    await expect(page.getByText(`${rows} selected`)).toBeVisible();

    const point = page.getByRole('img', { name: 'Error by size of tree' }).locator('.scatterlayer .point').nth(2);
    await point.scrollIntoViewIfNeeded();
    await point.click({ force: true });
    await expect(app.main).toContainText('The tree has 3 leaves');
    await expect(nodes).toHaveCount(5);

    await page.getByRole('tab', { name: 'Rules' }).click();
    const rules = page.getByRole('table', { name: 'Rules' });
    const prices = async () =>
      (await rules.locator('tbody td:nth-child(2)').allTextContents()).map((text) => Number(text.replaceAll(',', '')));
    await rules.getByRole('button', { name: 'Then Sale_Price' }).click();
    const falling = await prices();
    expect(falling).toEqual([...new Set(falling)].sort((a, b) => b - a));
    await rules.getByRole('button', { name: 'Then Sale_Price' }).click();
    expect(await prices()).toEqual(falling.toReversed());
    await expectAccessibleAtRest(app, page);
  });
}

test('a large tree zooms, pans by mouse, key and touch, and saves whole', async ({ app, page, context }) => {
  await growCart(app);
  await app.aside.getByLabel('Complexity (cp)').fill('0');
  await expect(app.main).toContainText(/The tree has \d{3} leaves/);
  await app.settled();
  await page.getByRole('button', { name: 'Unfold all' }).click();
  const [tree, nodes] = [page.getByRole('tree'), page.getByRole('treeitem')];
  await expect(nodes.nth(200)).toBeAttached();
  await tree.evaluate((element) => element.scrollIntoView({ block: 'center' }));
  await expectAccessibleAtRest(app, page);

  const box = await tree.boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const step = async () => (await leftOf(nodes.nth(2))) - (await leftOf(nodes.nth(1)));
  const fitted = await step();
  const device = await context.newCDPSession(page);
  for (const [type, reach] of [['touchStart', 40], ['touchMove', 80], ['touchMove', 120], ['touchEnd']]) {
    const touchPoints = reach ? [-1, 1].map((side, id) => ({ id, x: x + side * reach, y })) : [];
    await device.send('Input.dispatchTouchEvent', { type, touchPoints });
  }
  await expect.poll(step).toBeGreaterThan(2 * fitted);

  const start = await leftOf(nodes.first());
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 100, y, { steps: 4 });
  await page.mouse.up();
  await expect.poll(() => leftOf(nodes.first())).toBeCloseTo(start + 100, 0);
  await expect(page.getByText('rows selected')).toBeHidden();
  await tree.press('Shift+ArrowRight');
  await expect.poll(() => leftOf(nodes.first())).toBeCloseTo(start + 20, 0);
  await tree.press('0');
  await expect.poll(step).toBeCloseTo(fitted, 0);

  async function saved(format) {
    await page.getByRole('button', { name: 'Save Tree for Sale_Price' }).click();
    return (await bytesSavedBy(page.getByRole('menuitem', { name: `Save as ${format}` }))).toString('latin1');
  }
  expect((await saved('SVG')).match(/class="tree-card"/g)).toHaveLength(await nodes.count());
  expect((await saved('PNG')).slice(1, 4)).toBe('PNG');
});

test('ID3 starts with bins, gets them back in one click, and merges branches with the same outcome', async ({
  app,
  page,
}) => {
  await growCart(app);
  await app.aside.getByLabel('Target', { exact: true }).selectOption({ label: 'Central_Air' });
  await chooseModel(app, 'ID3 tree');
  const bins = app.aside.getByLabel('Bins for numbers');
  await expect(bins).toHaveValue('4');
  await bins.fill('');
  await bins.blur();
  await expect(page.getByRole('alert')).toContainText('“Year_Built”');
  await app.expectAccessible();
  await page.getByRole('button', { name: 'Cut numbers into 4 bins for ID3' }).click();
  await page.getByRole('button', { name: 'Unfold all' }).click();
  const merged = await page.getByRole('treeitem').count();
  await page.getByRole('button', { name: 'Merge branches with the same outcome' }).click();
  await expect(page.getByRole('treeitem').nth(merged)).toBeAttached();
  await expectAccessibleAtRest(app, page);
});
