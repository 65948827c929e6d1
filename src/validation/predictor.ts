import type { Work } from '../core/work';
import { checkTarget } from '../learners/combined/members';
import type { Prediction } from '../learners/prediction';
import { INNER_FOLDS } from '../learners/inner-folds';
import { learnerFor, type LearnerOptions } from '../learners/registry';
import { putNumbers } from '../numeric/indices';
import { traceBack } from '../steps/lineage';
import { lookupsBehind } from '../steps/lookups';
import { stepFor, type StepOptions } from '../steps/registry';
import { columnsBehind, countSkipped, replayStart, type FittedSteps } from '../steps/replay';
import { SCALES } from '../table/expression/scales';
import { namesIn } from '../table/expression/syntax';
import { rowCountOf, type Table } from '../table/table';
import { calibrates, calibrationIn } from './calibrate';
import { fitFold, gapPolicy, prepareFold, type FitSettings } from './fit';
import { predictableRows } from './new-inputs';
import type { Fold } from './plan';
import { classesOf, stepsForQuestion, type Question } from './question';
import { undone } from './undo';

/** A question, with all the steps that lead to it and the way to the table after any of them. */
export interface Posed {
  question: Question;
  steps: readonly StepOptions[];
  prepared(steps: readonly StepOptions[]): Promise<Table>;
}

/** The steps and the learner, fitted as one on a fold's training rows and kept, to predict rows in the file's own columns. */
export async function fitPredictor(
  { question, steps, prepared }: Posed,
  fold: Fold,
  options: LearnerOptions,
  settings: FitSettings,
  work: Work,
) {
  const { formula, leftOut } = question;
  const learner = learnerFor(options);
  checkTarget(question.actual, learner);
  const policy = gapPolicy(options, settings);
  const [preparing, calibrating, fitting] = work.split([0, calibrates(question, options) ? INNER_FOLDS : 0, 1]);
  const calibration = await calibrationIn(question, fold, options, settings, calibrating);
  const samples = await prepareFold(question, { ...fold, isTest: () => false }, policy, preparing);
  const { training, undo, learned, variables } = samples;
  const { kept, report } = await fitFold(
    samples,
    options,
    { ...settings, keepsModel: true },
    { work: fitting, reported: settings.viewed, viewed: settings.viewed, calibration },
  );
  const { selected, ...fitted } = kept!;
  const { model, finish } = fitted;

  const start = replayStart(steps);
  const planned = stepsForQuestion(steps, question).map((step) => step.options);
  const fittedSteps: FittedSteps = {
    base: await prepared(planned.slice(0, start)),
    unreplayed: planned.slice(0, start),
    steps: planned.slice(start),
    learned,
  };
  const answers = traceBack(fittedSteps.steps, formula.target);
  const drawsOnAll = fittedSteps.steps.some((step) => stepFor(step).choosesInputs?.(step));
  const helpful = drawsOnAll
    ? fittedSteps.base.columns.map(({ name }) => name).filter((name) => !answers.has(name))
    : [];
  // Columns beside the formula's come last, under their own names.
  const sources = training.inputs.map(({ name }, at) => (at < variables.length ? namesIn(variables[at]) : [name]));
  const chosen = new Set(selected ?? sources.keys());
  const used = [...sources.keys()].filter((at) => chosen.has(at));
  const coding = { fittedSteps, formula, leftOut, training, policy, sources, used };

  /** On the target's own scale, and NaN where a row has none. With `withInterval`, the 95% interval if the learner has one. */
  async function predict(
    fresh: Table,
    part: Work,
    withInterval = false,
  ): Promise<{ prediction: Prediction; interval?: Prediction }> {
    const { frame, rows } = await predictableRows(coding, fresh, part);
    const count = rowCountOf(fresh);
    const all = (values: Float64Array) => (rows.length === count ? values : putNumbers(values, rows, count));
    const raw = rows.length
      ? await learner.predict(model, frame, part)
      : Array.from({ length: classesOf(question).length || 1 }, () => new Float64Array());
    const reach = withInterval ? await learner.intervalHalfWidth?.(model, frame, part) : undefined;
    // Squaring undoes a root only above zero.
    const least = undo[0] === SCALES.sqrt.undo ? 0 : -Infinity;
    const end = (sign: number) =>
      undone(
        raw[0].map((value, row) => Math.max(least, value + sign * reach![row])),
        undo,
      );
    return { prediction: finish(raw).map(all), interval: reach && [-1, 1].map(end).map(all) };
  }
  const behind = (name: string) => columnsBehind(fittedSteps, [name]);
  return {
    base: fittedSteps.base,
    behind,
    /** The file's columns behind all the inputs, and behind those that the fit selected. */
    offered: columnsBehind(fittedSteps, sources.flat()),
    needed: columnsBehind(
      fittedSteps,
      used.flatMap((at) => sources[at]),
    ),
    helpful,
    lookups: lookupsBehind(
      fittedSteps.steps,
      used.flatMap((at) => sources[at]),
    ),
    /** The file's columns as the steps that new rows skip left them. */
    corrected: await prepared(planned.slice(0, start + countSkipped(fittedSteps.steps))),
    predict,
    ...fitted,
    ...coding,
    /** Only where the settings say that it is `viewed`. */
    report,
  };
}

export type FittedPipeline = Awaited<ReturnType<typeof fitPredictor>>;
