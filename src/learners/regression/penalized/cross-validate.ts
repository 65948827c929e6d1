import { mapLimited, type Work } from '../../../core/work';
import { sumOf } from '../../../numeric/vectors';
import { takeTraining, type Training } from '../../../table/frame';
import { randomFolds } from '../../inner-folds';
import type { PenalizableLoss } from './losses';
import { minimizeAt, type Shrinking, type PathPoint } from './path';

const FOLDS = 5;
/** The corrected AIC is trusted with this much deviance for each effective coefficient. */
const ENOUGH_DEVIANCE = 10;
/** The search ends this many penalties after the best so far. */
const PATIENCE = 8;
/** Up to so many coefficients, all the folds' Hessians are held at once. */
const SIDE_BY_SIDE = 1200;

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
  lossesOn: (rows: Training) => Promise<PenalizableLoss>,
  work: Work,
) {
  const k = Math.min(FOLDS, training.rowCount);
  const folds = await mapLimited(randomFolds(training, k, 1), 1, async ({ kept, aside }) => {
    const [fitted, tested] = [kept, aside].map((rows) => takeTraining(training, rows));
    const own = { ...problem, ...(await lossesOn(fitted)), rows: fitted.rowCount };
    return { problem: own, point: problem.start, tested: await lossesOn(tested) };
  });
  const parts = work.split(path.map(() => 1));
  const logLosses: number[] = [];
  let best = 0;
  for (let at = 0; at < path.length && at <= best + PATIENCE; at++) {
    const shares = parts[at].split(folds.map(() => 1));
    const deviances = await mapLimited(folds, problem.start.length > SIDE_BY_SIDE ? 1 : k, async (fold, i) => {
      const [fitting, testing] = shares[i].split([10, 1]);
      fold.point = (await minimizeAt(fold.problem, path[at].lambda, fold.point, 1e-3, fitting)).point;
      return fold.tested.deviance((await fold.tested.slopeAt(fold.point, testing)).loss);
    });
    logLosses.push(sumOf(deviances) / 2 / training.rowCount);
    if (logLosses[at] < logLosses[best]) best = at;
  }
  return { ...path[best], logLosses };
}
