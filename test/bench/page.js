import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../e2e/support/browser.js';
import { runWhenHeld } from './probes.js';

const COMMAND = fileURLToPath(new URL('../../dist/cli/assay.js', import.meta.url));

const LONGEST_MS = 180_000;

/** Resolves with the seconds that the page waited for the engine, and its longest task during that wait. */
function watchEngine(name) {
  const tasks = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: 'longtask' });
  window.timed = new Promise((resolve) => {
    new PerformanceObserver((list) => {
      const [wait] = list.getEntriesByName(name);
      const during = tasks.filter(
        ({ startTime }) => startTime > wait?.startTime && startTime < wait.startTime + wait.duration,
      );
      if (wait)
        resolve({ seconds: wait.duration / 1000, longestTask: Math.max(0, ...during.map(({ duration }) => duration)) });
    }).observe({ type: 'measure' });
  });
}

/** The workbench as the built command serves it. */
export async function serveWithAssay() {
  const server = spawn(process.execPath, [COMMAND, '--port', '0']);
  const [greeting] = await once(server.stdout, 'data');
  return { url: /http\S+/.exec(greeting)[0], close: () => server.kill() };
}

/** Hands `act` a new Chromium, as a function that opens the start screen with nothing stored, as `assay` serves it. */
export async function withBrowser(act) {
  const server = await serveWithAssay();
  let browser;
  try {
    browser = await chromium.launch(launchOptions());
    return await act(async () => {
      const page = await browser.newPage({ serviceWorkers: 'block', viewport: { width: 1440, height: 900 } });
      page.setDefaultTimeout(LONGEST_MS);
      await page.goto(server.url, { waitUntil: 'networkidle' });
      return page;
    });
  } finally {
    await browser?.close();
    server.close();
  }
}

export const withPage = (act) => withBrowser(async (openPage) => act(await openPage()));

export const choose = (page, files) => page.locator('input[type=file]').first().setInputFiles(files);

export const runPage = (workload, ...files) =>
  withPage(async (page) => {
    await page.evaluate(watchEngine, workload.timed === 'read' ? 'reading' : 'analyse');
    await page.evaluate(runWhenHeld);
    await choose(page, files);
    const failed = page
      .getByRole('alert')
      .textContent()
      .then((text) => Promise.reject(new Error(text)));
    return Promise.race([page.evaluate(() => window.timed), failed]);
  });
