// Run by hand after `npm run build`: node test/bench/large.js [rows]
// A large file in a real tab, as `assay` serves it and as a plain static host does: it must open, show its last row,
// fit a linear model, be saved, and come back after a reload.
import { rmSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, expect as quickExpect } from '@playwright/test';
import { launchOptions } from '../../e2e/support/browser.js';
import { hostSite } from '../../e2e/support/site.js';
import { serveWithAssay } from './page.js';
import { numbered, short, tableFile, times } from './tables.js';

const ROWS = Number(process.argv[2] ?? 5_000_000);
const PATIENCE_MS = 600_000;
const expect = quickExpect.configure({ timeout: PATIENCE_MS });

/** 14 numbers, five categories of 3 to 12 levels, and a linear target. One `x14` in a hundred is missing. */
const mixedTable = {
  rows: ROWS,
  names: [...numbered(14), ...numbered(5, 'c'), 'y'],
  rowsFrom:
    ({ normal, below }) =>
    () => {
      const x = times(14, normal);
      const levels = [3, 4, 5, 8, 12].map(below);
      const y = 2 * x[0] - x[1] + levels[0] + normal();
      return [...x.map(short).with(13, below(100) ? short(x[13]) : ''), ...levels.map((at) => `kind ${at}`), short(y)];
    },
};

async function visit(page, url, file) {
  const failed = new Promise((_, reject) => {
    page.on('crash', () => reject(new Error('The tab crashed.')));
    page
      .locator('.fault')
      .first()
      .textContent({ timeout: 0 })
      .then((text) => reject(new Error(text)), reject);
  });
  failed.catch(() => {});
  async function stage(name, act) {
    const start = performance.now();
    await Promise.race([act(), failed]);
    console.log(`  ${name}: ${((performance.now() - start) / 1000).toFixed(1)} s`);
  }
  const outline = page.getByRole('navigation', { name: 'Project' });
  const fitted = async () => {
    const [run, result] = [page.locator('.held button'), page.locator('.stack:not(.outdated, .live) > .lede')];
    await expect(run.or(result).first()).toBeVisible();
    if (await run.isVisible()) await run.click();
    await expect(result.first()).toContainText('R²');
  };

  await page.goto(url);
  console.log(`  shared memory: ${await page.evaluate(() => crossOriginIsolated)}`);
  await stage('open', async () => {
    await page.locator('input[type=file]').first().setInputFiles(file);
    await expect(page.getByRole('gridcell', { name: /\d/ }).first()).toBeVisible();
  });
  await stage('last row', async () => {
    await page.getByRole('gridcell').first().click();
    await page.keyboard.press('Control+End');
    await expect(page.locator(`[aria-rowindex="${ROWS + 1}"]`)).toContainText('kind');
  });
  await stage('linear model', async () => {
    await outline.getByRole('button', { name: 'Add analysis' }).click();
    await page.getByRole('listbox').getByText('Regression or classifier', { exact: true }).click();
    await fitted();
  });
  await stage('autosave', () => expect(page.getByRole('banner').getByText('Saved', { exact: true })).toBeVisible());
  await stage('reload', async () => {
    await page.reload();
    await fitted();
  });
}

const file = await tableFile(mixedTable, 1);
for (const [name, host] of Object.entries({ assay: serveWithAssay, 'static host': hostSite })) {
  console.log(name);
  const site = await host();
  // A profile on disk, as a user has. A private one keeps its storage in memory.
  const profile = await mkdtemp(join(tmpdir(), 'assay-profile-'));
  const browser = await chromium.launchPersistentContext(profile, launchOptions());
  browser.setDefaultTimeout(PATIENCE_MS);
  try {
    await visit(await browser.newPage(), site.url, file);
  } catch (error) {
    console.log(`  FAILED: ${error.message}`);
    process.exitCode = 1;
  } finally {
    await browser.close();
    site.close();
    rmSync(profile, { recursive: true });
  }
}
