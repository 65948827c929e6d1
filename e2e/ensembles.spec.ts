import { expect, test } from './support/assay';

test('an ensemble’s error is drawn while it grows, and beside its importances when it is done', async ({
  app,
  page,
}) => {
  const { aside, main } = app;
  const live = main.getByRole('region', { name: 'So far' });
  await app.openSample();
  await app.addAnalysis('Regression or classifier');
  await aside.getByLabel('Model', { exact: true }).selectOption({ label: 'Gradient boosting' });
  await expect(main).toContainText(/A boosted model of \d{3} trees leans most on/);
  await app.settled();
  await expect(main.getByRole('img', { name: 'Error by number of trees' }).locator('.legendtext')).toHaveText([
    'Training',
    'Test',
  ]);
  await expect(main.getByRole('img', { name: 'Importance of the inputs' })).toContainText('Gr_Liv_Area');
  await app.expectAccessible();

  // Long enough to outlast the checks below.
  await aside.getByLabel('Learning rate', { exact: true }).fill('0.001');
  await aside.getByLabel('Greatest depth', { exact: true }).fill('12');
  await aside.getByLabel('Trees', { exact: true }).fill('10000');
  const count = live.getByText(/of 10,000 trees so far/);
  await app.runUntil(count);
  await expect(live.locator('.scatterlayer .js-line')).toBeAttached();
  await expect(count).not.toHaveText(await count.textContent());
  await app.expectAccessible();

  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(main).toContainText('Cancelled.');
  await expect(live).toBeHidden();
});
