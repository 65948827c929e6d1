import { titleOf } from '../core/options';
import { Problem } from '../core/problem';
import { quoted } from '../core/words';
import { mapLimited, type Work } from '../core/work';
import type { FitContext, Prediction } from '../learners/learner';
import { learnerFor, type LearnerOptions } from '../learners/registry';
import { designWidth } from '../table/design';
import { SCALES } from '../table/expression/scales';
import { mapNumbers } from '../table/expression/value';
import type { Fold, Plan } from './folds';
import { obstacleNotes, type GapPolicy } from './gaps';
import { runSteps } from './pipeline';
import type { Question } from './question';
import { samplesOf } from './samples';

/** Each fold holds a copy of its rows, so only a few are under way at once. */
const FOLDS_AT_ONCE = 8;
const CELLS_AT_ONCE = 40e6;

/** Predictions on the target's own scale, for the rows with these numbers. */
export interface Predicted {
  rowNumbers: Int32Array;
  prediction: Prediction;
}

export interface Evaluation {
  /** The learner's summary of the reported model. */
  summary: unknown;
  perRow?: Record<string, Float64Array>;
  view?: unknown;
  inputCount: number;
  train: Predicted;
  outOfBag?: Predicted;
  /** One entry for each fold that has test rows. */
  tests: Predicted[];
  notes: string[];
  seconds: number;
}

async function fitFold(
  question: Question,
  fold: Fold,
  options: LearnerOptions,
  policy: GapPolicy,
  { work, reported, viewed }: FitContext,
) {
  const learner = learnerFor(options);
  const { table, undo } = await runSteps(question.start, question.steps, fold, work, question.learned);
  await work.pause();
  const { training, test, testRowNumbers, obstacles } = samplesOf(question, table, fold, policy);
  const [fitting, testing, retelling] = work.split([18, 1, 1]);
  const fit = await learner.fit(training, options, { work: fitting, reported, viewed });

  const { scale } = question.formula;
  const undoes = scale ? [SCALES[scale].undo, ...undo] : undo;
  const predicted = (rowNumbers: Int32Array, prediction: Prediction): Predicted => ({
    rowNumbers,
    prediction: prediction.map((values) => undoes.reduce((scaled, back) => mapNumbers(scaled, back), values)),
  });
  const tests = test.rowCount ? [predicted(testRowNumbers, await learner.predict(fit.model, test, testing))] : [];
  if (!reported) return { tests, obstacles };
  const report = {
    summary: fit.summary,
    perRow: fit.perRow,
    view: fit.view,
    inputCount: fit.inputCount ?? designWidth(training),
    train: predicted(training.rowNumbers, fit.fitted ?? (await learner.predict(fit.model, training, retelling))),
    outOfBag: fit.outOfBag && predicted(training.rowNumbers, fit.outOfBag),
    notes: fit.notes ?? [],
  };
  return { tests, obstacles, report };
}

/** Rough nanoseconds for `evaluate` on one core. */
export function evaluationCost({ frame, actual }: Question, plan: Plan, options: LearnerOptions): number {
  const classes = actual.type === 'category' ? actual.levels.length : 1;
  const size = { rows: frame.rowCount, inputs: frame.inputs.length, width: designWidth(frame), classes };
  return (learnerFor(options).cost(size, options) + 10 * size.rows * size.inputs) * (1 + plan.others.length);
}

/**
 * Fits the steps and the learner as one on each fold's training rows, and predicts its test rows. With `fillsGaps`,
 * a learner that cannot take gaps has them filled rather than losing their rows.
 */
export async function evaluate(
  question: Question,
  plan: Plan,
  options: LearnerOptions,
  fillsGaps: boolean,
  work: Work,
  viewed = false,
): Promise<Evaluation> {
  const started = performance.now();
  const learner = learnerFor(options);
  const { actual, frame } = question;
  if (!learner.targets.includes(actual.type)) {
    const mismatch =
      actual.type === 'category'
        ? `predicts numbers, but ${quoted(actual.name)} holds classes. Choose another model`
        : `predicts classes, but ${quoted(actual.name)} holds numbers. Choose another model, or make the target a category`;
    throw new Problem(`${titleOf(learner)} ${mismatch}.`);
  }
  const policy = learner.takesGaps ? 'take' : fillsGaps ? 'fill' : 'skip';
  const folds = [plan.main, ...plan.others];
  const parts = work.split(folds.map(() => 1));
  const atOnce = Math.max(
    1,
    Math.min(FOLDS_AT_ONCE, Math.floor(CELLS_AT_ONCE / (frame.rowCount * frame.inputs.length))),
  );
  const [main, ...others] = await mapLimited(folds, atOnce, (fold, i) =>
    fitFold(question, fold, options, policy, { work: parts[i], reported: i === 0, viewed: viewed && i === 0 }),
  );
  const report = main.report!;
  return {
    ...report,
    tests: [main, ...others].flatMap(({ tests }) => tests),
    notes: [
      ...obstacleNotes(
        main.obstacles,
        others.map(({ obstacles }) => obstacles),
        policy,
      ),
      ...report.notes,
    ],
    seconds: (performance.now() - started) / 1000,
  };
}
