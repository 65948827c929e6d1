import { expect, test, textFile } from './support/assay';

const ODD = textFile(
  'odd.csv',
  `__proto__,<b>bold</b>,${'a very long name '.repeat(12)}\n3,<i>x</i>,1\n1,constructor,2\n,y,3\n2,y,4\n`,
);
const column = (page, at) => page.locator(`[role=gridcell][aria-colindex="${at + 1}"]`);
const press = async (page, ...keys) => {
  for (const key of keys) await page.keyboard.press(key);
};

test('the keyboard sorts, corrects and reaches the menus, whatever the names', async ({ app, page }) => {
  await app.open(ODD);
  await expect(column(page, 2).first()).toHaveText('<i>x</i>');
  await app.expectAccessible();
  await page.getByRole('grid').focus();
  await press(page, 'ArrowUp', 'Space');
  await expect(column(page, 1)).toHaveText(['1', '2', '3', 'missing']);
  await press(page, 'ArrowDown', 'Enter', '9', 'Enter');
  await expect(column(page, 1)).toHaveText(['2', '3', '9', 'missing']);
  await expect(app.outline).toContainText('Correct __proto__ in row 2');
  await press(page, 'Enter', 'x', 'Enter');
  await expect(page.getByRole('alert')).toContainText('“x” is not one');
  await press(page, 'ArrowUp', 'ArrowRight', 'Enter');
  await expect(page.getByRole('menuitem').first()).toBeFocused();
  await press(page, 'End', 'Enter');
  await expect(app.outline).toContainText('Drop <b>bold</b>');
  await expect(page.getByRole('grid')).toBeFocused();
});

test('a long table scrolls to its last row and is searched', async ({ app, page }) => {
  const lines = Array.from({ length: 400_000 }, (_, row) => `${row + 1},${row === 123_456 ? 'needle' : 'hay'}`);
  await app.open(textFile('long.csv', `n,kind\n${lines.join('\n')}`));
  await page.getByRole('grid').press('Control+End');
  await expect(column(page, 1).last()).toHaveText('400000');
  await expect(column(page, 1).last()).toBeInViewport({ ratio: 0.9 });
  await page.getByLabel('Search the data').fill('NEED');
  await expect(column(page, 1)).toHaveText(['123457']);
  await page.getByLabel('Search the data').fill('thread');
  await expect(page.getByRole('grid')).toContainText('No row matches');
});

test('a wide table goes to a column by its name', async ({ app, page }) => {
  const line = (cell) => Array.from({ length: 500 }, (_, at) => cell(at)).join();
  await app.open(textFile('wide.csv', [line((at) => `c${at}`), line((at) => at), line(() => 0.5)].join('\n')));
  await page.getByPlaceholder('Go to a column').fill('c437');
  await page.getByRole('option', { name: 'c437' }).click();
  await expect(page.getByRole('gridcell', { name: '437' })).toBeInViewport();
  expect(await page.getByRole('columnheader').count()).toBeLessThan(20);
});

test.describe('by touch', () => {
  test.use({ hasTouch: true, viewport: { width: 820, height: 1100 } });

  test('a second tap corrects a cell, and a tap elsewhere keeps what was typed', async ({ app, page }) => {
    await app.choose(ODD);
    await column(page, 1).first().tap();
    await column(page, 1).first().tap();
    await page.getByLabel('__proto__ in row 1').fill('7');
    await column(page, 1).last().tap();
    await expect(column(page, 1)).toHaveText(['7', '1', 'missing', '2']);
    await page.getByRole('button', { name: '__proto__', exact: true }).tap();
    await expect(column(page, 1)).toHaveText(['1', '2', '7', 'missing']);
  });
});

test('long text keeps its end in sight, and a computed number is rounded', async ({ app, page }) => {
  await app.open(
    textFile(
      'long.csv',
      `place,ratio\nThe distribution centre of district 17,${-1 / 300}\nThe distribution centre of district 18,2.5\n`,
    ),
  );
  const [place, ratio] = [0, 1].map((at) => page.getByRole('gridcell').nth(at));
  await expect(ratio).toHaveText('-0.003333333');
  await expect(place).toHaveText('The distribution centre of district 17');
  expect(await place.evaluate((cell) => cell.scrollWidth - cell.clientWidth)).toBe(0);
});
