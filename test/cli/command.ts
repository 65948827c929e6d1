import { spawnSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

/** The built command: `npm test` builds it first. */
export const COMMAND = resolve('dist/cli/assay.js');

const folder = mkdtempSync(join(tmpdir(), 'assay-test-'));

export function write(name, contents) {
  const path = join(folder, name);
  writeFileSync(path, typeof contents === 'string' || Buffer.isBuffer(contents) ? contents : JSON.stringify(contents));
  return path;
}

export const assay = (...args) =>
  spawnSync(process.execPath, [COMMAND, ...args], { encoding: 'utf8', maxBuffer: 2 ** 28 });
