import { Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import type { Work } from '../../core/work';
import { learnerFor, type LearnerOptions } from '../../learners/registry';
import { countBelow } from '../../numeric/indices';
import { switchedOn, type StepOptions } from '../../steps/registry';
import { cellAt } from '../../table/column';
import { evaluate, evaluationCost, type Evaluation } from '../../validation/evaluate';
import { planFolds } from '../../validation/folds';
import type { ValidationOptions } from '../../validation/options';
import { poseQuestion, type Question } from '../../validation/question';
import type { AnalysisContext } from '../analysis';

/** A learner's own steps may rescale the target or drop rows, but its answers must be to the same question. */
function withSameTarget(own: Question, shared: Question): Question {
  const isSame = own.table.rowNumbers.every((number, row) => {
    const sharedRow = countBelow(shared.table.rowNumbers, number);
    return (
      shared.table.rowNumbers[sharedRow] === number && cellAt(own.actual, row) === cellAt(shared.actual, sharedRow)
    );
  });
  if (!isSame)
    throw new Problem(
      `A model’s own steps change ${quoted(shared.actual.name)}, the target. Move them to the project’s steps.`,
    );
  return { ...own, actual: shared.actual };
}

/** One question and one split, on which any number of learners can be tried. */
export async function openStudy(
  { formula, validation, positive }: { formula: string; validation: ValidationOptions; positive?: string },
  context: AnalysisContext,
) {
  const pose = (steps: readonly StepOptions[], work: Work) =>
    poseQuestion(formula, steps, validation, { prepared: context.prepared, work });
  const question = await pose(context.steps, context.work);
  const plan = planFolds(question, validation, await context.prepared([]));
  return {
    question,
    isValidated: validation.kind !== 'none',
    notes: [...question.notes, ...plan.notes],
    cost: (learner: LearnerOptions) => evaluationCost(question, plan, learner),
    /** Cached apart from the result, so that a new cut-off or another learner in the list refits nothing. */
    evaluate(given: LearnerOptions, fillsGaps: boolean, work: Work): Promise<Evaluation> {
      // Only a learner whose summary speaks of the positive class is refitted when that changes.
      const learner = 'positive' in learnerFor(given).options.shape ? { ...given, positive } : given;
      const key = ['evaluation', context.steps, formula, validation, learner, fillsGaps];
      return context.cached(key, work, async (ownWork) => {
        const ownSteps = switchedOn(learner.steps);
        const own = ownSteps.length
          ? withSameTarget(await pose([...context.steps, ...ownSteps], ownWork), question)
          : question;
        return evaluate(own, plan, learner, fillsGaps, ownWork, context.viewed && !fillsGaps);
      });
    },
  };
}

export type Study = Awaited<ReturnType<typeof openStudy>>;
