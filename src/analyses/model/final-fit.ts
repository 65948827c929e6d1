import type { Work } from '../../core/work';
import type { Entrant, LearnerOptions } from '../../learners/registry';
import { switchedOn } from '../../steps/registry';
import type { FitSettings } from '../../validation/fit';
import { withValues } from '../../validation/grid';
import type { ValidationOptions } from '../../validation/options';
import { ALL_ROWS } from '../../validation/plan';
import { fitPredictor } from '../../validation/predictor';
import { classesOf, poseQuestion, withExtraColumns, withPositive } from '../../validation/question';
import { classCuesOf } from '../../validation/two-classes';
import type { AnalysisContext } from '../context';
import type { OpenStudy, ModelStudy } from './study';

export interface FinalOptions {
  formula: string;
  validation: ValidationOptions;
  positive?: string;
  cutoff: number;
  smearing: boolean;
}

/** A learner's own question, and the learner as the reported fit had it: a tuned one keeps the options that won there. */
export async function finalLearner(
  study: OpenStudy,
  options: FinalOptions,
  given: Entrant,
  fillsGaps: boolean,
  context: AnalysisContext,
  work: Work,
) {
  const { validation, smearing } = options;
  const { formula = options.formula, ...plain } = given;
  const best = given.tune && (await study.evaluate(given, fillsGaps, work)).tuning?.best;
  const learner = withPositive(
    (best ? withValues(plain as LearnerOptions, best) : plain) as LearnerOptions,
    study.question,
  );
  const { prepared } = context;
  const ownSteps = switchedOn(given.steps);
  const steps = [...context.steps, ...ownSteps];
  const own =
    ownSteps.length || formula !== options.formula
      ? await poseQuestion(formula, steps, validation, { prepared, work }, classCuesOf(options))
      : study.question;
  const question = withExtraColumns(own, learner);
  const { plan, positive } = study;
  const settings: FitSettings = { fillsGaps, positive, smearing, viewed: false, within: plan.within };
  return { posed: { question, steps, prepared }, plan, learner, settings };
}

/** The final model: the learner and its steps on every row that has a target. It is kept, so all outputs share one fit. */
export function fitFinal(
  study: ModelStudy,
  options: FinalOptions,
  given: Entrant,
  wanted: { fillsGaps: boolean; reported: boolean },
  context: AnalysisContext,
  work: Work,
) {
  const { fillsGaps } = wanted;
  const reported = wanted.reported || study.has(['final', given, fillsGaps, true]);
  return study.recall(['final', given, fillsGaps, reported], work, async (open, ownWork) => {
    const [settling, fitting] = ownWork.split([given.tune ? 20 : 0, 1]);
    const { posed, learner, settings } = await finalLearner(open, options, given, fillsGaps, context, settling);
    const pipeline = await fitPredictor(posed, ALL_ROWS, learner, { ...settings, viewed: reported }, fitting);
    return { learner, pipeline, classes: classesOf(posed.question), positive: settings.positive };
  });
}
