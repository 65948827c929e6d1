import { readFileSync } from 'node:fs';
import { expect, test, textFile } from './support/assay';

const rows = Array.from({ length: 60 }, (_, i) => `${i % 20},${'ab'[i % 2]},${3 * (i % 20) + 10 * (i % 2) + 1}`);
const model = { id: 'm', kind: 'model', formula: 'y ~ .', learner: { kind: 'linear' } };

test('a model is explained, and predicts a new file and a typed row', async ({ app, page }) => {
  const recipe = { format: 1, data: { file: 'old.csv' }, analyses: [model] };
  await app.open(textFile('r.json', JSON.stringify(recipe)), textFile('old.csv', `x,g,y\n${rows.join('\n')}\n`));
  await page.getByRole('tab', { name: 'Explain' }).click();
  await page.getByRole('button', { name: 'Find which inputs matter' }).click();
  await expect(app.main).toContainText('depend most on x and g');
  await expect(page.getByRole('img', { name: 'Dependence on x' })).toBeVisible();

  await app.choose(textFile('new.csv', 'note,g,x\n=1+1,b,2\nsecond,c,3\n'));
  await page.getByRole('button', { name: 'Predict its rows' }).click();
  const panel = page.getByRole('dialog');
  await expect(panel).toContainText('Training had no “c” of “g”');
  await app.expectAccessible();
  const saving = page.waitForEvent('download');
  await panel.getByRole('button', { name: 'Save predictions' }).click();
  const [head, first, second] = readFileSync(await (await saving).path(), 'utf8').split('\n');
  expect([head, second]).toEqual(['\ufeffnote,g,x,prediction,lower,upper', 'second,c,3,,,']);
  expect(first).toMatch(/^"'=1\+1",b,2,(17(\.0+\d*)?|16\.9+\d*),/);

  await panel.getByRole('tab', { name: 'What if' }).click();
  await panel.getByLabel('x', { exact: true }).fill('10');
  await panel.getByLabel('g', { exact: true }).selectOption('b');
  await expect(panel.getByRole('definition').first()).toHaveText('41');
  await app.expectAccessible();
});
