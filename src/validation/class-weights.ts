import { Problem } from '../core/problem';
import { own } from '../core/records';
import { quoted, quotedList } from '../core/words';
import type { Prediction } from '../learners/prediction';
import type { LearnerOptions } from '../learners/registry';
import type { Variable } from '../table/frame';
import { levelCounts } from '../table/levels';

/** A weight for each class of the training rows' target. A class that is not named has weight 1. */
export function classWeightsFor(target: Variable, given: LearnerOptions['classWeights']): number[] | undefined {
  if (!given || target.type === 'number') return undefined;
  if (given === 'balanced') {
    const counts = Array.from(levelCounts(target));
    const present = counts.filter((count) => count > 0).length;
    return counts.map((count) => (count ? target.codes.length / (present * count) : 1));
  }
  const unknown = Object.keys(given).find((name) => !target.levels.includes(name));
  if (unknown !== undefined) {
    throw new Problem(
      `${quoted(target.name)} has no class ${quoted(unknown)} to weigh. Its classes are ${quotedList(target.levels)}.`,
    );
  }
  return target.levels.map((level) => own(given, level) ?? 1);
}

/** Each row's values, scaled to sum to 1. */
export const normalised = (values: Prediction) =>
  reweighted(
    values,
    values.map(() => 1),
  );

/** By Bayes' rule, the probabilities had each class been its weight times as common. */
export function reweighted(probabilities: Prediction, weights: readonly number[]): Prediction {
  const totals = new Float64Array(probabilities[0].length);
  probabilities.forEach((chances, k) => {
    for (let row = 0; row < totals.length; row++) totals[row] += weights[k] * chances[row];
  });
  return probabilities.map((chances, k) => chances.map((chance, row) => (weights[k] * chance) / totals[row]));
}
