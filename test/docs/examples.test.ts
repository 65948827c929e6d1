import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { USAGE } from '../../src/cli/usage';
import { COMMAND } from '../cli/command';
import { BLOCKS, PAGES } from './manual';

/** The commands that are not run. */
const EXEMPT = [
  // They install.
  /^(npm (start|pack|install|run build)|apt install|test\/bench\/install-peers\.sh)( |$)/,
  // They rewrite files of the project.
  /^node (e2e\/screenshot|build\/samples\/pictures)\.js$/,
  // They are the tests and the benchmark.
  /^(npm (test|run test:quick|run docs|run bench(:\w+)?)|(\w+=\d+ )*npx vitest|node test\/(peers|bench)\/\S+)( |$)/,
];

const named = BLOCKS.filter(({ file, language }) => file && ['json', 'csv'].includes(language));
const FILES = Object.fromEntries(named.map(({ file, code }) => [file, code]));

/** Files that a page speaks of as the reader's own. */
const forest = { id: 'forest', kind: 'model', formula: 'amount ~ .', learner: { kind: 'forest', trees: 3 } };
const LOANS = {
  'loans.csv': `amount,years,default\n${Array.from({ length: 40 }, (_, i) => `${900 + i * i},${i % 7},${i % 3 ? 'no' : 'yes'}\n`).join('')}`,
  'loans.recipe.json': JSON.stringify({ format: 1, data: { file: 'loans.csv' }, analyses: [forest] }),
};
const STAND_INS = { 'docs/reports.md': LOANS, 'docs/sql.md': LOANS };

const root = mkdtempSync(join(tmpdir(), 'assay-manual-'));
afterAll(() => rmSync(root, { recursive: true }));
writeFileSync(join(root, 'assay'), `#!/bin/sh\nexec "${process.execPath}" "${COMMAND}" "$@"\n`, { mode: 0o755 });
const env = { ...process.env, PATH: root + delimiter + process.env.PATH };

function folderFor(page, files = {}) {
  const folder = mkdtempSync(join(root, 'page-'));
  // Examples name a sample by itself, or by its path in a clone.
  for (const place of ['.', 'public/samples']) cpSync('public/samples', join(folder, place), { recursive: true });
  for (const [name, text] of Object.entries({ ...FILES, ...STAND_INS[page], ...files }))
    writeFileSync(join(folder, name), text);
  return folder;
}

function run(command, cwd) {
  const { status, stdout, stderr } = spawnSync('sh', ['-c', command], {
    cwd,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  expect(status, `${command}\n${stderr}\n${stdout.match(/"error":.*/g)?.join() ?? ''}`).toBe(0);
}

async function serve(command, cwd) {
  const server = spawn('sh', ['-c', `exec ${command}`], { cwd, env });
  try {
    const [address] = /http:\S+/.exec(await once(server.stdout, 'data'));
    expect(await (await fetch(address)).text()).toContain('<title>Assay');
    expect(await (await fetch(`${address}recipe.schema.json`)).json()).toMatchObject({ title: 'Assay recipe' });
  } finally {
    server.kill();
  }
}

function commandsOf({ blocks, prose }) {
  const lines = blocks.flatMap(({ language, code }) => (language === 'sh' ? code.trim().split('\n') : []));
  const inline = [...prose.matchAll(/`((?:assay|npm|npx|node|Rscript) [^`]+)`/g)].map(([, command]) => command);
  // A sentence may name a command without its arguments.
  const isName = (command) => /^assay [a-z]+$/.test(command) && USAGE.includes(`${command} `);
  return [...lines, ...inline.filter((command) => !isName(command))]
    .flatMap((line) => line.replace(/ +#.*/, '').split(' && '))
    .filter((command) => !EXEMPT.some((pattern) => pattern.test(command)));
}

const hasR = spawnSync('Rscript', ['--version']).status === 0;

describe.each(PAGES.filter((page) => commandsOf(page).length))('in $path', (page) => {
  // A command may read what the one before it wrote.
  const folder = folderFor(page.path);
  for (const command of commandsOf(page)) {
    const serves = /^assay( --port \d+)?$/.test(command);
    test.skipIf(command.startsWith('Rscript') && !hasR)(command, () => (serves ? serve : run)(command, folder));
  }
});

test.each(BLOCKS.filter(({ language }) => language === 'json'))('recipe %#, in $page, runs', ({ page, code }) =>
  run('assay run example.json', folderFor(page, { 'example.json': code })),
);

test('every other block is a file that a test uses, or is only to be read', () => {
  const isCovered = ({ language, file, page }) =>
    ['sh', 'json', 'math', 'text', ''].includes(language) ||
    (file && (file in FILES || page === 'docs/contributing.md'));
  expect(BLOCKS.filter((block) => !isCovered(block))).toEqual([]);
});
