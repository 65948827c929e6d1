import { isProblem } from '../../core/problem';
import { unmetered, type Work } from '../../core/work';
import { learnerFor, type Entrant } from '../../learners/registry';
import { stepFor } from '../../steps/registry';
import { countSkipped } from '../../steps/replay';
import { classWeightsFor } from '../../validation/class-weights';
import { resampled } from '../../validation/resample';
import type { AnalysisContext } from '../context';
import { fillsOf } from './fills';
import { fitFinal, type FinalOptions } from './final-fit';
import type { ModelStudy } from './study';

/** These have nothing to show but their scores. */
export const showsFit = ({ kind }: Entrant) => kind !== 'baseline' && kind !== 'knn';

/** Whether the fit that a model's result reports was made on all rows, and so is the final model itself. */
export const reportsFinal = (study: ModelStudy, work: Work) =>
  study.recall('reports final', work, async ({ question, plan }) =>
    question.table.rowNumbers.every((rowNumber) => plan.main.isTraining(rowNumber)),
  );

async function describe({ learner, pipeline }: Awaited<ReturnType<typeof fitFinal>>, work: Work) {
  const { model, training, fittedSteps, report, finish } = pipeline;
  const drawn = resampled(training, learner);
  const classWeights = classWeightsFor(drawn.target, learner.classWeights);
  const tree = learnerFor(learner).rules?.(model, { ...drawn, classWeights });
  return {
    learner,
    rows: training.rowCount,
    report: report && {
      fit: report.summary,
      view: report.view,
      notes: report.notes,
      smearingFactor: report.smearingFactor,
    },
    // On the target's own scale, as Predict gives them.
    rules: tree && { ...tree, predictions: finish(tree.predictions) },
    fills: await fillsOf(pipeline, unmetered(work)),
    /** The steps that new rows go through. */
    steps: fittedSteps.steps
      .filter((step) => countSkipped([step]) === 0 && !step.encodes)
      .map((step) => stepFor(step).describe(step)),
  };
}

export type FinalModel = Awaited<ReturnType<typeof describe>>;

/**
 * The model that Predict and SQL use, to be shown. It is one more fit, so it waits until someone looks. `isShown`
 * says that the result reports this very fit, so that only a tree's rules are left to give.
 */
export async function finalView(
  study: ModelStudy,
  options: FinalOptions,
  { learner, fillsGaps, isShown }: { learner: Entrant; fillsGaps: boolean; isShown: boolean },
  context: AnalysisContext,
  work: Work,
): Promise<FinalModel | { error: string } | undefined> {
  const isWanted = context.viewed && showsFit(learner) && (!isShown || learnerFor(learner).rules !== undefined);
  if (!isWanted || context.postpones('final', Infinity)) return undefined;
  try {
    return await study.recall(['final view', learner, fillsGaps], work.unwatched(), async (_, ownWork) =>
      describe(await fitFinal(study, options, learner, { fillsGaps, reported: !isShown }, context, ownWork), ownWork),
    );
  } catch (error) {
    // A held-out row may hold what no fit can take, such as a target of zero under a logarithm. The scores still stand.
    if (isProblem(error)) return { error: error.message };
    throw error;
  }
}
