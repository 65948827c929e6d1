import { expect, test } from './support/assay';

test('a tuned copy joins the contest, and its search can be stopped', async ({ app, page }) => {
  await app.openSample();
  await app.addAnalysis('Compare models');
  await expect(app.main).toContainText(/Its lead of [\d,]+ over Linear regression/);

  // More trees leave time to stop the search.
  await app.aside.getByRole('button', { name: 'Options of Random forest' }).click();
  await app.aside.getByLabel('Trees', { exact: true }).fill('300');
  await page.keyboard.press('Enter');
  await app.settled();
  await app.main.getByRole('button', { name: 'Tune Random forest' }).click();
  const stop = app.main.getByRole('button', { name: 'Stop and keep the best' });
  await app.runUntil(stop);
  await expect(page.getByRole('table', { name: 'Ranking so far' })).toContainText(/1\. Random forest.*Tuning, \d+ of/);
  await stop.click();

  await expect(page.getByRole('table', { name: 'Ranking', exact: true })).toContainText('Random forest (tuned)');
  await expect(app.main.getByRole('button', { name: 'Go on tuning Random forest (tuned)' })).toBeVisible();
  await page.getByRole('tab', { name: 'Tuning' }).click();
  await expect(page.getByRole('table', { name: 'Trials: Random forest (tuned)' })).toBeVisible();
  await app.expectAccessible();
});
