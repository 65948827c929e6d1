import { isProblem, Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import { unmetered, type Sharing, type Work } from '../../core/work';
import { learnerFor, type Entrant, type LearnerOptions } from '../../learners/registry';
import type { Decision } from '../../metrics/classes';
import type { Stakes } from '../../metrics/profit';
import { placesIn } from '../../numeric/indices';
import type { PlannedStep } from '../../steps/plan';
import { numberingStart, switchedOn, type StepOptions } from '../../steps/registry';
import { cellAt, takeColumn } from '../../table/column';
import { evaluate, evaluationCost, foldsToFit, workersFor, type Evaluation } from '../../validation/evaluate';
import { gapPolicy, prepareFold, type TrialStore } from '../../validation/fit';
import { planFolds } from '../../validation/folds';
import type { ValidationOptions } from '../../validation/options';
import { thinnedPlan, type SplitPlan } from '../../validation/plan';
import { classesOf, poseQuestion, withExtraColumns, withPositive, type Question } from '../../validation/question';
import { resampled } from '../../validation/resample';
import { classCuesOf } from '../../validation/two-classes';
import type { AnalysisContext } from '../context';
import { driftNote, splitForDrift } from './drift';
import { leakageNotes } from './leakage';

interface StudyOptions {
  formula: string;
  learner?: LearnerOptions;
  learners?: Record<string, Entrant>;
  validation: ValidationOptions;
  positive?: string;
  cutoff: number;
  smearing: boolean;
}

/** The same question on other rows: a random holdout, or a share of each fold's training rows. */
export type Variant = { testShare: number } | { trainShare: number };

/** A learner's own steps or formula may rescale the target or drop rows, but its answers must be to the same question. */
function withSameTarget(own: Question, shared: Question): Question {
  const places = placesIn(shared.table.rowNumbers, own.table.rowNumbers);
  if (own.actual.name !== shared.actual.name)
    throw new Problem(
      `Its own formula predicts ${quoted(own.actual.name)}, not ${quoted(shared.actual.name)}. Enter a model of that.`,
    );
  if (!places.every((place, row) => place >= 0 && cellAt(own.actual, row) === cellAt(shared.actual, place))) {
    throw new Problem(
      `A model’s own steps change ${quoted(shared.actual.name)}, the target. Move them to the project’s steps.`,
    );
  }
  return { ...own, actual: takeColumn(shared.actual, places) };
}

/** One question and one split, on which any number of learners can be tried. */
export async function openModelStudy(options: StudyOptions, context: AnalysisContext) {
  const { formula, validation, smearing } = options;
  const { steps, viewed } = context;
  const cues = classCuesOf(options);
  const pose = (text: string, given: readonly StepOptions[], work: Work) =>
    poseQuestion(text, given, validation, { prepared: context.prepared, work }, cues);
  const silent = unmetered(context.work);
  const question = await pose(formula, steps, silent);
  const { positive } = question;
  // The earliest table with the same row numbers still has the columns that later steps dropped.
  const earlier = [await context.prepared(steps.slice(0, numberingStart(steps)))];
  await silent.pause();
  const plan = await planFolds(question, validation, earlier, silent);

  const notes = [...question.notes, ...plan.notes];

  /** What can be done on one plan. `split` says in keys how it came about. */
  function on(folds: SplitPlan, split: unknown) {
    /** Only a learner that speaks of the positive class, or is tuned, is refitted when that changes. */
    function entryFor({ formula: text = formula, ...given }: Entrant, fillsGaps: boolean) {
      const learner = withPositive(given, question) as LearnerOptions;
      const scope = [
        steps,
        text,
        question.formula.asClasses,
        validation,
        split,
        fillsGaps,
        smearing,
        given.tune && positive,
      ];
      const trialKey = (key: unknown) => ['trials', scope, learner.steps, key];
      const store: TrialStore = {
        recall: (key, work, compute) => context.cached(trialKey(key), work, compute),
        has: (key) => context.isCached(trialKey(key)),
      };
      const settings = { fillsGaps, positive, smearing, viewed: viewed && !fillsGaps, store, within: folds.within };
      async function asked(work: Work) {
        const ownSteps = switchedOn(learner.steps);
        const isOwn = ownSteps.length > 0 || text !== formula;
        return withExtraColumns(
          isOwn ? withSameTarget(await pose(text, [...steps, ...ownSteps], work), question) : question,
          learner,
        );
      }
      const foldsKey = ['folds learned', steps, learner.steps, question.formula.target, validation, split];
      return { learner, asked, settings, foldsKey, key: ['evaluation', scope, learner] };
    }
    return {
      question,
      earlier,
      validation,
      positive,
      viewed,
      notes,
      plan: folds,
      /** The question after the learner's own steps and formula. */
      questionFor: (given: Entrant) => entryFor(given, false).asked(silent),
      workersFor: (learner: LearnerOptions) => workersFor(question, folds, learner),
      /** Rough nanoseconds of waiting for attached analyses to be fitted in each fold, which the learners share. */
      async attachedCost(learners: readonly Entrant[], shared: Sharing) {
        const waiting = learners.filter((learner) => !context.isCached(entryFor(learner, false).foldsKey));
        const inFolds = waiting.length && question.isValidated ? question.steps.map((step) => step.options) : [];
        let cost = 0;
        for (const step of [...inFolds, ...waiting.flatMap((learner) => switchedOn<PlannedStep>(learner.steps))])
          cost += (await step.link?.cost(shared, silent)) ?? 0;
        return cost * foldsToFit(folds).length;
      },
      /** Rough nanoseconds for what is not cached. */
      cost(given: Entrant, fillsGaps: boolean) {
        const { learner, settings, key } = entryFor(given, fillsGaps);
        try {
          return context.isCached(key) ? 0 : evaluationCost(question, folds, learner, settings);
        } catch (error) {
          // A learner that cannot run takes no time, and says why when it is evaluated.
          if (isProblem(error)) return 0;
          throw error;
        }
      },
      /** Cached by learner, so that another one in the list refits nothing. */
      evaluate(given: Entrant, fillsGaps: boolean, work: Work): Promise<Evaluation> {
        const { learner, asked, settings, foldsKey, key } = entryFor(given, fillsGaps);
        return context.cached(key, work, async (ownWork) => {
          const own = await asked(ownWork);
          const evaluation = await evaluate(own, folds, learner, settings, ownWork);
          // From now on the cache has each fold's attached analyses.
          await context.cached(foldsKey, ownWork, async () => true);
          return { ...evaluation, notes: [...own.notes.filter((note) => !notes.includes(note)), ...evaluation.notes] };
        });
      },
      /** The reported fit's costly view. Its rows are prepared again, since keeping them would fill the cache. */
      async diagnose(given: Entrant, toDiagnose: unknown, work: Work) {
        const { learner, asked, settings } = entryFor(given, false);
        const [preparing, diagnosing] = work.split([1, 20]);
        const { training } = await prepareFold(
          await asked(preparing),
          folds.main,
          gapPolicy(learner, settings),
          preparing,
        );
        return learnerFor(learner).diagnose!(toDiagnose as never, resampled(training, learner), diagnosing);
      },
    };
  }

  async function under(variant: Variant, work: Work) {
    if ('trainShare' in variant) return on(thinnedPlan(plan, variant.trainShare), variant);
    const random = 'seed' in validation ? validation : { seed: 1, repeats: 1 };
    const holdout = { ...random, kind: 'holdout', ...variant } as const;
    const isOwn = validation.kind === 'holdout' && validation.testShare === variant.testShare;
    return isOwn ? on(plan, null) : on(await planFolds(question, holdout, earlier, unmetered(work)), variant);
  }
  return { ...on(plan, null), under };
}

type WholeStudy = Awaited<ReturnType<typeof openModelStudy>>;
export type OpenStudy = Omit<WholeStudy, 'under'>;

/** A study that is opened only for what is not cached, so that a new cut-off prepares and splits nothing. */
export function studyOf(options: StudyOptions, context: AnalysisContext) {
  const { formula, validation, smearing } = options;
  const cues = classCuesOf(options);
  const keyOf = (part: unknown) => ['study', context.steps, formula, cues, validation, smearing, part];
  let opening: Promise<WholeStudy> | undefined;
  const open = () => (opening ??= openModelStudy(options, context));

  async function recall<Value>(part: unknown, work: Work, compute: (study: WholeStudy, work: Work) => Promise<Value>) {
    // Opened outside the computation, which may outlive this request.
    const study = context.isCached(keyOf(part)) ? undefined : await open();
    return context.cached(keyOf(part), work, (ownWork) => compute(study!, ownWork));
  }
  return {
    recall,
    has: (part: unknown) => context.isCached(keyOf(part)),
    about: (work: Work) =>
      recall('about', work, async ({ question, earlier, notes }) => {
        const target = question.actual.name;
        const dateSplit = 'seed' in validation ? splitForDrift(question, earlier) : undefined;
        return {
          target,
          classes: classesOf(question),
          positive: question.positive,
          rowNumbers: question.table.rowNumbers,
          sortRanks: question.table.sortRanks,
          dateSplit,
          notes: dateSplit ? [...notes, driftNote(target, dateSplit)] : notes,
        };
      }),
    leakage: (work: Work) => recall('leakage', work, ({ question }, ownWork) => leakageNotes(question, ownWork)),
    /** Rough nanoseconds of waiting for what is still to be fitted before `part` can be recalled. */
    async cost(part: unknown, learners: readonly Entrant[], fillsGaps: boolean, shared: Sharing, variant?: Variant) {
      if (context.isCached(keyOf(part))) return 0;
      const whole = await open();
      const study = variant ? await whole.under(variant, context.work) : whole;
      const costs = learners.map((learner) => study.cost(learner, fillsGaps));
      const longest = Math.max(...learners.map((learner, i) => shared(costs[i], study.workersFor(learner))));
      return (
        Math.max(longest, shared(costs.reduce((sum, cost) => sum + cost, 0))) +
        (await study.attachedCost(learners, shared))
      );
    },
  };
}

export type ModelStudy = ReturnType<typeof studyOf>;

export const decisionFor = (
  { classes, positive }: Pick<Decision, 'classes' | 'positive'>,
  { cutoff, profit }: { cutoff: number; profit?: Stakes },
): Decision => ({ classes, positive, cutoff, stakes: profit });
