import { isProblem } from '../core/problem';
import { stratifiedFolds } from '../metrics/splits';
import { indicesWhere } from '../numeric/indices';
import { randomStream } from '../numeric/random';
import type { Training } from '../table/frame';
import type { FitContext, InnerFold } from './learner';

export const INNER_FOLDS = 5;

/** The rows are cut into so many `folds`, and as many of those are tested as hold about so many `rows`. */
export interface Testing {
  folds: number;
  rows: number;
}

export const foldsToTest = (rowCount: number, { folds, rows }: Testing) =>
  Math.min(folds, Math.ceil((rows * folds) / rowCount));

/** Stratified by class, where the target has classes. */
export function randomFolds({ target, rowCount }: Training, count: number, seed: number): InnerFold[] {
  const strata =
    target.type === 'category'
      ? { strata: target.codes, strataCount: target.levels.length }
      : { strata: new Int32Array(rowCount), strataCount: 1 };
  const marks = stratifiedFolds(strata, count, randomStream(seed));
  return Array.from({ length: count }, (_, fold) => ({
    kept: indicesWhere(rowCount, (row) => marks[row] !== fold),
    aside: indicesWhere(rowCount, (row) => marks[row] === fold),
  }));
}

/** Folds on which a learner can test itself, and none if there is only one row. Of periods, the latest are taken. */
export async function foldsForSelfTest(training: Training, { folds }: FitContext, testing: Testing, seed: number) {
  // The analysis's way fails where all the training rows are of one group, or of one day.
  const given = await folds?.(testing.folds, seed).catch((error: unknown) => {
    if (!isProblem(error)) throw error;
  });
  const usable = (all: InnerFold[]) => all.filter(({ kept, aside }) => kept.length > 0 && aside.length > 0);
  const found = usable(given ?? []);
  return (found.length ? found : usable(randomFolds(training, testing.folds, seed))).slice(
    -foldsToTest(training.rowCount, testing),
  );
}
