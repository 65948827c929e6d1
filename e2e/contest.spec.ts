import { expect, recipeFile, test, textFile } from './support/assay';

const rows = Array.from({ length: 600 }, (_, i) => [i % 97, (i * i) % 89, 3 * (i % 97) + ((i * i * i) % 31)]);
const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);

const open = (app, learners) =>
  app.open(
    recipeFile('d.csv', [{ id: 'c', kind: 'compare', formula: 'y ~ .', validation: { kind: 'holdout' }, learners }]),
    textFile('d.csv', ['a,b,y', ...rows].join('\n')),
  );

const ranking = (page) => page.getByRole('table', { name: 'Ranking', exact: true });

test('a tuned copy joins the contest', async ({ app, page }) => {
  await open(app, { Line: { kind: 'linear' }, Tree: { kind: 'cart' } });
  await expect(app.main).toContainText(/Its lead of [\d.]+ over/);
  await app.main.getByRole('button', { name: 'Tune Tree' }).click();
  await app.runUntil(ranking(page).getByText('Tree (tuned)'));
});

test('a search can be stopped, and offers to go on', async ({ app, page }) => {
  // Each trial is quick, but together they grow two and a half million trees.
  const tune = { grid: { minLeaf: upTo(10), seed: upTo(100) } };
  await open(app, { Line: { kind: 'linear' }, Forest: { kind: 'forest', trees: 500, tune } });
  const stop = app.main.getByRole('button', { name: 'Stop and keep the best' });
  await app.runUntil(stop);
  await expect(page.getByRole('table', { name: 'Ranking so far' })).toContainText(/Forest.*Tuning, \d+ of 1,000/);
  await stop.click();

  await expect(ranking(page)).toContainText('Forest');
  await expect(app.main.getByRole('button', { name: 'Go on tuning Forest' })).toBeVisible();
  await page.getByRole('tab', { name: 'Tuning' }).click();
  await expect(page.getByRole('table', { name: 'Trials: Forest' })).toBeVisible();
  await app.expectAccessible();
});
