import { LIMITS } from '../core/limits';
import { Problem } from '../core/problem';
import { counted, quoted } from '../core/words';
import { mapLimited, type Work } from '../core/work';
import { checkTarget } from '../learners/combined/members';
import { costToFit } from '../learners/learner';
import { INNER_FOLDS } from '../learners/inner-folds';
import { learnerFor, type LearnerOptions } from '../learners/registry';
import { indicesWhere } from '../numeric/indices';
import { takeColumn } from '../table/column';
import { designWidth } from '../table/design';
import type { Variable } from '../table/frame';
import { dropUnusedLevels } from '../table/levels';
import { calibrates, calibrationIn } from './calibrate';
import {
  fitFold,
  foldsAtOnce,
  gapPolicy,
  prepareFold,
  type Predicted,
  type FitReport,
  type FitSettings,
  type TrialStore,
} from './fit';
import { obstacleNotes } from './gaps';
import { trainingRowsIn, type Fold, type SplitPlan } from './plan';
import { classesOf, type Question } from './question';
import { checkFits, tuneIn, tuningCost, type Tuning } from './tune';

/** The report of the plan's main fold, and the test rows' predictions. */
export interface Evaluation extends FitReport {
  tuning?: Tuning;
  /** One entry for each of the plan's tested folds. */
  tests: Predicted[];
  repeats: number;
  seconds: number;
}

export const foldsToFit = ({ main, tested }: SplitPlan) => (tested[0] === main ? tested : [main, ...tested]);

/** Past the limit only if the fit will be: the training rows may lack levels, and a learner's own steps may merge them. */
function widthToFit({ frame, table }: Question, fold: Fold, { steps }: LearnerOptions): number {
  const width = designWidth(frame);
  if (width <= LIMITS.coefficients) return width;
  if (steps?.length) return LIMITS.coefficients;
  const rows = indicesWhere(frame.rowCount, (row) => fold.isTraining(table.rowNumbers[row]));
  const inputs = frame.inputs.map((input) =>
    input.type === 'category' ? dropUnusedLevels(takeColumn(input, rows)) : input,
  );
  return designWidth({ ...frame, inputs });
}

/** Rough nanoseconds for `evaluate` on one core. */
export function evaluationCost(
  question: Question,
  plan: SplitPlan,
  options: LearnerOptions,
  settings: FitSettings,
): number {
  const { frame } = question;
  const classes = classesOf(question).length || 1;
  const size = { inputs: frame.inputs.length, width: widthToFit(question, plan.main, options), classes };
  const trainingRows = trainingRowsIn(question, plan.main);
  function costOf(learner: LearnerOptions, share = 1) {
    const rows = Math.ceil(trainingRows * share);
    return costToFit(learnerFor(learner), { ...size, rows }, learner) + 10 * frame.rowCount * size.inputs;
  }
  const { tune } = options;
  const { length } = foldsToFit(plan);
  if (tune) checkFits(question, plan, { ...options, tune }, length);
  const trials = (store?: TrialStore) =>
    tune ? tuningCost(question, plan.main, { ...options, tune }, { ...settings, store }, costOf) : 0;
  const calibrating = calibrates(question, options) ? INNER_FOLDS * costOf(options, 1 - 1 / INNER_FOLDS) : 0;
  return (costOf(options) + calibrating) * length + trials(settings.store) + (length > 1 ? (length - 1) * trials() : 0);
}

/** How many workers its fits can keep busy. */
export const workersFor = (question: Question, plan: SplitPlan, options: LearnerOptions) =>
  learnerFor(options).oneWorker?.(options) && !options.tune && !calibrates(question, options)
    ? Math.min(foldsToFit(plan).length, foldsAtOnce(question))
    : Infinity;

function checkClasses(target: Variable): void {
  const classes = target.type === 'category' ? dropUnusedLevels(target).levels : [];
  if (classes.length !== 1) return;
  throw new Problem(
    `The training rows have only one class of ${quoted(target.name)}, ${quoted(classes[0])}. ` +
      'Split the rows another way, or fill the gaps that cost the others.',
  );
}

function unpredictedNotes(tests: readonly Predicted[], repeats: number): string[] {
  let count = 0;
  for (const { rowNumbers, prediction } of tests)
    for (let i = 0; i < rowNumbers.length; i++) if (Number.isNaN(prediction[0][i])) count++;
  return count
    ? [`The model has no prediction for ${counted(Math.ceil(count / repeats), 'test row')}, left unscored.`]
    : [];
}

/** Fits the steps, the tuning and the learner as one on each fold's training rows, and predicts its test rows. */
export async function evaluate(
  question: Question,
  plan: SplitPlan,
  options: LearnerOptions,
  settings: FitSettings,
  work: Work,
): Promise<Evaluation> {
  const started = performance.now();
  checkTarget(question.actual, learnerFor(options));
  const { tune } = options;
  const policy = gapPolicy(options, settings);
  const isCalibrated = calibrates(question, options);
  async function run(fold: Fold, place: number, part: Work) {
    const shares = [0, tune ? tune.folds * 5 : 0, isCalibrated ? INNER_FOLDS : 0, 1];
    const [preparing, tuning, calibrating, fitting] = part.split(shares);
    const reported = fold === plan.main;
    const [store, searching] = reported ? [settings.store, tuning] : [undefined, tuning.unwatched()];
    const tuned = tune && (await tuneIn(question, plan, fold, { ...options, tune }, { ...settings, store }, searching));
    const prepared = await prepareFold(question, fold, policy, preparing);
    if (reported) checkClasses(prepared.training.target);
    const learner = tuned?.learner ?? options;
    const fit = await fitFold(prepared, learner, settings, {
      work: fitting,
      calibration: await calibrationIn(question, fold, learner, settings, calibrating),
      reported,
      viewed: reported && settings.viewed,
      recall: (key, own, compute) =>
        settings.store?.recall(['fold', place, learner.resample, key], own, compute) ?? compute(own),
    });
    return { ...fit, obstacles: prepared.obstacles, tuning: reported ? tuned?.tuning : undefined };
  }
  const folds = foldsToFit(plan);
  if (tune) checkFits(question, plan, { ...options, tune }, folds.length);
  const parts = work.split(folds.map(() => 1));
  // Tuning and calibration run their own folds side by side.
  const fits = await mapLimited(folds, tune || isCalibrated ? 1 : foldsAtOnce(question), (fold, i) =>
    run(fold, i, parts[i]),
  );

  const report = fits[0].report!;
  const { repeats } = plan;
  const tests = fits.slice(folds.length - plan.tested.length).map(({ test }) => test);
  const obstacles = fits.map((fit) => fit.obstacles);
  return {
    ...report,
    tuning: fits[0].tuning,
    tests,
    repeats,
    notes: [...obstacleNotes(obstacles, repeats, policy), ...unpredictedNotes(tests, repeats), ...report.notes],
    seconds: (performance.now() - started) / 1000,
  };
}

/** One prediction for each row that has any: out of fold in the first repeat, or else those of the reported model. */
export function oncePerRow({ train, tests, repeats }: Evaluation): Predicted[] {
  const first = tests.slice(0, tests.length / repeats);
  return first.length > 1 ? first : [train, ...first];
}
