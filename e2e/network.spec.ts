import { expect, test } from './support/assay';

test('a network’s layers are edited, drawn while it learns, and rescued when it diverges', async ({ app, page }) => {
  const { aside, main } = app;
  const field = (label) => aside.getByLabel(label, { exact: true });
  await app.openSample();
  await app.addAnalysis('Regression or classifier');
  await field('Model').selectOption({ label: 'Neural network' });
  await field('Hidden layers').fill('8, many');
  await expect(aside).toContainText('whole numbers from 1 to 1024');
  await field('Hidden layers').fill('8');
  await aside.getByRole('button', { name: 'Add a layer' }).click();
  await expect(field('Hidden layers')).toHaveValue('8, 8');
  await expect(main).toContainText('–8–8–1 network');
  await app.settled();
  await expect(main.getByRole('img', { name: 'Layers and weights' })).toContainText('8 units');
  await app.expectAccessible();

  await aside.getByRole('button', { name: 'More', exact: true }).first().click();
  await field('Optimizer').selectOption({ label: 'SGD' });
  await field('Learning rate').fill('5');
  await expect(main).toContainText('Training diverged');
  await main.getByRole('button', { name: 'Use a learning rate of 0.01' }).click();
  await expect(main).toContainText('of SGD at a rate of 0.01');

  // Long enough to outlast the checks below.
  await field('Epochs').fill('100000');
  const live = main.getByRole('region', { name: 'So far' });
  const count = live.getByText(/of 100,000 epochs so far/);
  await app.runUntil(count);
  await expect(live.locator('.legendtext')).toHaveText(['Training', 'Test', 'Positive', 'Negative']);
  await expect(count).not.toHaveText(await count.textContent());
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(live).toBeHidden();
});
