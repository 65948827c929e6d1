import { Problem } from '../core/problem';
import { quoted } from '../core/words';
import { defineTask, runOne, type Work } from '../core/work';
import type { LearnerOptions } from '../learners/registry';
import { fitCalibration, type Calibration } from '../metrics/calibration';
import type { CategoryColumn } from '../table/column';
import { dropUnusedLevels } from '../table/levels';
import type { FitSettings } from './fit';
import { innerFoldsOf, outOfFold } from './inner-predictions';
import type { Fold } from './plan';
import type { Question } from './question';

/** No more inner folds are fitted once they have held out so many rows. */
export const ENOUGH_TO_CALIBRATE = 50_000;

const calibrationTask = defineTask('validation.calibration', (given: Parameters<typeof fitCalibration>) =>
  fitCalibration(...given),
);

export const calibrates = ({ actual }: Question, { calibrate }: LearnerOptions) =>
  calibrate !== undefined && actual.type === 'category';

/** The calibration that a learner asks for, from inner folds of a fold's training rows. No test row takes part. */
export async function calibrationIn(
  question: Question,
  outer: Fold,
  options: LearnerOptions,
  settings: FitSettings,
  work: Work,
): Promise<Calibration | undefined> {
  if (!calibrates(question, options)) return undefined;
  const [silent, fitting] = work.split([0, 1]);
  const folds = await innerFoldsOf(question, settings.within, outer, ENOUGH_TO_CALIBRATE, silent);
  const { actual, prediction } = await outOfFold(question, folds, options, settings, fitting);
  const classes = actual as CategoryColumn;
  if (dropUnusedLevels(classes).levels.length < 2) {
    throw new Problem(
      `To calibrate, inner folds must predict rows of two classes of ${quoted(actual.name)}. Keep more rows, or do not calibrate.`,
    );
  }
  const cost = 500 * classes.codes.length * prediction.length;
  return runOne(silent, calibrationTask, [options.calibrate!, prediction, classes.codes], cost);
}
