import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

// The headless shell runs the tests in three quarters of the time.
const ON_PATH = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
];
const ELSEWHERE = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ...['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap((name) =>
    process.env[name] ? join(process.env[name], 'Google/Chrome/Application/chrome.exe') : [],
  ),
];

/** The browser named in ASSAY_CHROME, or one on this machine, or else Playwright's own, fetched if need be. */
export function findBrowser() {
  const named = process.env.ASSAY_CHROME;
  if (named && !existsSync(named)) throw new Error(`ASSAY_CHROME names ${named}, which does not exist.`);
  const onPath = ON_PATH.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const own = chromium.executablePath();
  const found = named || [...onPath, ...ELSEWHERE, own].find((path) => existsSync(path));
  if (found) return found;
  spawnSync('npx playwright install chromium --no-shell', { shell: true, stdio: 'inherit' });
  if (existsSync(own)) return own;
  throw new Error(
    'The browser tests need Chrome or Chromium, and none could be found or fetched. ' +
      'Install one (on Debian: apt-get install chromium), or set ASSAY_CHROME to its path.',
  );
}

export const launchOptions = () => ({
  executablePath: findBrowser(),
  args: ['--disable-background-networking', '--disable-component-update'],
});
