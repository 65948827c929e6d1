import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { constants, deflateRawSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { MEGABYTE } from '../../src/core/limits';
import { COMMAND, write } from '../cli/command';
import { partsOf, zipOf } from '../support/workbooks';

// Small files that unpack to gigabytes, through the built command, whose peak memory is measured.

const TEXT = Buffer.alloc(MEGABYTE, '0,0\n');
const repeated = (bytes, count) => Buffer.concat(Array(count).fill(bytes));
const deflated = (megabytes) => repeated(deflateRawSync(TEXT, { finishFlush: constants.Z_FULL_FLUSH }), megabytes);

/** A zip whose last entry is deflated from 1,500 MB, and claims to be of `size`. */
function zipClaiming(size, path, others = {}) {
  const zip = Buffer.from(zipOf({ ...others, [path]: deflated(1500) }, { level: 0 }));
  const entry = zip.lastIndexOf('PK\x01\x02');
  zip.writeUInt16LE(8, entry + 10);
  zip.writeUInt32LE(size, entry + 24);
  return zip;
}

const { 'xl/sheets/0.xml': _, ...BOOK } = partsOf({ Data: [] });
const RATIO = /more than 250 times its size/;

test.each([
  ['one.gz', RATIO, () => Buffer.concat([gzipSync('').subarray(0, 10), deflated(5000)])],
  ['members.gz', RATIO, () => repeated(gzipSync(TEXT), 5000)],
  ['honest.zip', RATIO, () => zipClaiming(1500 * MEGABYTE, 'a.csv')],
  ['lying.zip', /damaged/, () => zipClaiming(MEGABYTE, 'a.csv')],
  ['honest.xlsx', RATIO, () => zipClaiming(1500 * MEGABYTE, 'xl/sheets/0.xml', BOOK)],
  ['lying.xlsx', /damaged/, () => zipClaiming(MEGABYTE, 'xl/sheets/0.xml', BOOK)],
])('%s is refused in little memory', (name, message, make) => {
  const recipe = write('packed.json', { format: 1, data: { file: write(name, make()) } });
  const command = ['--require', resolve('test/bench/peak.cjs'), COMMAND, 'run', recipe];
  const { stderr } = spawnSync(process.execPath, command, { encoding: 'utf8', timeout: 50_000 });
  expect(stderr).toMatch(message);
  expect(Number(stderr.trim().split('\n').at(-1))).toBeLessThan(500 * MEGABYTE);
});
