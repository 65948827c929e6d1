import { counted, quoted } from '../../core/words';
import type { Work } from '../../core/work';
import type { Entrant, LearnerOptions } from '../../learners/registry';
import type { Decision } from '../../metrics/classes';
import { switchedOn } from '../../steps/registry';
import { numberColumn } from '../../table/column';
import type { Settings } from '../../validation/fit';
import { withValues } from '../../validation/grid';
import { causesFor } from '../../validation/new-inputs';
import type { ValidationOptions } from '../../validation/options';
import { ALL_ROWS } from '../../validation/plan';
import { fitPredictor } from '../../validation/predictor';
import { classesOf, poseQuestion, reading, withPositive } from '../../validation/question';
import { classCuesOf } from '../../validation/two-classes';
import type { AnalysisContext } from '../analysis';
import { columnsIn, type Predictor } from '../predictor';
import { predictionColumns } from './outputs';
import { openStudy } from './study';

interface Options {
  formula: string;
  validation: ValidationOptions;
  positive?: string;
  cutoff: number;
  smearing: boolean;
}

const ON_UNSEEN = {
  take: 'are treated as having a gap there',
  fill: 'are given the commonest level',
  skip: 'get no prediction',
};

/** A learner's own question, and the learner as the reported fit had it: a tuned one keeps the options that won there. */
export async function settle(
  options: Options,
  given: Entrant,
  fillsGaps: boolean,
  context: AnalysisContext,
  work: Work,
) {
  const { validation, smearing } = options;
  const { formula = options.formula, ...plain } = given;
  const study = await openStudy(options, { ...context, work });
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
  const question = reading(own, learner);
  const settings: Settings = { fillsGaps, positive: study.positive, smearing, viewed: false };
  return { posed: { question, steps, prepared }, plan: study.plan, learner, settings };
}

function cutoffNotes({ classes, positive, cutoff }: Decision): string[] {
  if (classes.length !== 2) return [];
  return [
    `The positive class is ${quoted(classes[positive])}. A row is predicted so where its probability is above the cut-off of ${cutoff}.`,
  ];
}

/** The model, fitted again on every row that has a target. */
export async function modelPredictor(
  options: Options,
  given: Entrant,
  fillsGaps: boolean,
  context: AnalysisContext,
): Promise<Predictor> {
  const [settling, fitting] = context.work.split([given.tune ? 20 : 0, 1]);
  const { posed, learner, settings } = await settle(options, given, fillsGaps, context, settling);
  const pipeline = await fitPredictor(posed, ALL_ROWS, learner, settings, fitting);
  const decision = { classes: classesOf(posed.question), positive: settings.positive, cutoff: options.cutoff };
  return {
    ...pipeline,
    known: columnsIn(pipeline.corrected, pipeline.training.rowNumbers),
    causes: (fresh, work) => causesFor(pipeline, fresh, work),
    notes: [
      `This is the final model, fitted on all ${counted(pipeline.training.rowCount, 'usable row')}.`,
      ...cutoffNotes(decision),
    ],
    parts: { learner, pipeline, decision },
    onUnseen: ON_UNSEEN[pipeline.policy],
    async predict(fresh, work) {
      const { prediction, interval = [] } = await pipeline.predict(fresh, work, true);
      return [
        ...predictionColumns(prediction, decision, 'predictions', 'prediction'),
        ...(decision.classes.length ? predictionColumns(prediction, decision, 'probabilities', 'probability') : []),
        ...interval.map((values, end) => numberColumn(end ? 'upper' : 'lower', values)),
      ];
    },
  };
}

/** The model that a comparison ranks best. */
export async function winnerPredictor(
  options: Options & { learners: Record<string, Entrant> },
  context: AnalysisContext,
  result: (work: Work) => Promise<unknown>,
): Promise<Predictor> {
  const [ranking, work] = context.work.split([3, 1]);
  const [best] = ((await result(ranking)) as { ranking: string[] }).ranking;
  const predictor = await modelPredictor(options, options.learners[best], true, { ...context, work });
  return {
    ...predictor,
    notes: [`The predictions are those of ${quoted(best)}, which ranks best.`, ...predictor.notes],
  };
}
