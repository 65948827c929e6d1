import { expect, recipeFile, test, textFile } from './support/assay';

const rows = Array.from({ length: 60 }, (_, i) => `${i},${(i * 7) % 11},${2 * i + ((i * 5) % 13)}`);
const analyses = [
  { id: 'both', kind: 'compare', formula: 'y ~ .', learners: { A: { kind: 'linear' }, B: { kind: 'cart' } } },
];
const files = [recipeFile('d.csv', analyses), textFile('d.csv', ['a,b,y', ...rows].join('\n'))];

async function openComparison(app) {
  await app.open(...files);
  await app.outline.getByText(/^Compare/).click();
  await expect(app.main.getByRole('table').first()).toBeVisible();
  await app.settled();
}

test('a comparison explains itself and each of its models, by keyboard', async ({ app, page }) => {
  await openComparison(app);
  const button = app.main.getByRole('button', { name: 'How it works' });
  await button.press('Enter');
  const panel = page.getByRole('dialog', { name: 'How it works' });
  const titles = panel.locator('summary');
  await expect(titles).toHaveText(['Compare models', 'Linear regression', /CART/, 'Baseline']);
  await titles.nth(1).press('Enter');
  await expect(panel.getByText('Chambers and Hastie')).toBeVisible();
  await expect(panel.locator('math msqrt')).toBeVisible();
  const fonts = () => page.evaluate(() => [...document.fonts].map(({ family, status }) => `${family} ${status}`));
  await expect.poll(fonts).toContainEqual(expect.stringMatching(/STIX Two Math"? loaded/));
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
    await app.expectAccessible();
  }
  await page.keyboard.press('Escape');
  await expect(button).toBeFocused();
});

test.describe('on a tablet', () => {
  test.use({ hasTouch: true, viewport: { width: 820, height: 1100 } });

  test('a tap explains a statistic, and opens a learner’s guide', async ({ app, page }) => {
    await app.choose(files[1]);
    await page.getByRole('button', { name: 'Steps and analyses' }).tap();
    await app.outline.getByRole('button', { name: 'Add analysis' }).tap();
    await page.getByRole('option', { name: /Regression or classifier/ }).tap();
    // A tap is lost if the result moves under it as it is drawn.
    await expect(async () => {
      await app.main.getByRole('button', { name: 'RMSE', exact: true }).first().tap();
      await expect(page.getByRole('tooltip')).toContainText(/error/, { timeout: 3000 });
    }).toPass();
    await app.main.getByRole('button', { name: 'How it works' }).tap();
    await expect(page.getByRole('dialog').locator('details[open] summary')).toHaveText('Linear regression');
    await app.expectAccessible();
  });
});
