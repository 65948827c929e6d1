// Scores Assay beside CatBoost's defaults in the same five folds.
// Usage: npm run bench:accuracy -- [table...] [--tables FOLDER] [--learner JSON] [--threads N]
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { digits, geometricMean, line } from './markdown.js';
import { runAssay, runScript } from './sides.js';
import { FOLDER } from './tables.js';

const options = {
  tables: { type: 'string', default: '' },
  learner: { type: 'string', multiple: true, default: ['{"kind":"auto"}', '{"kind":"boosting"}'] },
  threads: { type: 'string', default: String(availableParallelism()) },
};
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const learners = values.learner.map((text) => JSON.parse(text));

const threads = String(values.threads);

const TABLES = join(FOLDER, 'accuracy');
mkdirSync(TABLES, { recursive: true });
runScript({ script: 'accuracy_tables.R' }, TABLES, ...(values.tables ? [resolve(values.tables)] : []));
const known = readdirSync(TABLES).map((file) => file.replace(/\.csv$/, ''));
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) throw new Error(`There is no table "${unknown}". Choose from: ${known.join(', ')}`);

const catBoostOn = (file) => JSON.parse(runScript({ script: 'accuracy.py' }, file, `{"threads": ${threads}}`));

function assayOn(file, learner) {
  const recipeFile = join(FOLDER, 'accuracy.json');
  const validation = { kind: 'column', column: 'fold' };
  const analysis = { id: 'it', kind: 'model', formula: 'y ~ .', learner, validation };
  writeFileSync(recipeFile, JSON.stringify({ format: 1, data: { file }, analyses: [analysis] }));
  const of = ({ test, classes }) => ({ error: test.logLoss ?? test.rmse, rows: test.rows, classes: classes?.length });
  const { seconds, quality } = runAssay({ quality: { of } }, recipeFile, '--workers', threads);
  return { seconds, ...quality };
}

const heads = ['Table', 'Rows', 'Target', 'CatBoost error', 'CatBoost (s)'];
heads.push(...learners.flatMap(({ kind }) => [`\`${kind}\` error`, `\`${kind}\` time`]));
line(heads);
line(heads.map(() => '---'));
const ratios = [];
for (const name of positionals.length ? positionals : known) {
  const file = join(TABLES, `${name}.csv`);
  const peer = catBoostOn(file);
  const runs = learners.map((learner) => assayOn(file, learner));
  const [{ rows, classes }] = runs;
  ratios.push(runs.flatMap(({ error, seconds }) => [error / peer.error, seconds / peer.seconds]));
  const about = [name, digits(rows, 9), classes ? `${classes} classes` : 'number'];
  line([...about, digits(peer.error, 4), digits(peer.seconds), ...ratios.at(-1).map((ratio) => ratio.toFixed(3))]);
}
const means = ratios[0].map((_, at) => geometricMean(ratios.map((row) => row[at])).toFixed(3));
line(['Geometric mean', '', '', '', '', ...means]);
