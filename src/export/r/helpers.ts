import { bareCode } from './code';
import anomalies from './helpers/anomalies.R?raw';
import baskets from './helpers/baskets.R?raw';
import calibration from './helpers/calibration.R?raw';
import embedding from './helpers/embedding.R?raw';
import forecast from './helpers/forecast.R?raw';
import geometry from './helpers/geometry.R?raw';
import inputs from './helpers/inputs.R?raw';
import models from './helpers/models.R?raw';
import placing from './helpers/placing.R?raw';
import reading from './helpers/reading.R?raw';
import reshape from './helpers/reshape.R?raw';
import scores from './helpers/scores.R?raw';
import steps from './helpers/steps.R?raw';
import tables from './helpers/tables.R?raw';
import tabulate from './helpers/tabulate.R?raw';

/** In the R files, empty lines part the functions. */
const HELPERS = new Map(
  [
    reading,
    steps,
    inputs,
    reshape,
    tables,
    tabulate,
    baskets,
    geometry,
    placing,
    embedding,
    anomalies,
    calibration,
    models,
    scores,
    forecast,
  ]
    .flatMap((source) => source.trim().split(/(?:\r?\n){2,}/))
    .map((source) => [/^(\w+) <- function/m.exec(source)![1], source]),
);

const wordsOf = (code: string) => bareCode(code).match(/(?<![\w.$])[\w.]+/g) ?? [];

/** The functions that a script uses, and those that they use. */
export function helpersFor(script: string): string[] {
  const used = new Set(wordsOf(script));
  for (const name of used) for (const word of wordsOf(HELPERS.get(name) ?? '')) used.add(word);
  return [...HELPERS].filter(([name]) => used.has(name)).map(([, source]) => source);
}
