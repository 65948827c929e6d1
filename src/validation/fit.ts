import { mapLimited, type Work } from '../core/work';
import type { FitContext } from '../learners/learner';
import type { Prediction } from '../learners/prediction';
import { learnerFor, type LearnerOptions } from '../learners/registry';
import { calibrated, calibrationNotes, type Calibration } from '../metrics/calibration';
import { indicesWhere } from '../numeric/indices';
import { designWidth } from '../table/design';
import { SCALES } from '../table/expression/scales';
import type { Frame } from '../table/frame';
import { levelCounts } from '../table/levels';
import { classWeightsFor, normalised, reweighted } from './class-weights';
import type { GapPolicy } from './gaps';
import { runSteps } from './pipeline';
import { ALL_ROWS, type Fold, type SplitPlan } from './plan';
import type { Question } from './question';
import { resampled, resamplingNotes } from './resample';
import { samplesOf, type Samples } from './samples';
import { duanSmearing, undoesLog, undone, type Undo } from './undo';

/** Each fold holds a copy of its rows, so only a few are under way at once. */
const FOLDS_AT_ONCE = 8;
const CELLS_AT_ONCE = 40e6;

/** How many folds' rows fit in memory together. */
export const foldsThatFit = ({ frame }: Question) =>
  Math.max(1, Math.floor(CELLS_AT_ONCE / (frame.rowCount * (frame.inputs.length + 2))));

export const foldsAtOnce = (question: Question) => Math.min(FOLDS_AT_ONCE, foldsThatFit(question));

/** Keeps trials' scores between requests, so that a search that was stopped need not be run again. */
export interface TrialStore {
  recall<Value>(key: unknown, work: Work, compute: (work: Work) => Promise<Value>): Promise<Value>;
  has(key: unknown): boolean;
}

/** What a fit depends on, besides its rows and its learner. */
export interface FitSettings {
  /** A learner that cannot take gaps has them filled, rather than losing their rows. */
  fillsGaps: boolean;
  /** The positive class's place among the classes. */
  positive: number;
  smearing: boolean;
  /** Someone will look at the reported fit's pictures. */
  viewed: boolean;
  /** The model is wanted afterwards. Otherwise it is let go, since every fold's would be held at once. */
  keepsModel?: boolean;
  store?: TrialStore;
  /** For calibration, and for a learner that tests itself on folds of its training rows. */
  within: SplitPlan['within'];
}

export const gapPolicy = (options: LearnerOptions, { fillsGaps }: FitSettings): GapPolicy =>
  learnerFor(options).takesGaps ? 'take' : fillsGaps || options.fillGaps ? 'fill' : 'skip';

/** Predictions on the target's own scale, for the rows with these numbers. */
export interface Predicted {
  rowNumbers: Int32Array;
  prediction: Prediction;
  /** Each class's share of the training rows, with Laplace smoothing as in WEKA. */
  priors?: number[];
}

export interface PreparedFold extends Samples {
  fold: Fold;
  undo: Undo;
  /** What the question's steps learned. */
  learned: readonly unknown[];
}

/** Learns the steps from a fold's training rows. */
export async function prepareFold(
  question: Question,
  fold: Fold,
  policy: GapPolicy,
  work: Work,
): Promise<PreparedFold> {
  const { table, undo, learned } =
    fold === ALL_ROWS && !question.isValidated
      ? question
      : await runSteps(question.start, question.steps, fold, work, question.learned);
  const { scale } = question.formula;
  return {
    ...(await samplesOf(question, table, fold, policy, work.pause)),
    fold,
    learned,
    undo: scale ? [SCALES[scale].undo, ...undo] : undo,
  };
}

interface FoldExtras {
  smaller?: readonly number[];
  /** From `calibrationIn`. */
  calibration?: Calibration;
}

/**
 * Fits a learner to a fold's training rows and predicts its test rows. Only a `reported` fit has a report.
 * The models of its first `smaller` parts predict them too.
 */
export async function fitFold(
  { training, test, testRowNumbers, testTarget, undo, fold }: PreparedFold,
  options: LearnerOptions,
  settings: FitSettings,
  { work, reported, viewed, recall, smaller = [], calibration }: FitContext & FoldExtras,
) {
  const learner = learnerFor(options);
  const { target, rowCount } = training;
  const drawn = resampled(training, options);
  const weights = classWeightsFor(drawn.target, options.classWeights);
  const smears = settings.smearing && target.type === 'number' && undoesLog(undo);
  const [fitting, testing, retelling, drawing] = work.split([18, 1, 1, 0]);
  const tested = viewed && test.rowCount ? () => ({ frame: test, target: testTarget() }) : undefined;
  async function folds(count: number, seed: number) {
    const rowsThat = (play: Fold['isTest']) => indicesWhere(drawn.rowCount, (row) => play(drawn.rowNumbers[row]));
    const inner = await settings.within(fold, count, seed, drawing);
    return inner.map(({ isTraining, isTest }) => ({ kept: rowsThat(isTraining), aside: rowsThat(isTest) }));
  }
  // Smearing needs out-of-sample residuals, and a learner gives out-of-bag ones only when it reports.
  const own = await learner.fit(
    weights && learner.takesClassWeights ? { ...drawn, classWeights: weights } : drawn,
    options,
    {
      work: viewed || (reported && learner.showsSearch) ? fitting : fitting.unwatched(),
      reported: reported || smears,
      isKept: settings.keepsModel,
      viewed,
      tested,
      recall,
      folds,
    },
  );
  // What it says of each row is of the rows that were drawn.
  const fit = drawn === training ? own : { ...own, fitted: undefined, outOfBag: undefined, perRow: undefined };
  const fitted = reported || smears ? (fit.fitted ?? (await learner.predict(fit.model, training, retelling))) : [];
  const smeared = smears ? duanSmearing(undo, target.values, (fit.outOfBag ?? fitted)[0]) : undefined;

  const priors =
    target.type === 'category'
      ? Array.from(levelCounts(target), (count) => (count + 1) / (rowCount + target.levels.length))
      : undefined;
  /** What is left to do to the learner's own predictions. */
  const ending = { undo: smeared?.undo ?? undo, weights: learner.takesClassWeights ? undefined : weights, calibration };
  function finish(raw: Prediction): Prediction {
    if (!priors) return [undone(raw[0], ending.undo)];
    const weighed = ending.weights ? reweighted(raw, ending.weights) : raw;
    return calibration ? normalised(calibrated(weighed, calibration)) : weighed;
  }
  async function predicted(rowNumbers: Int32Array, raw: Prediction): Promise<Predicted> {
    await work.pause();
    return { rowNumbers, priors, prediction: finish(raw) };
  }
  const inputCount = fit.inputCount ?? designWidth(training);
  const predictTest = async (model: unknown): Promise<Predicted> =>
    test.rowCount
      ? predicted(testRowNumbers, await learner.predict(model, test, testing))
      : { rowNumbers: testRowNumbers, prediction: [] };
  const grouped = async (frame: Frame, rowNumbers: Int32Array) => ({
    rowNumbers,
    groups: await learner.groupsOf!(fit.model, frame, drawing),
  });
  return {
    inputCount,
    test: await predictTest(fit.model),
    smallerTests: await mapLimited(smaller, 1, (count) => predictTest(learner.nested!.first(fit.model, count))),
    kept: settings.keepsModel ? { model: fit.model, selected: fit.selected, finish, ...ending } : undefined,
    report: reported
      ? {
          summary: fit.summary,
          perRow: fit.perRow,
          toDiagnose: fit.toDiagnose,
          view:
            viewed && test.rowCount && learner.viewWithTest
              ? await learner.viewWithTest(fit, test, testTarget(), drawing)
              : fit.view,
          inputCount,
          train: await predicted(training.rowNumbers, fitted),
          outOfBag: fit.outOfBag && (await predicted(training.rowNumbers, fit.outOfBag)),
          grouped: learner.groupsOf && [
            await grouped(training, training.rowNumbers),
            await grouped(test, testRowNumbers),
          ],
          undoesLog: undoesLog(undo),
          smearingFactor: smeared?.factor,
          calibration,
          notes: [
            ...(fit.notes ?? []),
            ...resamplingNotes(training, drawn, calibration !== undefined),
            ...calibrationNotes(calibration),
          ],
        }
      : undefined,
  };
}

export type FitReport = NonNullable<Awaited<ReturnType<typeof fitFold>>['report']>;
