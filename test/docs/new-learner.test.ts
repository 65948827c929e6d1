import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { IS_THOROUGH } from '../support/effort.js';
import { BLOCKS } from './manual';

const SLOW = 300_000;
const copy = mkdtempSync(join(tmpdir(), 'assay-learner-'));
afterAll(() => rmSync(copy, { recursive: true }));

const blocksIn = (wanted) =>
  BLOCKS.filter(({ page, language }) => page === 'docs/contributing.md' && language === wanted);

function patched(text, diff) {
  for (const hunk of diff.split('@@\n')) {
    const [before, after] = [hunk.replace(/^\+.*\n/gm, ''), hunk].map((lines) => lines.replace(/^./gm, ''));
    expect(text).toContain(before);
    text = text.replace(before, after);
  }
  return text;
}

beforeAll(() => {
  for (const path of ['src', 'test', 'build', 'package.json', 'tsconfig.json', 'vite.config.ts'])
    cpSync(path, join(copy, path), { recursive: true });
  for (const path of ['node_modules', 'public', 'dist']) symlinkSync(resolve(path), join(copy, path));
  const [learner] = blocksIn('ts');
  writeFileSync(join(copy, learner.file), learner.code);
  for (const { file, code } of blocksIn('diff'))
    writeFileSync(join(copy, file), patched(readFileSync(file, 'utf8'), code));
  cpSync('test/docs/one-rule.check.ts', join(copy, 'test/docs/one-rule.test.ts'));
}, SLOW);

function run(tool, ...args) {
  const { status, stdout, stderr } = spawnSync(`node_modules/.bin/${tool}`, args, { cwd: copy, encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
}

test('the source still type-checks with the manual’s learner', () => run('tsc'), SLOW);

test.runIf(IS_THOROUGH)(
  'the manual’s learner works throughout, and passes the tests that every learner must',
  () => {
    const files = ['docs/one-rule', 'learners/contract', 'validation/tune', 'predict/predict', 'export/r'];
    const reporting = ['--reporter=default', '--reporter=json', '--outputFile=report.json'];
    run(
      'vitest',
      'run',
      ...files.map((file) => `test/${file}.test.ts`),
      '-t',
      'one-rule',
      '--maxWorkers=1',
      ...reporting,
    );
    const { testResults } = JSON.parse(readFileSync(join(copy, 'report.json'), 'utf8'));
    const ran = testResults.map(({ assertionResults }) => assertionResults.some(({ status }) => status === 'passed'));
    expect(ran).toEqual(files.map(() => true));
  },
  SLOW,
);
