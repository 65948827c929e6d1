import { bytesSavedBy, expect, recipeFile, test, textFile } from './support/assay';

test('a model is saved as SQL, and one without SQL is refused', async ({ app, page }) => {
  const analyses = ['linear', 'knn'].map((kind) => ({ id: kind, kind: 'model', formula: 'y ~ x', learner: { kind } }));
  const rows = Array.from({ length: 40 }, (_, i) => `${i},${2 * i + (i % 3)}`);
  await app.open(recipeFile('d.csv', analyses), textFile('d.csv', `x,y\n${rows.join('\n')}\n`));
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('menuitem', { name: 'Model as SQL' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Database').selectOption('spark');
  await dialog.getByLabel('Table', { exact: true }).fill('sales.new rows');
  await expect(dialog.getByLabel('Query')).toHaveValue(/FROM `sales`\.`new rows`/);
  await app.expectAccessible();
  const saved = await bytesSavedBy(dialog.getByRole('button', { name: 'Save' }));
  expect(String(saved)).toBe(await dialog.getByLabel('Query').inputValue());

  await dialog.getByLabel('Model').selectOption('knn');
  await expect(dialog).toContainText('cannot be written as SQL');
  await expect(dialog.getByRole('button', { name: 'Save' })).toBeDisabled();
});

test('a file with dots in its name is one table', async ({ app, page }) => {
  const name = 'pay.2026.q1.csv';
  const analyses = [{ id: 'm', kind: 'model', formula: 'y ~ x', learner: { kind: 'linear' } }];
  await app.open(recipeFile(name, analyses), textFile(name, 'x,y\n1,2\n2,5\n3,4\n4,9\n'));
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('menuitem', { name: 'Model as SQL' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByLabel('Query')).toHaveValue(/FROM "pay\.2026\.q1" AS/);
  await dialog.getByLabel('Table', { exact: true }).fill('hr."pay.2026"');
  await expect(dialog.getByLabel('Query')).toHaveValue(/FROM "hr"\."pay\.2026" AS/);
});
