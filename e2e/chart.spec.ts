import { button, bytesSavedBy, expect, test, textFile } from './support/assay';

const TEAMS = ['<b>Web</b>', 'Shop'];
const rows = Array.from(
  { length: 60 },
  (_, i) => `${['East', 'North', 'West'][i % 3]},${TEAMS[i % 2]},${10 * (i % 6) + i / 2}`,
);

test('columns picked in the grid become bars of means by two groups, which select their rows and save', async ({
  app,
  page,
}) => {
  await app.open(textFile('sales.csv', `region,team,sales\n${rows.join('\n')}\n`));
  const head = (name) => page.getByRole('columnheader').filter({ hasText: name });
  await head('sales').locator('.grid-pick').click();
  await head('region')
    .getByText('region')
    .click({ modifiers: ['Shift'] });
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Shift+Space');
  const picked = page.getByRole('region', { name: 'Picked columns' });
  await expect(picked).toContainText('Across: region · Up: sales · Colour: team');
  await app.expectAccessible();
  await button(picked, 'Chart').click();
  await expect(app.main).toContainText('The mean of “sales” is highest for region “West” and team “Shop” (66)');

  const option = (name) => app.aside.getByLabel(name, { exact: true });
  await option('Error bars').selectOption('95% interval');
  await option('Order').selectOption('Largest first');
  await option('Value labels').check();
  const plot = app.main.getByRole('img', { name: 'Mean of sales by region and team' });
  await expect(plot.locator('.bartext')).toHaveText(['34.5', '55.5', '13.5', '66.0', '24.0', '45.0']);
  await expect(plot.locator('.xtick text')).toHaveText(['West', 'North', 'East']);
  await expect(plot.locator('.legendtext')).toHaveText(TEAMS);
  await expect(plot.locator('.yerror')).toHaveCount(6);
  await app.settled();
  await plot.locator('.bars .point').first().click({ force: true });
  await expect(page.getByRole('region', { name: 'Selection' })).toContainText('10 rows selected');

  await app.main.getByRole('button', { name: /^Save/ }).first().click();
  const svg = String(await bytesSavedBy(page.getByText(/SVG/).first()));
  expect(svg).toMatch(/(&lt;|&#60;)b(&gt;|&#62;)Web/);
  expect(svg).toContain('>66.0<');

  for (const [mark, drawn, count] of [
    ['Violins', 'path.box', 6],
    ['Lines', '.js-line', 2],
    ['Areas', '.js-fill', 2],
  ] as const) {
    await option('Mark').selectOption(mark);
    await expect(app.main.locator(`.plot .cartesianlayer ${drawn}`)).toHaveCount(count);
  }
});
