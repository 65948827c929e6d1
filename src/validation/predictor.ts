import type { Work } from '../core/work';
import { checkTarget } from '../learners/combined/members';
import type { Prediction } from '../learners/learner';
import { learnerFor, type LearnerOptions } from '../learners/registry';
import { putNumbers, sequence } from '../numeric/indices';
import { originsOf } from '../steps/lineage';
import { stepFor, type StepOptions } from '../steps/registry';
import { columnsBehind, replay, replayStart, type Replay } from '../steps/replay';
import type { CategoryColumn } from '../table/column';
import { SCALES } from '../table/expression/scales';
import { namesIn } from '../table/expression/syntax';
import { filledLike } from '../table/fill';
import { frameOf, termsIn } from '../table/formula/variables';
import { takeFrame, type Frame } from '../table/frame';
import { withLevels } from '../table/levels';
import { rowCountOf, type Table } from '../table/table';
import { fitFold, gapPolicy, prepareFold, type Settings } from './fit';
import { completeRows, hasGaps } from './gaps';
import { planSteps } from './pipeline';
import type { Fold } from './plan';
import { classesOf, type Question } from './question';
import { undone } from './undo';

/** A question, with all the steps that lead to it and the way to the table after any of them. */
export interface Posed {
  question: Question;
  steps: readonly StepOptions[];
  prepared(steps: readonly StepOptions[]): Promise<Table>;
}

const inputNames = ({ formula, table, leftOut }: Question) =>
  termsIn(formula, table, leftOut).variables.flatMap(namesIn);

/** The steps and the learner, fitted as one on a fold's training rows and kept, to predict rows in the file's own columns. */
export async function fitPredictor(
  { question, steps, prepared }: Posed,
  fold: Fold,
  options: LearnerOptions,
  settings: Settings,
  work: Work,
) {
  const { formula, leftOut } = question;
  const learner = learnerFor(options);
  checkTarget(question.actual, learner);
  const policy = gapPolicy(options, settings);
  const [preparing, fitting] = work.split([0, 1]);
  const samples = await prepareFold(question, { ...fold, isTest: () => false }, policy, preparing);
  const { training, undo, learned } = samples;
  const { kept } = await fitFold(
    samples,
    options,
    { ...settings, keepsModel: true },
    { work: fitting, reported: false },
  );
  const { finish, ...fitted } = kept!;
  const { model } = fitted;

  const start = replayStart(steps);
  const planned = planSteps(steps, formula.target).map((step) => step.options);
  const lessons: Replay = { base: await prepared(planned.slice(0, start)), steps: planned.slice(start), learned };
  const answers = originsOf(lessons.steps, formula.target);
  const needed = columnsBehind(lessons, [...inputNames(question), ...(formula.beside ?? [])]);
  const drawsOnAll = lessons.steps.some((step) => stepFor(step).choosesInputs?.(step));
  const helpful = drawsOnAll ? lessons.base.columns.map(({ name }) => name).filter((name) => !answers.has(name)) : [];

  /** The rows that the learner can predict, coded as in training. */
  async function frameFor(fresh: Table, part: Work): Promise<{ frame: Frame; rows: Int32Array }> {
    const asked = frameOf(formula, await replay(lessons, fresh, part), leftOut);
    const inputs = asked.inputs.map((input, i) => {
      const known = training.inputs[i];
      const coded = input.type === 'category' ? withLevels(input, (known as CategoryColumn).levels) : input;
      return policy === 'fill' ? filledLike(coded, known) : coded;
    });
    const rows = completeRows(policy === 'skip' ? inputs.filter(hasGaps) : [], sequence(asked.rowCount));
    return { frame: takeFrame({ ...asked, inputs }, rows), rows };
  }

  /** On the target's own scale, and NaN where a row has none. With `withInterval`, the 95% interval if the learner has one. */
  async function predict(
    fresh: Table,
    part: Work,
    withInterval = false,
  ): Promise<{ prediction: Prediction; interval?: Prediction }> {
    const { frame, rows } = await frameFor(fresh, part);
    const count = rowCountOf(fresh);
    const all = (values: Float64Array) => (rows.length === count ? values : putNumbers(values, rows, count));
    const raw = rows.length
      ? await learner.predict(model, frame, part)
      : Array.from({ length: classesOf(question).length || 1 }, () => new Float64Array());
    const reach = withInterval ? await learner.reach?.(model, frame, part) : undefined;
    // Squaring undoes a root only above zero.
    const least = undo[0] === SCALES.sqrt.undo ? 0 : -Infinity;
    const end = (sign: number) =>
      undone(
        raw[0].map((value, row) => Math.max(least, value + sign * reach![row])),
        undo,
      );
    return { prediction: finish(raw).map(all), interval: reach && [-1, 1].map(end).map(all) };
  }
  const behind = (name: string) => columnsBehind(lessons, [name]);
  return {
    base: lessons.base,
    behind,
    needed,
    helpful,
    policy,
    predict,
    ...fitted,
    training,
    lessons,
    formula,
    leftOut,
  };
}

export type FittedPipeline = Awaited<ReturnType<typeof fitPredictor>>;
