import { draws } from '../test/support/draws';
import { button, expect, recipeFile, test, textFile } from './support/assay';

const ROWS = 300;
const [x, z, luck] = [1, 2, 3].map((seed) => draws(seed, ROWS));
const day = (row) => new Date(Date.UTC(2024, 0, 1 + row)).toISOString().slice(0, 10);
const csv = (header, cellsAt) => textFile('d.csv', [header, ...x.map((_, row) => cellsAt(row).join())].join('\n'));
const loans = csv('x,z,region,status', (row) => [
  row % 10 ? x[row] : '',
  z[row],
  z[row] + luck[row] > 1 ? 'east' : 'west',
  x[row] + luck[row] > 1.4 ? 'bad' : 'good',
]);
const logistic = (more) => ({ id: 'm', kind: 'model', formula: 'status ~ .', learner: { kind: 'logistic' }, ...more });
const firstScore = (app) => app.main.getByText(/scores AUC/);

test('a new regression explains on all complete rows, and predicts only when asked', async ({ app, page }) => {
  await app.open(loans);
  await app.addAnalysis('Regression or classifier');
  await expect(app.main).toContainText('over 270 rows');
  await expect(app.main).toContainText('the one to find, is “bad”');
  await expect(app.aside.getByLabel('Positive class')).toHaveValue('bad');
  await app.expectAccessible();

  await app.aside.getByText('To predict').click();
  await expect(app.main).toContainText('300 rows held out in 5 folds');
  await expect(app.main).toContainText('Gaps were filled in “x” (30 rows)');
  await app.aside.getByText('To explain').click();
  await expect(app.main).toContainText('over 270 rows');
  await expect(app.main).not.toContainText('were filled');

  await app.aside.getByLabel('Model', { exact: true }).selectOption({ label: 'Random forest' });
  await expect(app.main).toContainText('300 rows held out in 5 folds');
  await button(page, 'Undo').click();
  await expect(app.aside.getByRole('radio', { name: 'To explain' })).toBeChecked();
});

test('a stored cut-off keeps its class, turns round with it, and resets with the target', async ({ app }) => {
  await app.open(recipeFile('d.csv', [logistic({ cutoff: 0.8 })]), loans);
  await app.outline.getByText('Logistic regression of status').click();
  const [positive, cutoff] = [app.aside.getByLabel('Positive class'), app.aside.getByLabel('Cut-off, exactly')];
  await expect(app.main).toContainText('the one to find, is “good”');
  await expect(positive).toHaveValue('good');
  const accuracy = /accuracy [\d.]+%/.exec(await firstScore(app).textContent())[0];

  await positive.selectOption('bad');
  await expect(app.main).toContainText('the one to find, is “bad”');
  await expect(cutoff).toHaveValue('0.2');
  await expect(firstScore(app)).toContainText(accuracy);

  await app.aside.getByLabel('Target', { exact: true }).selectOption('region');
  await expect(app.main).toContainText('Logistic regression of region');
  await expect(cutoff).toHaveValue('0.5');
});

test('added predictions and components are inputs only by choice', async ({ app }) => {
  const forest = { ...logistic(), id: 'forest', learner: { kind: 'forest' } };
  const analyses = [logistic(), forest, { id: 'parts', kind: 'pca', columns: ['x', 'z'] }];
  await app.open(recipeFile('d.csv', analyses), loans);
  const visit = async (title) => {
    await app.outline.getByText(title).click();
    await app.settled();
  };
  await visit('Logistic regression of status');
  const alone = await firstScore(app).textContent();
  await visit('Random forest of status');
  await app.main.getByRole('button', { name: /^Add.* probabilit/ }).click();
  await visit(/^(PCA|Principal comp)/);
  await app.main.getByRole('button', { name: /^Add .* to the table/ }).click();

  await visit('Logistic regression of status');
  await expect(app.main).toContainText(/probability.*PC2” are added results/);
  await expect(firstScore(app)).toHaveText(alone);
  await app.aside.getByRole('checkbox', { name: 'PC1' }).check();
  await expect(app.aside.getByLabel('Formula', { exact: true })).toHaveValue(/^status ~ \. \+ \w*PC1$/);

  await app.addAnalysis('k-means');
  await expect(app.aside.getByRole('checkbox', { name: 'z', exact: true })).toBeChecked();
  await expect(app.aside.getByRole('checkbox', { name: 'PC1' })).not.toBeChecked();
});

test('a drifting target is offered the date split', async ({ app }) => {
  await app.open(csv('x,day,sales', (row) => [x[row], day(row), x[row] + luck[row] + row / 100]));
  await app.addAnalysis('Compare models');
  await button(app.main, `Test on the latest rows, from ${day(210)}`).click();
  await expect(app.main).toContainText(`90 held-out rows from day ${day(210)} on`);
  await expect(app.main).not.toContainText('drifts');
});

test('the winner of a tuning becomes the model’s options', async ({ app }) => {
  const learner = { kind: 'knn', tune: { grid: { k: [1, 25] } } };
  await app.open(recipeFile('d.csv', [logistic({ formula: 'status ~ x + z', learner })]), loans);
  await app.outline.getByText('Nearest neighbours of status').click();
  const tuned = /scores AUC [\d.]+/.exec(await firstScore(app).textContent())[0];
  await button(app.main, 'Keep the options that won').click();
  await expect(app.aside.getByRole('checkbox', { name: 'Tune' })).not.toBeChecked();
  await expect(app.aside.getByLabel(/^Neighbours/)).toHaveValue('25');
  await expect(app.main).not.toContainText('tuning chose');
  await expect(firstScore(app)).toContainText(tuned);
});
