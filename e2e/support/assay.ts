import { readFileSync } from 'node:fs';
import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect as baseExpect } from '@playwright/test';
import { launchOptions } from './browser.js';
import { hostSite } from './site.js';

export const expect = baseExpect.configure({ timeout: 30_000 });

export const textFile = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

/** A recipe for the data file of that name. `more` holds its steps or its words. */
export const recipeFile = (file, analyses, more = {}) =>
  textFile('r.json', JSON.stringify({ format: 1, data: { file }, analyses, ...more }));

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });

/** The download that a click on `control` starts. */
export async function downloadBy(control) {
  const [download] = await Promise.all([control.page().waitForEvent('download'), control.click()]);
  return download;
}

export const bytesSavedBy = async (control) => readFileSync(await (await downloadBy(control)).path());

/** What a user does in the workbench. */
export function driver(page) {
  const main = page.getByRole('main');
  const outline = page.getByRole('navigation', { name: 'Project' });
  async function pick(button, menu, title) {
    await outline.getByRole('button', { name: button }).click();
    await page.getByRole('listbox', { name: menu }).getByText(title, { exact: true }).click();
  }
  const app = {
    main,
    outline,
    aside: page.getByRole('complementary'),
    /** Files are paths or `textFile`s. */
    choose: (...files) => page.locator('input[type=file]').first().setInputFiles(files),
    async open(...files) {
      await app.choose(...files);
      await expect(outline).toBeAttached();
      await app.settled();
    },
    async openSample() {
      await page.getByRole('button', { name: /House prices/ }).click();
      await expect(page.getByRole('gridcell').first()).toBeVisible();
    },
    async addAnalysis(title) {
      const items = outline.getByRole('listitem');
      const before = await items.count();
      await pick('Add analysis', 'Add an analysis', title);
      await expect(items).toHaveCount(before + 1);
      await app.settled();
    },
    addStep: (title) => pick('Add step', 'Add a step', title),
    /** Waits until the result is current and its plots are drawn. */
    async settled() {
      await expect(page.locator('[aria-busy=true], .outdated, .plot:not(:has(svg))')).toHaveCount(0);
    },
    /** Whether long work waits for Run depends on the machine. Either way it is under way once `sign` shows. */
    async runUntil(sign) {
      const run = button(main, 'Run');
      await expect(run.or(sign)).toBeVisible();
      if (await run.isVisible()) await run.click();
      await expect(sign).toBeVisible();
    },
    /** By all of axe's usual rules, or only by `runOnly`. */
    async expectAccessible(runOnly) {
      // The page has no frames, so axe can finish in it rather than open another. It need not describe what passes.
      const axe = new AxeBuilder({ page }).setLegacyMode().options({ runOnly, resultTypes: ['violations'] });
      const { violations } = await axe.analyze();
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
    },
  };
  return app;
}

/** Every test starts at the start screen, and fails on a console error or a request to another origin. */
export const test = base.extend({
  launchOptions: [
    ({ launchOptions: given }, provide) => provide({ ...given, ...launchOptions() }),
    { scope: 'worker' },
  ],
  site: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, provide) => {
      const site = await hostSite();
      await provide(site.url);
      site.close();
    },
    { scope: 'worker' },
  ],
  async app({ page, context, site }, provide) {
    const faults = [];
    context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    context.on('weberror', (error) => faults.push(error.error().stack));
    context.on(
      'request',
      (request) => /^(data|blob):/.test(request.url()) || request.url().startsWith(site) || faults.push(request.url()),
    );
    await page.goto(site);
    await provide(driver(page));
    expect(faults).toEqual([]);
  },
});
