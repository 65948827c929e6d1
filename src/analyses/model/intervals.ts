import { isProblem } from '../../core/problem';
import { counted } from '../../core/words';
import type { Work } from '../../core/work';
import { learnerFor, type Entrant } from '../../learners/registry';
import { coverageOf, FEWEST_ERRORS, fitConformal } from '../../metrics/conformal';
import { takeNumbers } from '../../numeric/indices';
import { sampleIndices } from '../../numeric/random';
import { extent } from '../../numeric/summary';
import type { NumberColumn } from '../../table/column';
import type { Evaluation } from '../../validation/evaluate';
import { innerFoldsOf, outOfFold } from '../../validation/inner-predictions';
import type { Question } from '../../validation/question';
import { pooled, type Scored } from '../../validation/score';
import type { AnalysisContext } from '../context';
import { finalLearner, type FinalOptions } from './final-fit';
import type { ModelStudy, OpenStudy } from './study';

/** On so many errors the coverage is within half a point of 95%. */
const MOST_ERRORS = 10_000;
/** Where rows are held out only for the intervals, no more folds are fitted once there are so many. */
const ENOUGH_ERRORS = 2000;
const ROWS_A_PART = 40;
const MOST_PARTS = 5;

export interface IntervalOptions {
  intervals?: 'conformal' | 'none';
}

/** Unless conformal intervals are asked for, a learner that has exact ones gives those. */
export const usesConformal = ({ intervals }: IntervalOptions, learner: Entrant) =>
  intervals ? intervals === 'conformal' : !learnerFor(learner).intervalHalfWidth;

function intervalsFrom(question: Question, { actual, prediction, rows }: Scored) {
  const taken = sampleIndices(rows.length, MOST_ERRORS, 1);
  const [values, predicted] = [(actual as NumberColumn).values, prediction[0]].map((all) => takeNumbers(all, taken));
  const conformal = fitConformal(values, predicted, extent((question.actual as NumberColumn).values)[0] >= 0);
  const parts = Math.max(1, Math.min(MOST_PARTS, Math.floor(taken.length / ROWS_A_PART)));
  return conformal && { conformal, ...coverageOf(conformal, values, predicted, parts) };
}

export type Intervals = NonNullable<ReturnType<typeof intervalsFrom>>;

/** The conformal intervals from a model's own held-out rows, if it predicts a number and they are enough. */
export const heldOutIntervals = (question: Question, { tests, repeats }: Evaluation) =>
  question.actual.type === 'number' && tests.length
    ? intervalsFrom(question, pooled(question, tests.slice(0, tests.length / repeats)))
    : undefined;

/** The final model's conformal intervals, or why it has none. With too few held-out rows, folds are fitted for them. */
export function finalIntervals(
  study: ModelStudy,
  options: FinalOptions,
  { given, fillsGaps }: { given: Entrant; fillsGaps: boolean },
  context: AnalysisContext,
  work: Work,
) {
  async function find(open: OpenStudy, ownWork: Work) {
    const { question, plan } = open;
    const [silent, testing, folding] = ownWork.split([0, plan.tested.length, plan.tested.length ? 0 : 1]);
    const own = plan.tested.length && heldOutIntervals(question, await open.evaluate(given, fillsGaps, testing));
    if (own) return own;
    const { posed, learner, settings } = await finalLearner(open, options, given, fillsGaps, context, silent);
    const folds = await innerFoldsOf(posed.question, plan.within, plan.main, ENOUGH_ERRORS, silent);
    return intervalsFrom(question, await outOfFold(posed.question, folds, learner, settings, folding));
  }
  return study.recall(['intervals', given, fillsGaps], work, async (open, ownWork) => {
    const isTiny = open.question.table.rowNumbers.length < FEWEST_ERRORS;
    try {
      const found = isTiny ? undefined : await find(open, ownWork);
      if (!found) return { note: `Intervals need the errors of ${FEWEST_ERRORS} held-out rows, so there are none.` };
      const note = `The 95% intervals are conformal, from the errors on ${counted(found.rows, 'held-out row')}.`;
      return { conformal: found.conformal, note };
    } catch (error) {
      // What cannot be fitted on a part of the rows may still predict.
      if (!isProblem(error)) throw error;
      return { note: `There are no intervals, as the model cannot be fitted on a part of the rows. ${error.message}` };
    }
  });
}
