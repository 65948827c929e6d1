// Takes the README's pictures from the built site. Usage: node e2e/screenshot.js
import { chromium } from '@playwright/test';
import { launchOptions } from './support/browser.js';
import { hostSite } from './support/site.js';

const site = await hostSite();
const browser = await chromium.launch(launchOptions());

async function shoot(name, { colorScheme = 'light', height = 1000 }, reach) {
  const page = await browser.newPage({ viewport: { width: 1440, height }, colorScheme, serviceWorkers: 'block' });
  page.setDefaultTimeout(120_000);
  await page.goto(site.url);
  await reach(page, (button) => page.getByRole('button', { name: button, exact: true }).click());
  await page.mouse.move(0, 0);
  await page.screenshot({ path: `docs/${name}.png`, animations: 'disabled' });
  await page.close();
}

await shoot('comparison', { height: 1200 }, async (page, press) => {
  await press('Credit scoring');
  await press('Seven scorecards');
  await page.locator('[aria-busy=false] .plot .js-line').first().waitFor({ state: 'attached' });
});
await shoot('tree', { colorScheme: 'dark' }, async (page, press) => {
  await press('Used cars');
  await press('CART, pruned');
  await page.locator('[aria-busy=false]').getByRole('treeitem').first().waitFor();
});
await shoot('start', {}, (page) => page.getByRole('list', { name: 'Studies' }).waitFor());
await browser.close();
site.close();
