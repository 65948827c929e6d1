// Takes the README's picture from the built site. Usage: node e2e/screenshot.js
import { chromium } from '@playwright/test';
import { launchOptions } from './support/browser.js';
import { hostSite } from './support/site.js';

const site = await hostSite();
const browser = await chromium.launch(launchOptions());
const page = await browser.newPage({ viewport: { width: 1440, height: 940 }, serviceWorkers: 'block' });
await page.goto(site.url);
await page.getByRole('button', { name: /House prices/ }).click();
await page.getByRole('button', { name: 'Fill with the median' }).click();
await page.getByRole('button', { name: 'Compare models' }).click();
await page.locator('[aria-busy=false] .plot .point').first().waitFor();
await page.mouse.move(0, 0);
await page.screenshot({ path: 'docs/screenshot.png', animations: 'disabled' });
await browser.close();
site.close();
