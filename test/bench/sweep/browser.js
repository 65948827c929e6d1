import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { choose } from '../page.js';
import { runWhenHeld, untilDrawn, watchPage } from '../probes.js';
import { FOLDER } from '../tables.js';

const MENU_ITEMS = { csv: '(CSV)', xlsx: '(Excel)', parquet: '(Parquet)', project: 'with its data' };

async function exportAs(page, name) {
  await page.getByRole('banner').getByRole('button', { name: 'Export' }).click();
  await page.getByRole('menuitem', { name }).click();
}

/** Waits for the file that `act` asks for, or for its refusal. */
const saving = (page, act) =>
  Promise.all([Promise.any([page.waitForEvent('download'), page.locator('.status-area .fault').waitFor()]), act()]);

async function visitTabs(page, look) {
  const tabs = page.locator('main [role=tab]:visible');
  // From the last, so that the tabs within a tab are seen before it closes.
  for (const seen = new Set(); ;) {
    const titles = await tabs.allInnerTexts();
    const at = titles.findLastIndex((title) => !seen.has(title));
    if (at < 0) return;
    seen.add(titles[at]);
    await tabs.nth(at).click();
    await look(titles[at]);
  }
}

async function visitPredictions(page, file, look) {
  const opener = page.locator('button:enabled', { hasText: /^(Predict|Place new rows)$/ });
  if (!(await opener.count())) return;
  const dialog = page.locator('[role=dialog]');
  await opener.click();
  await look('predicting');
  if (!(await dialog.locator('.fault').count())) {
    await dialog.locator('input[type=file]').setInputFiles(file);
    await look('predictions');
    await dialog.locator('[role=tab]').last().click();
    await look('what if');
  }
  await page.keyboard.press('Escape');
  await exportAs(page, 'SQL');
  await look('SQL');
  await page.keyboard.press('Escape');
}

async function visitExports(page, look) {
  await saving(page, () => exportAs(page, 'R script'));
  await look('R script');
  await exportAs(page, 'Report');
  await saving(page, () => page.locator('[role=dialog] button', { hasText: 'Save the report' }).click());
  await look('report');
}

/**
 * Opens a recipe in the page, and then each of its tabs, predictions and exports. Gives the main thread's longest task
 * in each, in milliseconds, and closes the page.
 */
export async function visit(page, { recipe, file, format, capSeconds, isBrief }) {
  const recipeFile = join(FOLDER, 'sweep.json');
  writeFileSync(recipeFile, JSON.stringify(recipe));
  const views = [];
  const look = async (name) => views.push({ name, ...(await page.evaluate(untilDrawn)) });
  const cap = setTimeout(() => page.close(), 1000 * capSeconds);
  try {
    await page.evaluate(watchPage);
    await page.evaluate(runWhenHeld);
    await choose(page, [recipeFile, file]);
    const items = page.locator('.outline-item:not(.outline-add)');
    await items.first().waitFor();
    await look('opening');
    if (format) {
      await saving(page, () => exportAs(page, MENU_ITEMS[format]));
      await look('saving');
    } else if (!recipe.analyses.length) {
      await items.last().click();
      await look('step');
    } else {
      await visitTabs(page, look);
      if (!isBrief) await visitPredictions(page, file, look);
      if (!isBrief) await visitExports(page, look);
    }
    return { views };
  } catch (error) {
    const cause = page.isClosed() ? 'timeout' : error.message.split('\n')[0];
    return { views, failure: `${cause} after ${views.at(-1)?.name ?? 'nothing'}` };
  } finally {
    clearTimeout(cap);
    await page.close();
  }
}
