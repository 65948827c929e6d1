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
      const items = page.locator('.outline-item:not(.outline-add)');
      await items.first().waitFor();
      await look('opening');
      if (!recipe.analyses.length) {
        await items.last().click();
        await look('step');
      }
      const tabs = page.locator('main').getByRole('tab');
      // From the last, so that the tabs within a tab are seen before it closes.
      for (const seen = new Set(); ;) {
        const titles = await tabs.allInnerTexts();
        const at = titles.findLastIndex((title) => !seen.has(title));
        if (at < 0) break;
        seen.add(titles[at]);
        await tabs.nth(at).click();
        await look(titles[at]);
      }
      return { views };
    } catch (error) {
      return {
        views,
        failure: `${page.isClosed() ? 'timeout' : error.message.split('\n')[0]} after ${views.at(-1)?.name ?? 'nothing'}`,
      };
    } finally {
      clearTimeout(cap);
    }
  });
}
