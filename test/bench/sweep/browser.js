import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { choose, withPage } from '../page.js';
import { runWhenHeld, untilDrawn, watchPage } from '../probes.js';
import { FOLDER } from '../tables.js';

/** Opens a recipe in the page and then each of its tabs. Gives the main thread's longest task in each, in milliseconds. */
export function visit(recipe, dataFile, capSeconds) {
  const recipeFile = join(FOLDER, 'sweep.json');
  writeFileSync(recipeFile, JSON.stringify(recipe));
  return withPage(async (page) => {
    const views = [];
    const look = async (name) => views.push({ name, ...(await page.evaluate(untilDrawn)) });
    const cap = setTimeout(() => page.close(), 1000 * capSeconds);
    try {
      await page.evaluate(watchPage);
      await page.evaluate(runWhenHeld);
      await choose(page, [recipeFile, dataFile]);
      const items = page.locator('.outline-item');
      await items.first().waitFor();
      await look('opening');
      if (!recipe.analyses.length) {
        await items.last().click();
        await look('step');
      }
      for (const tab of await page.locator('main').getByRole('tab', { selected: false }).allInnerTexts()) {
        await page.locator('main').getByRole('tab', { name: tab }).first().click();
        await look(tab);
      }
      return { views };
    } catch (error) {
      return { views, failure: page.isClosed() ? 'timeout' : error.message.split('\n')[0] };
    } finally {
      clearTimeout(cap);
    }
  });
}
