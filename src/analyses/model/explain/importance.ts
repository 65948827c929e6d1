import type { Work } from '../../../core/work';
import type { Prediction } from '../../../learners/prediction';
import { sequence } from '../../../numeric/indices';
import { shuffle, type Random } from '../../../numeric/random';
import { moments, orNull } from '../../../numeric/summary';
import { lengthOf, takeColumn, type Column } from '../../../table/column';
import type { Variable } from '../../../table/frame';
import type { FittedPipeline } from '../../../validation/predictor';
import { predictPerturbed } from './perturb';

export const SHUFFLES = 5;

interface Loss {
  squares: number;
  rows: number;
}

/** Squared errors of the number, or of the classes' probabilities, over the rows that have a prediction. */
function lossOf(actual: Variable, prediction: Prediction): Loss {
  const loss = { squares: 0, rows: 0 };
  for (let row = 0; row < prediction[0].length; row++) {
    if (Number.isNaN(prediction[0][row])) continue;
    loss.rows++;
    for (let k = 0; k < prediction.length; k++) {
      const error =
        prediction[k][row] - (actual.type === 'number' ? actual.values[row] : Number(actual.codes[row] === k));
      loss.squares += (error * error) / prediction.length;
    }
  }
  return loss;
}

/** The loss on held-out rows as they are, and then with each needed column shuffled, SHUFFLES times each. */
export async function shuffledLosses(
  pipeline: FittedPipeline,
  rows: readonly Column[],
  actual: Variable,
  random: Random,
  work: Work,
) {
  const trials = pipeline.offered.flatMap((name) => {
    const column = rows.find((each) => each.name === name)!;
    return Array.from({ length: SHUFFLES }, () => takeColumn(column, shuffle(sequence(lengthOf(column)), random)));
  });
  return (await predictPerturbed(pipeline, rows, [undefined, ...trials], work)).map((prediction) =>
    lossOf(actual, prediction),
  );
}

/**
 * Permutation importance: how much the RMSE, pooled over folds, rises when each column is shuffled: the mean and its
 * spread over the shuffles.
 */
export function permutationImportanceOf(names: readonly string[], folds: readonly Loss[][]) {
  const total = (trial: number, part: keyof Loss) => folds.reduce((sum, losses) => sum + losses[trial][part], 0);
  const error = (trial: number) => Math.sqrt(total(trial, 'squares') / total(trial, 'rows'));
  const columns = names.map((column, at) => {
    const { mean, sd } = moments(
      Float64Array.from({ length: SHUFFLES }, (_, turn) => error(1 + at * SHUFFLES + turn) - error(0)),
    );
    return { column, rise: orNull(mean), sd: orNull(sd) };
  });
  return {
    rows: total(0, 'rows'),
    rmse: orNull(error(0)),
    columns: columns.sort((a, b) => (b.rise ?? 0) - (a.rise ?? 0)),
  };
}
