// Runs everything in the registries on tables of many sizes and shapes, and flags what is slower than its job needs.
// Usage: npm run bench:sweep -- [part of a name...] [--shapes a,b] [--cap SECONDS] [--jobs N] [--seed N] [--brief] [--browser]
import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs, promisify } from 'node:util';
import { build } from 'vite';
import { withBrowser } from './page.js';
import { visit } from './sweep/browser.js';
import { SHAPES } from './sweep/shapes.js';
import { FOLDER, tableFile } from './tables.js';

/** In seconds of CPU time: too short to judge growth by, too long on 150 rows, and too long for the page's own thread. */
const [NOISE, SLOW_IF_TINY, BLOCKING] = [0.5, 0.5, 0.1];

const options = {
  shapes: { type: 'string' },
  cap: { type: 'string', default: '30' },
  jobs: { type: 'string', default: String(availableParallelism()) },
  seed: { type: 'string', default: '1' },
  brief: { type: 'boolean' },
  browser: { type: 'boolean' },
};
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const shapes = values.shapes?.split(',') ?? (values.browser ? ['tenfold'] : Object.keys(SHAPES));
const unknown = shapes.find((shape) => !Object.hasOwn(SHAPES, shape));
if (unknown) throw new Error(`There is no shape "${unknown}". Choose from: ${Object.keys(SHAPES).join(', ')}`);

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const outDir = join(FOLDER, 'sweep');
const output = { entryFileNames: '[name].mjs', chunkFileNames: '[name]-[hash].mjs' };
const rolldownOptions = { input: [here('sweep/engine.js'), here('sweep/one.js')], output };
await build({
  root: here('../..'),
  logLevel: 'warn',
  build: { ssr: true, outDir, emptyOutDir: true, rolldownOptions },
});
const { SUBJECTS, mapLimited, open } = await import(pathToFileURL(join(outDir, 'engine.mjs')));
const subjects = SUBJECTS.filter(({ name }) => !positionals.length || positionals.some((part) => name.includes(part)));
if (!subjects.length) throw new Error(`No name matches. Choose from: ${SUBJECTS.map(({ name }) => name).join(', ')}`);

/** Those that were measured on the same subject are in `earlier`, by shape. */
async function inNode({ name }, file, shape, earlier) {
  const command = [join(outDir, 'one.mjs'), name, file, values.cap, ...(values.brief ? ['brief'] : [])];
  // This ends a case that waits for ever, and so uses no CPU time.
  const limits = { timeout: 20_000 * Number(values.cap) };
  const { stdout, stderr, code, signal } = await promisify(execFile)(process.execPath, command, limits).catch(
    (error) => error,
  );
  const told = stdout.match(/.+/g)?.map((line) => JSON.parse(line)) ?? [];
  const stages = (earlier[shape] = told.filter((news) => 'seconds' in news));
  const { like, growth } = SHAPES[shape];
  const flags = stages.flatMap(({ stage, seconds }) => {
    const base = earlier[like]?.find((other) => other.stage === stage && !other.refusal);
    if (stage === 'present' && seconds > BLOCKING) return 'present blocks the page';
    if (shape === 'tiny' && seconds > SLOW_IF_TINY) return `${stage} is slow`;
    const grows = seconds > NOISE && seconds > growth * Math.max(base?.seconds, NOISE / 10);
    return grows ? `${stage} takes ${Math.round(seconds / base.seconds)}x ${like}` : [];
  });
  const last = told.at(-1)?.stage ?? 'reading';
  if (signal === 'SIGTERM') flags.push(`timeout in ${last}`);
  else if (code !== undefined)
    flags.push(`failed in ${last}: ${/^\w*(Error|Problem).*/m.exec(stderr)?.[0] ?? signal ?? code}`);
  const shown = stages.filter(({ stage, seconds }) => stage === 'run' || seconds >= NOISE / 10);
  const cells = [
    shown.map(({ stage, seconds }) => `${stage} ${seconds.toFixed(2)}`).join(', '),
    stages.length ? `${Math.round(stages.at(-1).peakBytes / 1e6)} MB` : '-',
  ];
  return { cells, flags, refusal: stages[0]?.refusal };
}

async function inBrowser(openPage, { name, format }, file) {
  const { recipe } = await open(name, file);
  const settings = { recipe, file, format, capSeconds: Number(values.cap), isBrief: values.brief };
  const { views, failure } = await visit(await openPage(), settings);
  const blocking = views.filter(({ longestTask }) => longestTask > 1000 * BLOCKING);
  const flags = blocking.map((view) => `${view.name} blocks for ${Math.round(view.longestTask)} ms`);
  const longest = Math.round(Math.max(0, ...views.map(({ longestTask }) => longestTask)));
  return {
    cells: [`longest task ${longest || '<50'} ms`],
    flags: flags.concat(failure ?? []),
    refusal: views[0]?.fault,
  };
}

const applies = (subject, shape) => shape !== 'classes' || subject.hasClasses;
const files = new Map();
const flagged = [];
let count = 0;

const sweep = (run, jobs) =>
  mapLimited(subjects, jobs, async (subject) => {
    const earlier = {};
    for (const shape of shapes.filter((each) => applies(subject, each))) {
      const [key, table] = [`${shape} ${subject.rows}`, SHAPES[shape].table(subject.rows)];
      if (!files.has(key)) files.set(key, tableFile(table, Number(values.seed)));
      const { cells, flags, refusal } = await run(subject, await files.get(key), shape, earlier);
      const remarks = [...flags.map((flag) => `** ${flag}`), ...(refusal ? [`refused: ${refusal.slice(0, 70)}`] : [])];
      const line = [subject.name.padEnd(36), shape.padEnd(7), String(table.rows).padStart(7), ...cells, ...remarks];
      console.log(line.join('  '));
      if (flags.length) flagged.push(line.join('  '));
      count++;
    }
  });

if (values.browser) await withBrowser((openPage) => sweep((subject, file) => inBrowser(openPage, subject, file), 1));
else await sweep(inNode, Number(values.jobs));
console.log([`\n${count} cases, ${flagged.length} flagged`, ...flagged].join('\n'));
