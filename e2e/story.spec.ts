import { IS_THOROUGH } from '../test/support/effort.js';
import { expect, test } from './support/assay';

for (const colorScheme of IS_THOROUGH ? ['light', 'dark'] : ['light']) {
  test(`from a file to a ranking of models, in the ${colorScheme} theme`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await expect(page.getByText('Your data never leaves this device.')).toBeVisible();
    await app.expectAccessible();

    await app.openSample();
    await expect(app.outline).toContainText('2,930 rows × 15 columns');
    await expect(page.getByRole('gridcell', { name: '31770' })).toBeVisible();
    const gaps = app.aside.getByRole('listitem').filter({ hasText: /Lot_Frontage.*490/ });
    await expect(gaps).toBeVisible();
    await app.expectAccessible();

    await gaps.getByRole('button').first().click();
    await expect(app.outline).toContainText('490 gaps filled');
    await page.getByRole('button', { name: 'Undo' }).click();
    await expect(app.outline).not.toContainText('gaps filled');
    await page.getByRole('button', { name: 'Redo' }).click();
    await expect(app.outline).toContainText('490 gaps filled');

    await app.outline.getByRole('button', { name: 'Data quality' }).click();
    await expect(page.getByRole('table', { name: 'Quality by column' }).getByRole('row')).toHaveCount(16);
    await app.expectAccessible();

    await app.addAnalysis('Distribution');
    await app.aside.getByLabel('Column', { exact: true }).selectOption({ label: 'Sale_Price' });
    await expect(app.main).toContainText('180,796');
    await app.settled();
    await expect(
      page
        .getByRole('img', { name: /^Histogram/ })
        .locator('.bars .point')
        .first(),
    ).toBeAttached();
    await expect(page.getByRole('img', { name: /QQ/ }).locator('.scatterlayer .point').first()).toBeAttached();
    await app.expectAccessible();

    await app.addAnalysis('Regression or classifier');
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Linear regression of Sale_Price');
    await expect(
      page.getByRole('table', { name: 'Coefficients' }).getByRole('rowheader', { name: '(Intercept)' }),
    ).toBeVisible();
    await app.expectAccessible();

    await app.addAnalysis('Compare models');
    await expect(page.getByRole('table', { name: 'Ranking' }).getByRole('rowheader')).toHaveText([
      '1. Random forest',
      '2. Linear regression',
      '3. Baseline',
    ]);
    await expect(app.main).toContainText('879 held-out rows');
    await expect(page.getByRole('img', { name: /^Predicted: / })).toHaveCount(2);
    await app.expectAccessible();

    await page.goBack();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Linear regression of Sale_Price');
  });
}
