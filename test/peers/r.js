// Runs exported scripts in real R, against Assay's figures: node test/peers/r.js [RECIPE...], after a build.
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { RECIPES } from './r-recipes.js';

const [command, driver] = [resolve('dist/cli/assay.js'), resolve('test/peers/r-sections.R')];
const tally = { exact: 0, near: 0, failed: 0 };

function differs(found, expected, tolerance) {
  if (found.length !== expected.length) return `${found.length} values, not ${expected.length}`;
  const at = expected.findIndex((value, i) =>
    typeof value === 'number' && typeof found[i] === 'number'
      ? !(Math.abs(found[i] - value) <= tolerance * Math.max(1, Math.abs(value)))
      : found[i] !== value,
  );
  return at >= 0 && `value ${at + 1} is ${found[at]}, not ${expected[at]}`;
}

async function check(name, { contents, data, steps, tables, files = {}, cases }) {
  const cwd = mkdtempSync(join(tmpdir(), 'assay-r-'));
  const write = (file, text) => writeFileSync(join(cwd, file), text);
  const run = (program, ...args) =>
    new Promise((done) => {
      const settings = { cwd, maxBuffer: 2 ** 28, env: { ...process.env, LC_ALL: 'C.UTF-8' } };
      execFile(program, args, settings, (error, stdout) => done({ error, stdout }));
    });
  const assay = async (...args) => (await run(process.execPath, command, ...args, 'recipe.json')).stdout;
  const entries = Object.entries(cases);
  const analyses = entries.map(([id, { analysis }]) => ({ id, ...analysis }));
  write('data.csv', contents);
  write('recipe.json', JSON.stringify({ format: 1, data: { ...data, file: 'data.csv' }, steps, tables, analyses }));
  for (const [file, text] of Object.entries(files)) write(file, text);
  write('probes.json', JSON.stringify(Object.fromEntries(entries.map(([id, { inR }]) => [id, inR]))));
  write('script.R', await assay('export', '--to', 'r'));
  const { results } = JSON.parse(await assay('run'));
  const ran = await run('Rscript', driver);
  if (ran.error) throw new Error(`R stopped in ${cwd}: ${ran.error.message}`);
  const found = JSON.parse(readFileSync(join(cwd, 'found.json'), 'utf8'));
  const failedBefore = tally.failed;
  const stopped = Object.entries(found).filter(([id, { error }]) => error && !Object.hasOwn(cases, id));
  for (const [section, { error }] of stopped) console.log(`${name} ${section}: ${error}`);
  tally.failed += stopped.length;
  for (const [id, { inAssay, within }] of entries) {
    const fault =
      results[id].error ??
      found[id].error ??
      (found[id].printed === 0 ? 'it prints nothing' : undefined) ??
      (inAssay && differs([found[id].value].flat(), [inAssay(results[id])].flat(3), within ?? 1e-6));
    if (fault || inAssay) tally[fault ? 'failed' : within ? 'near' : 'exact']++;
    if (fault) console.log(`${name} ${id}: ${fault}`);
  }
  if (tally.failed > failedBefore) console.log(`The script is in ${cwd}`);
  else rmSync(cwd, { recursive: true });
}

const asked = process.argv.slice(2);
const waiting = (asked.length ? asked : Object.keys(RECIPES)).values();
async function checkInTurn() {
  for (const name of waiting) await check(name, RECIPES[name]);
}
await Promise.all(Array.from({ length: availableParallelism() }, checkInTurn));
console.log(`${tally.exact} agree to 1e-6, ${tally.near} within their tolerance, ${tally.failed} failed`);
process.exitCode = tally.failed ? 1 : 0;
