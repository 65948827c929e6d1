import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { crc32 } from 'node:zlib';
import { button, bytesSavedBy, downloadBy, expect, recipeFile, test, textFile } from './support/assay';

const rows = Array.from({ length: 100 }, (_, i) => [i + 0.5, (i * 37) % 100, i % 7, i < 30 ? 'few' : 'many']);
const SCATTER = { id: 'points', kind: 'scatter', x: 'x', y: 'y', colour: 'kind', line: false };
const TREE = { id: 'tree', kind: 'model', formula: 'kind ~ x + y', learner: { kind: 'cart' }, title: 'The tree' };
const TITLE = '<b>Ωmega</b> & %{x}';
const RED = 'rgb(170, 0, 0)';

async function open(app, analyses, more?) {
  await app.open(recipeFile('d.csv', analyses, more), textFile('d.csv', ['x,y,z,kind', ...rows].join('\n')));
  await expect(app.main.locator('.plot .point').first()).toBeAttached();
}

test('a figure takes the user’s words, ranges and colours, which hold on to their columns', async ({
  app,
  page,
}, info) => {
  await open(app, [SCATTER, TREE]);
  const runs = () => page.evaluate(() => performance.getEntriesByName('analyse').length);
  const before = await runs();
  await button(page, 'Edit this figure').click();
  for (const [label, text] of [
    ['Figure title', TITLE],
    ['Up: title', '<i>Height</i>'],
    ['Up: To', '400'],
  ]) {
    await page.getByLabel(label).fill(text);
    await page.keyboard.press('Enter');
  }
  await page.getByLabel('Legend').selectOption('Below');
  await page.getByLabel('Colour of few').fill('#aa0000');
  async function expectEdited(scope) {
    await app.settled();
    await expect(scope.getByRole('heading', { name: TITLE })).toBeVisible();
    await expect(scope.locator('.ytitle').first()).toHaveText('<i>Height</i>');
    await expect(scope.locator('.plot, .picture').first().locator('.ytick', { hasText: '400' })).toBeVisible();
    await expect(scope.locator('.legend .scatterpts').first()).toHaveCSS('fill', RED);
    const [legend, axis] = await Promise.all(
      ['.legend', '.xtitle'].map((part) => scope.locator(part).first().boundingBox()),
    );
    expect(legend.y).toBeGreaterThan(axis.y + axis.height - 1);
  }
  await expectEdited(app.main);
  expect(await runs()).toBe(before);
  await app.expectAccessible();
  await page.getByLabel('Up: From').press('Escape');
  await expect(button(page, 'Edit this figure')).toBeFocused();

  await app.aside.getByLabel('Up', { exact: true }).selectOption('z');
  await expect(page.locator('.ytitle')).toHaveText('z');
  await expect(page.locator('.ytick', { hasText: '400' })).toHaveCount(0);
  await button(page, 'Undo').click();
  await expectEdited(app.main);

  await app.outline.getByRole('button', { name: 'The tree' }).click();
  await expect(page.locator('.tree-legend span').first()).toHaveCSS('background-color', RED);

  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('menuitem', { name: /Report/ }).click();
  await (await downloadBy(button(page, 'Save the report'))).saveAs(info.outputPath('report.html'));
  const report = await page.context().browser().newPage();
  await report.goto(pathToFileURL(info.outputPath('report.html')).href);
  await expectEdited(report);
  await expect(report.locator('.tree-legend span').first()).toHaveCSS('background-color', RED);
  await report.close();
});

test('a figure is copied and saved at its size, with its title and font, on white', async ({ app, page, context }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await open(app, [{ ...SCATTER, figures: [{ figure: ['Scatter plot'], title: TITLE }] }, TREE]);
  async function choose(item, name = `Save ${TITLE}`) {
    await button(page, name).click();
    await page.getByRole('menuitem', { name: item }).click();
  }
  await choose('Choose a size');
  await page.getByLabel('Size', { exact: true }).last().selectOption('A journal’s column');
  const png = await bytesSavedBy(button(page, 'Save as PNG'));
  // 85 × 75 mm at 300 dpi, which is 11,811 pixels a metre.
  expect([16, 20].map((at) => png.readUInt32BE(at))).toEqual([1004, 886]);
  const at = png.indexOf('pHYs');
  expect([4, 8, 13].map((by) => png.readUInt32BE(at + by))).toEqual([11_811, 11_811, crc32(png.subarray(at, at + 13))]);

  const read = (svg) =>
    page.evaluate((text) => {
      const root = new DOMParser().parseFromString(text, 'image/svg+xml').documentElement;
      return {
        width: root.getAttribute('width'),
        texts: Array.from(root.querySelectorAll('text'), ({ textContent }) => textContent),
        fonts: root.querySelector('style').textContent.match(/data:font\/woff2;base64,d09GMg/g).length,
        hasDarkPaper: /#171c20|23, 28, 32/.test(text),
      };
    }, String(svg));
  await choose('Choose a size');
  await expect(page.getByRole('img', { name: 'as it will be saved' })).toBeVisible();
  await app.expectAccessible();
  // The title needs the font's Greek part as well.
  expect(await read(await bytesSavedBy(button(page, 'Save as SVG')))).toEqual({
    width: '85mm',
    texts: expect.arrayContaining([TITLE, 'few', 'x', 'y']),
    fonts: 2,
    hasDarkPaper: false,
  });

  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await choose('Copy as an image');
  await expect(page.getByText('The figure is copied.')).toBeVisible();
  const corner = await page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    const canvas = new OffscreenCanvas(1, 1).getContext('2d');
    canvas.drawImage(await createImageBitmap(await item.getType('image/png')), 0, 0);
    return [...canvas.getImageData(0, 0, 1, 1).data];
  });
  expect(corner).toEqual([255, 255, 255, 255]);

  await app.outline.getByRole('button', { name: 'The tree' }).click();
  await button(page, 'Save Tree for kind').click();
  const tree = await downloadBy(page.getByRole('menuitem', { name: 'Save as SVG' }));
  expect(await read(readFileSync(await tree.path()))).toMatchObject({
    texts: expect.arrayContaining(['Tree for kind', 'few', 'many']),
    hasDarkPaper: false,
  });
});

test('a drag with Shift adds to the selection', async ({ app, page }) => {
  await open(app, [SCATTER]);
  const area = await page.locator('.nsewdrag').boundingBox();
  async function drag(from, to) {
    await page.mouse.move(area.x + from * area.width, area.y + 2);
    await page.mouse.down();
    await page.mouse.move(area.x + to * area.width, area.y + area.height - 2, { steps: 4 });
    await page.mouse.up();
  }
  const selection = page.getByRole('region', { name: 'Selection' });
  await drag(0.01, 0.5);
  await expect(selection).toContainText('50 rows selected');
  await app.settled();
  await page.keyboard.down('Shift');
  await drag(0.99, 0.4);
  await page.keyboard.up('Shift');
  await expect(selection).toContainText('100 rows selected');
  await app.settled();
  await drag(0.99, 0.5);
  await expect(selection).toContainText('50 rows selected');
});
