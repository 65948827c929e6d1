import type { Work } from '../../../core/work';
import { stratifiedFolds } from '../../../metrics/splits';
import { indicesWhere } from '../../../numeric/indices';
import { randomStream } from '../../../numeric/random';
import type { CategoryColumn } from '../../../table/column';
import { takeTraining, type Training } from '../../../table/frame';
import type { PenalizableLoss } from './losses';
import { fitAt, type Shrinking, type PathPoint } from './path';

const FOLDS = 5;
/** The corrected AIC is trusted with this much deviance for each effective coefficient. */
const ENOUGH_DEVIANCE = 10;
/** The search ends this many penalties after the best so far. */
const PATIENCE = 8;

/**
 * As the classes near separation, the deviance and the curvature both vanish, and the AIC favours ever weaker
 * penalties.
 */
export const isNearSeparation = (problem: Shrinking, { loss, df }: PathPoint) =>
  problem.deviance(loss) < ENOUGH_DEVIANCE * df;

/**
 * The point of the regularization path with the least log loss over stratified folds, and the losses as far as they
 * were taken. `lossesOn` gives the losses of some of the rows.
 */
export async function bestByFolds(
  problem: Shrinking,
  path: readonly PathPoint[],
  training: Training,
  lossesOn: (rows: Training) => PenalizableLoss,
  work: Work,
) {
  const { codes, levels } = training.target as CategoryColumn;
  const k = Math.min(FOLDS, training.rowCount);
  const marks = stratifiedFolds({ strata: codes, strataCount: levels.length }, k, randomStream(1));
  const folds = Array.from({ length: k }, (_, fold) => {
    const [fitted, tested] = [false, true].map((isTest) =>
      takeTraining(
        training,
        indicesWhere(marks.length, (row) => (marks[row] === fold) === isTest),
      ),
    );
    const own = { ...problem, ...lossesOn(fitted), rows: fitted.rowCount };
    return { problem: own, point: problem.start, tested: lossesOn(tested) };
  });
  const parts = work.split(path.map(() => 1));
  const logLosses: number[] = [];
  let best = 0;
  for (let at = 0; at < path.length && at <= best + PATIENCE; at++) {
    let deviance = 0;
    for (const [i, part] of parts[at].split(folds.map(() => 1)).entries()) {
      const fold = folds[i];
      const [fitting, testing] = part.split([10, 1]);
      fold.point = (await fitAt(fold.problem, path[at].lambda, fold.point, 1e-3, fitting)).point;
      deviance += fold.tested.deviance((await fold.tested.slopeAt(fold.point, testing)).loss);
    }
    logLosses.push(deviance / 2 / training.rowCount);
    if (logLosses[at] < logLosses[best]) best = at;
  }
  return { ...path[best], logLosses };
}
