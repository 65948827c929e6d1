import { isProblem, Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import type { Work } from '../../core/work';
import { learnerFor, type LearnerOptions } from '../../learners/registry';
import type { Decision } from '../../metrics/classes';
import type { Stakes } from '../../metrics/profit';
import { placesIn } from '../../numeric/indices';
import { stepFor, switchedOn, type StepOptions } from '../../steps/registry';
import { cellAt, takeColumn } from '../../table/column';
import { evaluate, evaluationCost, type Evaluation } from '../../validation/evaluate';
import { planFolds } from '../../validation/folds';
import type { ValidationOptions } from '../../validation/options';
import { classesOf, poseQuestion, type Question } from '../../validation/question';
import { positiveAmong } from '../../validation/score';
import type { AnalysisContext } from '../analysis';
import { telltaleNotes } from './telltales';

interface StudyOptions {
  formula: string;
  validation: ValidationOptions;
  positive?: string;
  smearing: boolean;
}

/** A learner's own steps may rescale the target or drop rows, but its answers must be to the same question. */
function withSameTarget(own: Question, shared: Question): Question {
  const places = placesIn(shared.table.rowNumbers, own.table.rowNumbers);
  if (!places.every((place, row) => place >= 0 && cellAt(own.actual, row) === cellAt(shared.actual, place))) {
    throw new Problem(
      `A model’s own steps change ${quoted(shared.actual.name)}, the target. Move them to the project’s steps.`,
    );
  }
  return { ...own, actual: takeColumn(shared.actual, places) };
}

/** One question and one split, on which any number of learners can be tried. */
export async function openStudy(options: StudyOptions, context: AnalysisContext) {
  const { formula, validation, smearing } = options;
  const { steps, viewed } = context;
  const pose = (given: readonly StepOptions[], work: Work) =>
    poseQuestion(formula, given, validation, { prepared: context.prepared, work });
  const [silent] = context.work.split([0, 1]);
  const question = await pose(steps, silent);
  const positive = positiveAmong(classesOf(question), question.actual.name, options.positive);
  // The earliest table with the same row numbers still has the columns that later steps dropped.
  const earlier = [
    await context.prepared(steps.slice(0, 1 + steps.findLastIndex((step) => stepFor(step).makesNewRows))),
  ];
  await silent.pause();
  const plan = await planFolds(question, validation, earlier, silent);

  /** Only a learner that speaks of the positive class, or is tuned, is refitted when that changes. */
  function entryFor(given: LearnerOptions, fillsGaps: boolean) {
    const learner = 'positive' in learnerFor(given).options.shape ? { ...given, positive: options.positive } : given;
    return {
      learner,
      key: ['evaluation', steps, formula, validation, learner, fillsGaps, smearing, given.tune && positive],
    };
  }
  return {
    question,
    plan,
    earlier,
    positive,
    viewed,
    notes: [...question.notes, ...plan.notes],
    isEvaluated: (learner: LearnerOptions, fillsGaps: boolean) => context.isCached(entryFor(learner, fillsGaps).key),
    cost(learner: LearnerOptions) {
      try {
        return evaluationCost(question, plan, learner);
      } catch (error) {
        // A learner that cannot run takes no time, and says why when it is evaluated.
        if (isProblem(error)) return 0;
        throw error;
      }
    },
    /** Cached by learner, so that another one in the list refits nothing. */
    evaluate(given: LearnerOptions, fillsGaps: boolean, work: Work): Promise<Evaluation> {
      const { learner, key } = entryFor(given, fillsGaps);
      return context.cached(key, work, async (ownWork) => {
        const ownSteps = switchedOn(learner.steps);
        const own = ownSteps.length ? withSameTarget(await pose([...steps, ...ownSteps], ownWork), question) : question;
        return evaluate(own, plan, learner, { fillsGaps, positive, smearing, viewed: viewed && !fillsGaps }, ownWork);
      });
    },
  };
}

export type OpenStudy = Awaited<ReturnType<typeof openStudy>>;

/** A study that is opened only for what is not cached, so that a new cut-off prepares and splits nothing. */
export function studyOf(options: StudyOptions, context: AnalysisContext) {
  const { formula, validation, positive, smearing } = options;
  const keyOf = (part: unknown) => ['study', context.steps, formula, validation, positive, smearing, part];
  let opening: Promise<OpenStudy> | undefined;
  const open = () => (opening ??= openStudy(options, context));

  async function recall<Value>(part: unknown, work: Work, compute: (study: OpenStudy, work: Work) => Promise<Value>) {
    // Opened outside the computation, which may outlive this request.
    const study = context.isCached(keyOf(part)) ? undefined : await open();
    return context.cached(keyOf(part), work, (ownWork) => compute(study!, ownWork));
  }
  return {
    recall,
    about: (work: Work) =>
      recall('about', work, async ({ question, notes, positive: place }) => ({
        target: question.actual.name,
        classes: classesOf(question),
        positive: place,
        rowNumbers: question.table.rowNumbers,
        notes: [...notes, ...telltaleNotes(question)],
      })),
    /** Rough nanoseconds for what is still to be fitted before `part` can be recalled. */
    async cost(part: unknown, learners: readonly LearnerOptions[], fillsGaps: boolean) {
      if (context.isCached(keyOf(part))) return 0;
      const study = await open();
      return learners.reduce(
        (sum, learner) => sum + (study.isEvaluated(learner, fillsGaps) ? 0 : study.cost(learner)),
        0,
      );
    },
  };
}

export const decisionFor = (
  { classes, positive }: Pick<Decision, 'classes' | 'positive'>,
  { cutoff, profit }: { cutoff: number; profit?: Stakes },
): Decision => ({ classes, positive, cutoff, stakes: profit });
