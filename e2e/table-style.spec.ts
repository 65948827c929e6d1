import { button, bytesSavedBy, expect, recipeFile, test, textFile } from './support/assay';

const CSV = ['y,group', ...Array.from({ length: 40 }, (_, i) => `${(i % 7) + 9 * (i % 2)},${'ab'[i % 2]}`)].join('\n');

test('the table style reruns nothing, and reaches the clipboard and the report', async ({ app, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await app.open(recipeFile('d.csv', [{ id: 'g', kind: 'groups', column: 'y', by: 'group' }]), textFile('d.csv', CSV));
  await app.outline.getByRole('button', { name: /by group/ }).click();
  const tests = page.getByRole('table', { name: 'Tests' });
  const welch = tests.getByRole('row', { name: /Welch/ }).getByRole('cell');
  await expect(welch).toHaveText([/^−?\d+\.\d{3}$/, /^3\d\.\d\d$/, '< 0.001']);
  async function copied() {
    await page.getByRole('button', { name: 'Copy Tests' }).click();
    await expect(button(page, 'Copied')).toBeVisible();
    return page.evaluate(async () => (await (await navigator.clipboard.read())[0].getType('text/html')).text());
  }
  expect(await copied()).toMatch(/>\d\.\d\de-\d+</);

  const runs = () => page.evaluate(() => performance.getEntriesByName('analyse').length);
  const before = await runs();
  await button(page, 'Decimals and APA style').last().click();
  await page.getByRole('combobox', { name: 'Decimals' }).selectOption('1');
  await page.getByRole('checkbox', { name: 'APA style' }).check();
  await page.keyboard.press('Escape');
  await expect(welch).toHaveText([/^−?\d+\.\d$/, /^3\d\.\d$/, '< .001']);
  await expect(tests.locator('i')).toHaveText(['df', 'p', 't', 'W']);
  expect(await runs()).toBe(before);
  expect(await copied()).toMatch(/<i>p<\/i>.*&lt; \.001/s);

  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: /Report/ }).click();
  expect(String(await bytesSavedBy(button(page, 'Save the report')))).toMatch(/data-apa.*<i>t<\/i>.*&#60; \.001/s);
  await button(page, 'Undo').click();
  await expect(welch.last()).toHaveText('< 0.001');
});
