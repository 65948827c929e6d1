import { readFileSync } from 'node:fs';
import { downloadBy, expect, recipeFile, test, textFile } from './support/assay';

test('the Export menu gives the project as an R script', async ({ app, page }) => {
  await app.open(recipeFile('d.csv', [{ id: 'c', kind: 'correlation' }]), textFile('d.csv', 'x,y\n1,2\n2,5\n3,4\n'));
  await app.settled();
  await page.getByRole('banner').getByRole('button', { name: 'Export' }).click();
  const download = await downloadBy(page.getByRole('menuitem', { name: 'R script' }));
  expect(download.suggestedFilename()).toBe('d.R');
  const script = readFileSync(await download.path(), 'utf8');
  expect(script).toMatch(/read\.csv\(\s+"d\.csv"/);
  expect(script).toContain('cor(data[c("x", "y")]');
});
