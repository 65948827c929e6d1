import type { Work } from '../../core/work';
import type { Entrant } from '../../learners/registry';
import { ALL_ROWS } from '../../validation/plan';
import { fitPredictor } from '../../validation/predictor';
import { classesOf } from '../../validation/question';
import type { AnalysisContext } from '../analysis';
import { settle } from './predict';
import type { Study } from './study';

export type FinalOptions = Parameters<typeof settle>[0];

/** The final model: the learner and its steps on every row that has a target. It is kept, so all outputs share one fit. */
export function fitFinal(
  study: Study,
  options: FinalOptions,
  given: Entrant,
  wanted: { fillsGaps: boolean; reported: boolean },
  context: AnalysisContext,
  work: Work,
) {
  const { fillsGaps } = wanted;
  const reported = wanted.reported || study.has(['final', given, fillsGaps, true]);
  return study.recall(['final', given, fillsGaps, reported], work, async (_, ownWork) => {
    const [settling, fitting] = ownWork.split([given.tune ? 20 : 0, 1]);
    const { posed, learner, settings } = await settle(options, given, fillsGaps, context, settling);
    const pipeline = await fitPredictor(posed, ALL_ROWS, learner, { ...settings, viewed: reported }, fitting);
    return { learner, pipeline, classes: classesOf(posed.question), positive: settings.positive };
  });
}
