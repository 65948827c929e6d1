import { readFileSync } from 'node:fs';
import { button, expect, test, textFile } from './support/assay';
import { DATE, LINES, ORDERS, PRODUCTS, amountOf, productOf, workOn } from './support/retail';

test('four files become next quarter’s sales by category, and a table that follows the forecast', async ({
  app,
  page,
}) => {
  const { main } = app;
  const { item, select, enter, exported, openJoined } = workOn(app, page);
  await openJoined();

  await app.addAnalysis('Forecast');
  await expect(main.getByRole('heading', { level: 1 })).toHaveText('Forecast of amount');
  await select('Period').selectOption({ label: 'A row is a period' });
  await expect(main.getByRole('alert')).toContainText('has repeated dates');
  await button(main, 'Total by month').click();
  await select('For each: add a column').selectOption('category');
  await enter('Periods ahead', '3');
  await app.settled();
  await expect(main.locator('.lede')).toContainText(/The 3 months to .* add up to .* In a backtest from 3 origins/);
  const categories = [...new Set<string>(PRODUCTS.map(({ category }) => category))];
  const table = main.getByRole('table', { name: 'Series' });
  await expect(table.getByRole('rowheader')).toHaveCount(categories.length + 1);
  await table.getByRole('button', { name: categories[0] }).click();
  await expect(main.locator('.lede')).toContainText(`for “${categories[0]}”`);

  await button(main, 'Make a table of the forecasts').click();
  await expect(main.getByRole('heading', { level: 1 })).toContainText('Take the result');
  const rows = await exported();
  expect(rows).toHaveLength(3 * categories.length);
  expect(
    rows.every((row) => +row.lower_95 >= 0 && +row.lower_80 <= +row.forecast && +row.forecast < +row.upper_80),
  ).toBe(true);

  // The naive forecast repeats the last whole month, which can be totalled here.
  await item('Forecast of amount').click();
  await select('Method').selectOption({ label: 'Naive' });
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await page.reload();
  await button(main, 'Make a table of the forecasts').click();
  await expect(item('forecasts')).toHaveCount(1);
  const [first] = await exported();
  const lastMonth = new Date(Date.parse(first[DATE]) - 864e5).toISOString().slice(0, 7);
  const placed = new Set(ORDERS.filter((order) => order[DATE].startsWith(lastMonth)).map(({ order }) => order));
  const lines = LINES.filter((line) => placed.has(line.order) && productOf(line).category === first.category);
  expect(+first.forecast).toBeCloseTo(lines.reduce((sum, line) => sum + amountOf(line), 0));
});

test('missing future inputs are named, and typed prices move the forecast', async ({ app, page }) => {
  const { main } = app;
  const { enter, select } = workOn(app, page);
  const history = readFileSync('public/samples/synthetic-compost.csv', 'utf8').replace(/^.*,\n/gm, '');
  await app.open(textFile('compost.csv', history));
  await app.addAnalysis('Forecast');
  await select('Value').selectOption('bags');
  await enter('Periods ahead', '2');
  await select('Inputs: add a column').selectOption('price');
  await expect(main.getByRole('alert')).toContainText('“price” has no future value for 2 weeks, from 10 Mar 2025');
  await enter('price in 10 Mar 2025', '6');
  await enter('price in 17 Mar 2025', '4');
  const forecasts = main.getByRole('table', { name: 'Forecast' }).locator('td:nth-child(2)');
  await expect(forecasts).toHaveCount(2);
  const [dear, cheap] = (await forecasts.allInnerTexts()).map(Number.parseFloat);
  // Each unit of price was made to cost 80 bags.
  expect(cheap - dear).toBeGreaterThan(100);
  expect(cheap - dear).toBeLessThan(220);
  await app.expectAccessible();
});
