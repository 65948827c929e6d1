// Scores the automatic forecast on the last periods of public series of several kinds.
// Usage: npm run bench:forecasts -- [M3_MONTHLY_FILE]
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { digits, line } from './markdown.js';
import { runAssay, runScript } from './sides.js';
import { FOLDER } from './tables.js';

const [m3] = process.argv.slice(2);

/** Each with its file, its season and the periods held out. */
const KINDS = [
  ...(m3
    ? [
        ['M3, monthly', 'm3', 12, 18],
        ['M3’s months, by quarter', 'm3-quarters', 4, 8],
      ]
    : []),
  ['Homes sold in Texan cities, monthly', 'homes', 12, 18],
  ['Riders at Chicago stations, daily', 'riders-daily', 7, 28],
  ['The same, weekly', 'riders-weekly', 52, 13],
  ['R’s classic monthly series', 'classics-12', 12, 12],
  ['R’s classic series without a season', 'classics-1', 1, 6],
  ['Sparse demand, synthetic', 'sparse', 12, 12],
];

function scoresOf(name, method, period, holdout) {
  const recipeFile = join(FOLDER, 'forecasts.json');
  const series = { time: 'step', column: 'value', by: ['series'], period };
  const analyses = [{ id: 'it', kind: 'forecast', ...series, method, horizon: holdout, holdout }];
  writeFileSync(recipeFile, JSON.stringify({ format: 1, data: { file: `series-${name}.csv` }, analyses }));
  return runAssay({ quality: { of: (result) => ({ ...result.test, count: result.series.length }) } }, recipeFile);
}

mkdirSync(FOLDER, { recursive: true });
runScript({ script: 'series.R' }, FOLDER, ...(m3 ? [resolve(m3)] : []));
const heads = ['Series', 'Count', 'Held out', 'sMAPE', 'MASE', 'MASE of `ets`', 'MASE of the seasonal naive'];
heads.push('In the 80% band', 'In the 95% band', 'Seconds');
line(heads);
line(heads.map(() => '---'));
for (const [title, name, period, holdout] of KINDS) {
  const [{ quality: auto, seconds }, ets] = ['auto', 'ets'].map((method) => scoresOf(name, method, period, holdout));
  const errors = [auto.mase, ets.quality.mase, auto.naive.mase].map((error) => error.toFixed(3));
  const bands = [auto.coverage80, auto.coverage95].map((share) => `${Math.round(100 * share)}%`);
  line([title, digits(auto.count, 9), holdout, auto.smape.toFixed(4), ...errors, ...bands, digits(seconds, 2)]);
}
