import { expect, recipeFile, test, textFile } from './support/assay';

const rows = Array.from({ length: 8000 }, (_, i) => `${i % 97},${i % 13},${3 * (i % 97) + ((i * i) % 31)}`);
const model = { id: 'm', kind: 'model', formula: 'y ~ a + b', learner: { kind: 'linear' } };

test('a large fit is diagnosed when a tab asks, and again after a change', async ({ app, page }) => {
  await app.open(recipeFile('d.csv', [model]), textFile('d.csv', `a,b,y\n${rows.join('\n')}\n`));
  await expect(app.main.getByRole('table', { name: 'Coefficients' })).toBeVisible();
  const requests = () => page.evaluate(() => performance.getEntriesByName('analyse').length);
  const before = await requests();

  await page.getByRole('tab', { name: 'Checks' }).click();
  await expect(app.main).toContainText('Breusch-Pagan (2 df)');
  await page.getByRole('tab', { name: 'ANOVA' }).click();
  await page.getByRole('tab', { name: 'Checks' }).click();
  await app.settled();
  expect(await requests()).toBe(before + 1);

  await app.aside.getByRole('checkbox', { name: 'b', exact: true }).uncheck();
  await expect(app.main).toContainText('Breusch-Pagan (1 df)');
  await app.settled();
});
