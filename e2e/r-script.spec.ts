import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { downloadBy, expect, recipeFile, test, textFile } from './support/assay';

const hasR = spawnSync('Rscript', ['--version']).status === 0;

async function exportScript(page) {
  await page.getByRole('banner').getByRole('button', { name: 'Export' }).click();
  return downloadBy(page.getByRole('menuitem', { name: 'R script' }));
}

/** What the script prints in a folder that holds only these downloads, of which it is the first. */
async function printedBy(downloads) {
  for (const download of downloads) await download.saveAs(test.info().outputPath(download.suggestedFilename()));
  const { status, stdout, stderr } = spawnSync('Rscript', [downloads[0].suggestedFilename()], {
    cwd: test.info().outputDir,
    env: { ...process.env, LC_ALL: 'C.UTF-8' },
    encoding: 'utf8',
  });
  expect(status, stderr).toBe(0);
  return stdout;
}

async function paste({ app, page }, text) {
  await expect(page.locator('input[type=file]').first()).toBeAttached();
  await page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    document.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
  }, text);
  await expect(app.outline).toContainText('Pasted table');
  await app.settled();
}

test('the Export menu gives the project as an R script', async ({ app, page }) => {
  await app.open(recipeFile('d.csv', [{ id: 'c', kind: 'correlation' }]), textFile('d.csv', 'x,y\n1,2\n2,5\n3,4\n'));
  await app.settled();
  const download = await exportScript(page);
  expect(download.suggestedFilename()).toBe('d.R');
  const script = readFileSync(await download.path(), 'utf8');
  expect(script).toMatch(/read\.csv\(\s+"d\.csv"/);
  expect(script).toContain('cor(data[c("x", "y")]');
});

test.describe('the script needs no file that the user lacks', () => {
  test.skip(!hasR, 'R is not installed');

  test('for a pasted table', async ({ app, page }) => {
    await paste({ app, page }, 'town\tprice\nBrno\t1,5\nGraz\t2,25\n');
    const script = await exportScript(page);
    await expect(page.getByRole('region', { name: 'Status' })).toContainText('holds a copy of the data');
    expect(await printedBy([script])).toMatch(/Mean +:1\.875/);
  });

  test('for a sample', async ({ app, page }) => {
    await app.openSample();
    expect(await printedBy([await exportScript(page)])).toContain('Sale_Price');
  });

  test('for a large table, which is saved beside it', async ({ app, page }) => {
    const rows = Array.from({ length: 90_000 }, (_, i) => `${i / 7}\t${i / 11}\t${i / 13}\n`);
    await paste({ app, page }, `a\tb\tc\n${rows.join('')}`);
    const downloads = [];
    page.on('download', (download) => downloads.push(download));
    await exportScript(page);
    await expect
      .poll(() => downloads.map((download) => download.suggestedFilename()))
      .toEqual(['Pasted table.R', 'Pasted table for R.csv']);
    expect(await printedBy(downloads)).toContain('90000 obs');
  });
});
