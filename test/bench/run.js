// Times Assay beside its peers. Usage: npm run bench -- [workload...] [--runs N] [--seed N] [--browser] [--alone] [--budgets]
import { readdirSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { digits, geometricMean, line } from './markdown.js';
import { inItsFormat, runAssay, runPeer } from './sides.js';
import { FOLDER, tableFile } from './tables.js';

const options = {
  runs: { type: 'string', default: '3' },
  seed: { type: 'string', default: '1' },
  browser: { type: 'boolean' },
  alone: { type: 'boolean' },
  budgets: { type: 'boolean' },
};
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const known = readdirSync(new URL('workloads', import.meta.url)).map((file) => file.replace(/\.js$/, ''));
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) throw new Error(`There is no workload "${unknown}". Choose from: ${known.join(', ')}`);

const median = (runs) => runs.toSorted((a, b) => a.seconds - b.seconds)[Math.floor((runs.length - 1) / 2)];
const megabytes = (side) => (side ? Math.round(side.peakBytes / 1e6) : '-');
const ratio = (peer, ours) => (peer ? `${digits(peer.seconds / ours.seconds, 2)}x` : '-');
const meanRatio = (all) => digits(geometricMean(all), 2);

console.log(
  `${cpus()[0].model.trim()}, ${availableParallelism()} cores, Node ${process.versions.node}${values.budgets ? '' : `; median of ${Number(values.runs)}`}\n`,
);
if (values.budgets) {
  const { measureBudgets } = await import('./budgets.js');
  await measureBudgets(Number(values.seed), line);
  process.exit();
}
const heads = [
  'Workload',
  'Peer',
  'Peer (s)',
  'Assay (s)',
  'Ratio',
  'Target',
  'Quality, Assay / peer',
  'Peak MB, Assay / peer',
];
if (values.browser) heads.push('Ratio in Chromium', 'Longest task (ms)');
line(heads);
line(heads.map(() => '---'));

const { runPage } = values.browser ? await import('./page.js') : {};
const [ratios, pageRatios] = [[], []];
for (const name of positionals.length ? positionals : known) {
  const { default: workload } = await import(`./workloads/${name}.js`);
  // A long workload runs only when it is named.
  if (workload.isLong && !positionals.length) continue;
  const isAlone = values.alone || !workload.peer;
  const dataFile = inItsFormat(workload, await tableFile(workload.table, Number(values.seed)));
  const recipeFile = join(FOLDER, `${name}.json`);
  const data = { ...workload.read, file: dataFile };
  let tables;
  for (const [other, table] of Object.entries(workload.others ?? {}))
    tables = { ...tables, [other]: { data: { file: await tableFile(table, Number(values.seed)) } } };
  const otherFiles = Object.values(tables ?? {}).map((table) => table.data.file);
  // What comes `before` is not timed, and leaves its fit in the cache. The page has no such order.
  const before = workload.before ? [{ id: 'before', ...workload.before }] : [];
  const analyses = [...before, { id: 'it', ...workload.analysis }];
  const inPage = workload.before ? undefined : runPage;
  writeFileSync(recipeFile, JSON.stringify({ format: 1, data, tables, analyses }));

  // The sides take turns, so that a drift in the machine's speed touches both.
  const rounds = [];
  while (rounds.length < Number(values.runs))
    rounds.push([
      runAssay(workload, recipeFile),
      isAlone ? undefined : runPeer(workload, dataFile, tables),
      await inPage?.(workload, recipeFile, dataFile, ...otherFiles),
    ]);
  const ours = median(rounds.map(([run]) => run));
  const peer = isAlone ? undefined : median(rounds.map(([, run]) => run));
  const quality = `${workload.quality.name} ${digits(ours.quality, 5)} / ${peer ? digits(peer.quality, 5) : '-'}`;
  const cells = [
    workload.title,
    workload.peer?.name ?? '-',
    peer ? digits(peer.seconds) : '-',
    digits(ours.seconds),
    ratio(peer, ours),
  ];
  cells.push(workload.peer ? `${workload.target}x` : '-', quality, `${megabytes(ours)} / ${megabytes(peer)}`);
  if (inPage) {
    const pages = rounds.map((round) => round[2]);
    const page = median(pages);
    const longestTask = Math.max(...pages.map((run) => run.longestTask));
    cells.push(peer ? ratio(peer, page) : `${digits(page.seconds)} s`, Math.round(longestTask) || '<50');
    if (peer && !workload.fitsNothing) pageRatios.push(peer.seconds / page.seconds);
  }
  line(cells);
  if (peer && !workload.fitsNothing) ratios.push(peer.seconds / ours.seconds);
}
if (ratios.length > 1)
  console.log(
    `\nGeometric mean of the fits: ${meanRatio(ratios)}x${runPage ? `, and in Chromium ${meanRatio(pageRatios)}x` : ''}`,
  );
