import { readFileSync } from 'node:fs';
import { startJob } from '../../src/engine/job';
import { sum } from '../support/lists';
import { analyse, makeColumn, makeTable } from '../support/tables';
import answers from './answers/penguins.json';

export const rmse = (predicted, actual) =>
  Math.sqrt(sum(actual.map((y, row) => (y - predicted[row]) ** 2)) / actual.length);

export function frameOf(columns) {
  const table = makeTable(columns);
  return { rowCount: table.rowNumbers.length, inputs: table.columns, terms: [], intercept: true };
}

/** Fits an ensemble, of 30 trees unless the options say otherwise. */
export const fitterOf =
  (learner, usual = {}) =>
  async (columns, y, options = {}, { work = startJob(), reported = true, viewed = false, classWeights } = {}) => {
    const frame = frameOf(columns);
    const target = Array.isArray(y) ? makeColumn('y', y) : y;
    const chosen = learner.options.parse({ kind: learner.options.shape.kind.value, trees: 30, ...usual, ...options });
    const fitted = await learner.fit({ ...frame, target, classWeights }, chosen, { work, reported, viewed });
    return { ...fitted, frame, predict: (rows = frame) => learner.predict(fitted.model, rows, startJob()) };
  };

const PENGUINS = readFileSync(new URL('../../public/samples/penguins.csv', import.meta.url), 'utf8');

/** A model of the complete penguins, as `answers/penguins.R` fits it, with its predictions for the answers' rows. */
export async function onPenguins(target: 'number' | 'classes', learner) {
  const formula = {
    number: 'body_mass_g ~ species + bill_length_mm + bill_depth_mm + flipper_length_mm',
    classes: 'species ~ bill_depth_mm + body_mass_g + flipper_length_mm',
  }[target];
  const steps = [{ kind: 'filter', where: '!isMissing(body_mass_g)' }];
  const result = await analyse(PENGUINS, { kind: 'model', formula, learner, predictions: true }, { steps });
  const chances: number[][] = Object.values(result.probabilities ?? {});
  const some = answers.rows.map((row) => (chances.length ? chances.map((each) => each[row]) : result.predictions[row]));
  return { ...result, some };
}
