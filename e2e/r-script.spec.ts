import { readFileSync } from 'node:fs';
import { expect, test, textFile } from './support/assay';

test('the Export menu gives the project as an R script', async ({ app, page }) => {
  const recipe = { format: 1, data: { file: 'd.csv' }, analyses: [{ id: 'c', kind: 'correlation' }] };
  await app.open(textFile('r.json', JSON.stringify(recipe)), textFile('d.csv', 'x,y\n1,2\n2,5\n3,4\n'));
  await app.settled();
  await page.getByRole('banner').getByRole('button', { name: 'Export' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'R script' }).click(),
  ]);
  expect(download.suggestedFilename()).toBe('d.R');
  const script = readFileSync(await download.path(), 'utf8');
  expect(script).toMatch(/read\.csv\(\s+"d\.csv"/);
  expect(script).toContain('cor(data[c("x", "y")]');
});
