import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import sirv from 'sirv';
import { runnerImport } from 'vite';
import { EFFORT } from '../test/support/effort.js';
import { expect, test as base } from './support/assay';
import { SITE } from './support/site.js';

const SETS_OF_OPTIONS = 2 * EFFORT;
const FIREFOX = process.env.ASSAY_FIREFOX;

/** Fills a folder with the site's scripts and a recipe of every analysis and learner, and runs that under Node. */
async function prepare(folder) {
  const { module } = await runnerImport('./test/invariants/recipes.ts', { assetsInclude: ['**/*.wasm'] });
  const { kinds, csv, recipe } = await module.everyKind(SETS_OF_OPTIONS);
  cpSync(join(SITE, 'assets'), join(folder, 'assets'), { recursive: true });
  cpSync('node_modules/comlink/dist/esm/comlink.mjs', join(folder, 'comlink.mjs'));
  cpSync('e2e/support/agreement.html', join(folder, 'index.html'));
  writeFileSync(join(folder, recipe.data.file), csv);
  writeFileSync(join(folder, 'recipe.json'), JSON.stringify(recipe));

  const command = ['dist/cli/assay.js', 'run', join(folder, 'recipe.json')];
  const { results } = JSON.parse(spawnSync(process.execPath, command, { encoding: 'utf8', maxBuffer: 2 ** 30 }).stdout);
  const answered = Object.keys(results).filter((id) => !results[id].error);
  expect([...new Set(answered.map((id) => id.split(' ')[0]))]).toEqual(kinds);
  return results;
}

/** With a value to a line, a failure shows just those that differ. */
const inLines = (result) => JSON.stringify(result, null, 1);

let prepared;

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async harness({}, provide, { outputDir }) {
    const { folder, underNode } = (prepared ??= { folder: outputDir, underNode: await prepare(outputDir) });
    const files = sirv(folder);
    const server = createServer((request, response) =>
      request.method === 'POST'
        ? json(request).then((answer) => server.emit('answer', answer, response.end()))
        : files(request, response),
    ).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const answered = once(server, 'answer');
    const worker = readdirSync(join(folder, 'assets')).find((name) => /^worker-.*\.js$/.test(name));
    await provide({
      url: `http://127.0.0.1:${server.address().port}/?worker=assets/${worker}`,
      async expectAgreement() {
        const [{ results, failure }] = await answered;
        expect(failure).toBeUndefined();
        for (const id of Object.keys(underNode)) expect.soft(inLines(results[id]), id).toBe(inLines(underNode[id]));
      },
    });
    server.closeAllConnections();
    server.close();
  },
  // oxlint-disable-next-line no-empty-pattern -- As above.
  async openInFirefox({}, provide, { outputDir }) {
    const profile = join(outputDir, 'profile');
    mkdirSync(profile, { recursive: true });
    let firefox;
    await provide(async (url) => {
      firefox = spawn(FIREFOX, ['--headless', '--no-remote', '--profile', profile, url], { stdio: 'ignore' });
      await once(firefox, 'spawn');
    });
    firefox?.kill();
  },
});

test.describe.configure({ timeout: 150_000 * SETS_OF_OPTIONS });

test('every analysis and learner gives the same bytes in Chromium as under Node', async ({ harness, page }) => {
  await page.goto(harness.url);
  await harness.expectAgreement();
});

// Playwright cannot drive a stock Firefox, which is why the page runs by itself.
if (FIREFOX)
  test('and in Firefox', async ({ harness, openInFirefox }) => {
    await openInFirefox(harness.url);
    await harness.expectAgreement();
  });
