import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { downloadBy, driver, expect, test, textFile } from './support/assay';
import { hostSite, SITE } from './support/site.js';

test.use({ serviceWorkers: 'allow' });

const WORKBOOK = 'test/read/files/harbour.xlsx';
/** Each needs a part that is loaded on demand. */
const FILES = [
  WORKBOOK,
  'test/read/files/harbour.parquet',
  textFile('a.arff', '@relation a\n@attribute x numeric\n@data\n1\n2\n'),
  textFile('b.json', '[{"x":1},{"x":2}]'),
  textFile('c.csv', Buffer.from('caf\xe9,n\ncr\xe8me br\xfbl\xe9e,1\nd\xe9j\xe0 vu,2\n', 'latin1')),
];

const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const goHome = (page) => page.getByRole('button', { name: 'All projects' }).click();

async function openEveryFormat(app, page) {
  for (const file of FILES) {
    await app.open(file);
    await expect(page.getByRole('gridcell').first()).toBeAttached();
    await page.keyboard.press('Escape');
    await goHome(page);
    await expect(app.outline).toHaveCount(0);
  }
}

/** This needs the sample, the pool, the kernels and the plots. */
async function clusterTheSample(app) {
  await app.openSample();
  await app.addAnalysis('k-means');
  await expect(app.main.locator('.plot svg').first()).toBeVisible();
}

const BOTH_STOPPED = { isRequestStopped: true, isCodeStopped: true };

/** What the policy stops when the page tries a request to `url`, and to run a text as code. */
const stopped = (page, url) =>
  page.evaluate(
    (address) =>
      new Promise((resolve) => {
        const directives = new Set();
        document.addEventListener('securitypolicyviolation', ({ effectiveDirective }) => {
          if (directives.add(effectiveDirective).size === 2)
            resolve({ isRequestStopped: directives.has('connect-src'), isCodeStopped: directives.has('script-src') });
        });
        fetch(address).catch(() => {});
        // oxlint-disable-next-line typescript/no-implied-eval -- It must be refused.
        setTimeout('0');
      }),
    url,
  );

test('after one visit the site works with the server gone', async ({ page, site }) => {
  const app = driver(page);
  const host = await hostSite();
  await page.goto(host.url);
  await isKept(page);
  const devtools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
  host.close();
  await devtools.send('Network.clearBrowserCache');

  await openEveryFormat(app, page);
  await page.goto(`${host.url}index.html?from=bookmark`);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await clusterTheSample(app);
  expect(await stopped(page, site)).toEqual(BOTH_STOPPED);
});

test('an update waits to be asked, and the old tab keeps its parts and its work', async ({ page }, info) => {
  const app = driver(page);
  const folder = info.outputPath('site');
  cpSync(SITE, folder, { recursive: true });
  const host = await hostSite(folder);
  await page.goto(host.url);
  await isKept(page);
  await page.reload();

  // The next release has a mark, and no longer has this one's Excel reader.
  const edit = (name, change) => writeFileSync(`${folder}/${name}`, change(readFileSync(`${folder}/${name}`, 'utf8')));
  const reader = `assets/${readdirSync(`${folder}/assets`).find((name) => name.startsWith('xlsx-'))}`;
  rmSync(`${folder}/${reader}`);
  edit('index.html', (text) => text.replace('<body', '<body data-next'));
  edit('service-worker.js', (text) => text.replace('"version":"', '"version":"next').replace(`"${reader}",`, ''));
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  const offer = page.getByRole('button', { name: 'Reload to update' });
  await expect(offer).toBeVisible();
  await app.expectAccessible();
  await app.open(WORKBOOK);
  await expect(page.locator('[data-next]')).toHaveCount(0);

  await page.keyboard.press('Escape');
  await goHome(page);
  await app.open(textFile('sales.csv', 'x,y\n1,2\n2,4\n3,7\n'));
  await offer.click();
  await expect(page.locator('[data-next]')).toHaveCount(1);
  await expect(app.outline).toContainText('3 rows × 2 columns');
  await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([expect.stringContaining(' next')]);
  host.close();
});

test('assay.html works alone, from a file', async ({ page, site }, info) => {
  const app = driver(page);
  cpSync('dist/assay.html', info.outputPath('assay.html'));
  const address = pathToFileURL(info.outputPath('assay.html')).href;
  const faults = [];
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => /^(data|blob):/.test(request.url()) || faults.push(request.url()));
  await page.goto(address);
  await openEveryFormat(app, page);
  await clusterTheSample(app);
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('menuitem', { name: /Report/ }).click();
  const download = await downloadBy(page.getByRole('button', { name: 'Save the report' }));
  await download.saveAs(info.outputPath('report.html'));
  const report = await page.context().newPage();
  await report.goto(pathToFileURL(info.outputPath('report.html')).href);
  await expect(report.locator('.picture svg').first()).toBeVisible();
  await report.close();
  expect(faults).toEqual([address]);
  await expect(page.getByRole('banner').getByRole('status')).toHaveText('Saved');
  await page.reload();
  await expect(app.main.locator('.plot svg').first()).toBeVisible();
  expect(await stopped(page, site)).toEqual(BOTH_STOPPED);
});

test('both forms carry the licences of the page’s packages and of the workers’', () => {
  for (const path of [`${SITE}/licenses.md`, 'dist/assay.html']) {
    const text = readFileSync(path, 'utf8');
    const names = ['plotly.js', '@fontsource-variable/inter', 'hyparquet', 'iconv-lite', 'fflate'];
    expect(
      names.filter((name) => !text.includes(`## ${name} `)),
      path,
    ).toEqual([]);
  }
});

test('the start screen needs under 300 kB of gzipped script', () => {
  const scripts = readFileSync(`${SITE}/index.html`, 'utf8').match(/assets\/[^"]+\.js/g);
  const sizes = scripts.map((name) => gzipSync(readFileSync(`${SITE}/${name}`)).length);
  expect(sizes.reduce((a, b) => a + b)).toBeLessThan(300_000);
});
