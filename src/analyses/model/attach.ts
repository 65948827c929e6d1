import { Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import { unmetered, type Work } from '../../core/work';
import type { LearnerOptions } from '../../learners/registry';
import { putNumbers } from '../../numeric/indices';
import { aligned } from '../../steps/attach';
import { switchedOn } from '../../steps/registry';
import { arrayOf, isGap, numberColumn, type Column } from '../../table/column';
import { namesIn } from '../../table/expression/syntax';
import { parseFormula } from '../../table/formula/formula';
import type { Table } from '../../table/table';
import { evaluate } from '../../validation/evaluate';
import { planFolds } from '../../validation/folds';
import { withValues } from '../../validation/grid';
import { causesFor } from '../../validation/new-inputs';
import { validationOptions, type ValidationOptions } from '../../validation/options';
import { foldOf, type Fold, type SplitPlan } from '../../validation/plan';
import { fitPredictor, type FittedPipeline } from '../../validation/predictor';
import { classesOf, poseQuestion, withExtraColumns, type Question } from '../../validation/question';
import { pooled } from '../../validation/score';
import { classCuesOf } from '../../validation/two-classes';
import type { Attachment, FoldContext } from '../attachment';
import { predictionColumns } from './outputs';

const FOLDS = 5;

interface Options {
  formula: string;
  learner: LearnerOptions;
  validation: ValidationOptions;
  positive?: string;
  cutoff: number;
  smearing: boolean;
}

/**
 * Cross-fitting, so that every prediction is out of fold. It takes the model's own folds if it has any, within the
 * training rows. The model of all of those predicts every other row.
 */
async function crossFitting(
  question: Question,
  validation: ValidationOptions,
  asRead: Table,
  isTraining: FoldContext['isTraining'],
  work: Work,
): Promise<SplitPlan> {
  const { actual, table } = question;
  if (table.rowNumbers.filter((number, row) => isTraining(number) && !isGap(actual, row)).length < 2)
    throw new Problem(
      `Fewer than two training rows have ${quoted(actual.name)}, so none can be predicted from the others. Keep more rows.`,
    );
  // Folds by date would leave the earliest rows without a prediction.
  const own = await planFolds(question, validation.kind === 'date' ? { kind: 'none' } : validation, [asRead], work);
  const { k, seed } = validation.kind === 'folds' ? validation : { k: FOLDS, seed: 1 };
  const inner =
    validation.kind === 'column' && own.tested.length > 1
      ? own.tested
      : await own.within(
          foldOf(isTraining, () => false),
          k,
          seed,
          work,
        );

  const fold = (learnsFrom: Fold['isTraining'], isTest: Fold['isTest']): Fold => ({
    ...foldOf(learnsFrom, isTest),
    predictsUnknown: true,
  });
  const others = inner.map((part) =>
    fold(
      (number) => isTraining(number) && part.isTraining(number),
      (number) => isTraining(number) && part.isTest(number),
    ),
  );
  const isRest = (number: number) => !others.some((other) => other.isTest(number));
  // A row that no fold tests has no target or no mark. Leaving it out of the fit keeps its prediction out of sample.
  const main = fold((number) => !isRest(number), isRest);
  return { ...own, main, tested: [main, ...others], repeats: 1 };
}

/** The question that an attached model answers, and its folds. The first predicts the rows that no other does. */
export async function crossFittingOf(
  options: Options,
  work: Work,
  { context, isTraining }: Pick<FoldContext, 'context' | 'isTraining'>,
) {
  const { formula, learner, validation } = options;
  const steps = [...context.steps, ...switchedOn(learner.steps)];
  const split = validation.kind === 'none' ? validationOptions.parse({ kind: 'folds' }) : validation;
  const posed = await poseQuestion(formula, steps, split, { prepared: context.prepared, work }, classCuesOf(options));
  const question = withExtraColumns(posed, learner);
  const plan = await crossFitting(question, validation, await context.prepared([]), isTraining, unmetered(work));
  return { steps, question, plan };
}

async function learn(_training: Table, options: Options, work: Work, surroundings: FoldContext) {
  const { learner, smearing, cutoff } = options;
  const { context } = surroundings;
  const { steps, question, plan } = await crossFittingOf(options, work, surroundings);
  const classes = classesOf(question);
  const { positive } = question;
  const settings = { fillsGaps: false, positive, smearing, viewed: false, within: plan.within };
  const { tests, tuning } = await evaluate(question, plan, learner, settings, work);
  let fitted: FittedPipeline | undefined;
  const pipeline = async (later: Work) =>
    (fitted ??= await fitPredictor(
      { question, steps, prepared: context.prepared },
      plan.main,
      tuning ? withValues(learner, tuning.best) : learner,
      settings,
      later,
    ));
  const { rows, prediction } = pooled(question, tests);
  // Folds come one after another, and the output runs in the table's order.
  const inOrder = prediction.map((values) => putNumbers(values, rows, question.table.rowNumbers.length));
  const { actual, table } = question;
  return {
    rowNumbers: table.rowNumbers,
    actual,
    prediction: inOrder,
    pipeline,
    decision: { classes, positive, cutoff },
  };
}

type Learned = Awaited<ReturnType<typeof learn>>;

function outputOf({ actual, prediction, decision }: Learned, output: string, into: string): Column[] {
  if (actual.type === 'number' && output === 'probabilities')
    throw new Problem(`${quoted(actual.name)} holds numbers, which have no probabilities. Add the predictions.`);
  if (output !== 'residuals') return predictionColumns(prediction, decision, output, into);
  if (actual.type === 'category' && actual.levels.join() !== '0,1')
    throw new Problem(`${quoted(actual.name)} holds classes, which have no residuals. Add the probabilities.`);
  // The probability of a 1 predicts the number too.
  const values = Float64Array.from(arrayOf(actual), (value, row) => (isGap(actual, row) ? NaN : value));
  return [
    numberColumn(
      into,
      prediction.at(-1)!.map((predicted, row) => values[row] - predicted),
    ),
  ];
}

async function applyToNew(
  learned: Learned,
  fresh: Table,
  { output, into }: { output: string; into: string },
  work: Work,
) {
  // New rows have no target, and so no residual.
  if (output === 'residuals') return [numberColumn(into, new Float64Array(fresh.rowNumbers.length).fill(NaN))];
  const { prediction } = await (await learned.pipeline(work)).predict(fresh, work);
  return predictionColumns(prediction, learned.decision, output, into);
}

/** No row's prediction comes from a fit that saw it. What is learned is the predictions, by row number. */
export const modelAttachment: Attachment<Options, Learned> = {
  outputs: {
    predictions: { into: 'prediction' },
    residuals: { into: 'residual', revealsTarget: true },
    probabilities: { into: 'probability', several: true },
  },
  fitOf: () => ({ kind: 'model' }),
  inputs: ({ formula }) => namesIn(parseFormula(formula).inputs),
  target: ({ formula }) => parseFormula(formula).target,
  costsAs: { validation: validationOptions.parse({ kind: 'folds', k: FOLDS }) },
  learn,
  applyToNew,
  causes: async (learned, fresh, work) => causesFor(await learned.pipeline(work), fresh, work),
  apply: async (learned, table, { output, into }) =>
    aligned({ rowNumbers: learned.rowNumbers, columns: outputOf(learned, output, into) }, table.rowNumbers),
};
