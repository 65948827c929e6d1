import { button, expect, test } from './support/assay';

test.use({ hasTouch: true, viewport: { width: 390, height: 800 } });

test('on a phone the result has the screen, and the outline and the options are a tap away', async ({ app, page }) => {
  const { aside, main } = app;
  await app.openSample();
  await button(page, 'Steps and analyses').tap();
  await app.outline.getByRole('button', { name: 'Add analysis' }).tap();
  await page.getByRole('option', { name: /^Regression or classifier/ }).tap();
  await expect(main.getByRole('heading', { level: 1 })).toContainText('regression');
  await app.settled();
  expect(await main.boundingBox()).toMatchObject({ x: 0, width: 390, height: expect.closeTo(703, -1) });
  const overflows = (selector) => page.locator(selector).evaluate((each) => each.scrollWidth > each.clientWidth);
  for (const selector of ['html', '.top-bar', '.sheet-scroll']) expect(await overflows(selector), selector).toBe(false);
  await app.expectAccessible();

  await button(aside, 'Options').tap();
  const inputs = aside.getByRole('group', { name: 'Inputs' });
  const input = (name) => inputs.getByRole('checkbox', { name, exact: true });
  await button(inputs, 'Ways to choose Inputs').tap();
  await page.getByRole('menuitem', { name: 'Only the categories' }).tap();
  await expect(input('Bldg_Type')).toBeChecked();
  await expect(input('Lot_Area')).not.toBeChecked();
  await inputs.getByRole('searchbox').fill('*_a?ea');
  await button(inputs, 'All').tap();
  await expect(inputs.getByRole('checkbox', { checked: true })).toHaveCount(2);
  await expect(main.locator('.lede')).toBeInViewport();

  await button(page, 'More commands').tap();
  await page.getByRole('menuitem', { name: 'Present' }).tap();
  await expect(button(page, 'Leave')).toBeInViewport({ ratio: 1 });
});
