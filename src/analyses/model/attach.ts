import { Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import type { Work } from '../../core/work';
import type { LearnerOptions } from '../../learners/registry';
import { decide } from '../../metrics/classes';
import { aligned } from '../../steps/attach';
import { switchedOn } from '../../steps/registry';
import { GAP, isGap, numberColumn, type Column } from '../../table/column';
import { namesIn } from '../../table/expression/syntax';
import { parseFormula } from '../../table/formula/formula';
import type { Variable } from '../../table/frame';
import type { Table } from '../../table/table';
import { evaluate } from '../../validation/evaluate';
import { planFolds, type Fold, type Plan } from '../../validation/folds';
import { validationOptions, type ValidationOptions } from '../../validation/options';
import { poseQuestion, type Question } from '../../validation/question';
import { decisionFor, pooled } from '../../validation/score';
import type { Attachment, Surroundings } from '../attachment';

const FOLDS = 5;

interface Options {
  formula: string;
  learner: LearnerOptions;
  validation: ValidationOptions;
  positive?: string;
  cutoff: number;
}

/** The target without the rows that must have no say in how the folds fall. */
function knownOnly({ actual, table }: Question, isTraining: Surroundings['isTraining']): Variable {
  const isKnown = (row: number) => isTraining(table.rowNumbers[row]);
  return actual.type === 'number'
    ? { ...actual, values: actual.values.map((value, row) => (isKnown(row) ? value : NaN)) }
    : { ...actual, codes: actual.codes.map((code, row) => (isKnown(row) ? code : GAP)) };
}

/** The model's own folds if it has any, within the training rows. The model of all of those predicts every other row. */
function crossFitting(
  question: Question,
  validation: ValidationOptions,
  asRead: Table,
  isTraining: Surroundings['isTraining'],
): Plan {
  const actual = knownOnly(question, isTraining);
  const count = question.table.rowNumbers.filter((_, row) => !isGap(actual, row)).length;
  if (count < 2)
    throw new Problem(
      `Fewer than two training rows have ${quoted(actual.name)}, so none can be predicted from the others. Keep more rows.`,
    );
  const foldsOf = (options: ValidationOptions) => planFolds({ ...question, actual }, options, asRead).others;
  const random = (given: object, k: number) =>
    validationOptions.parse({ ...given, kind: 'folds', k: Math.min(k, count) });
  const marked = validation.kind === 'column' ? foldsOf(validation) : [];
  const inner = marked.length
    ? marked
    : foldsOf(validation.kind === 'folds' ? random(validation, validation.k) : random({}, FOLDS));

  const fold = (learnsFrom: Fold['isTraining'], isTest: Fold['isTest']): Fold => ({
    isTraining: learnsFrom,
    isHeldOut: (number) => !learnsFrom(number),
    isTest,
    predictsUnknown: true,
  });
  const others = inner.map((part) =>
    fold(
      (number) => isTraining(number) && part.isTraining(number),
      (number) => isTraining(number) && part.isTest(number),
    ),
  );
  const isRest = (number: number) => !others.some((other) => other.isTest(number));
  // A row that no fold tests has no target or no mark. Leaving it out of the fit keeps its prediction honest.
  return { main: fold((number) => !isRest(number), isRest), others, notes: [] };
}

async function learn(_training: Table, options: Options, work: Work, { context, isTraining }: Surroundings) {
  const { formula, learner, validation } = options;
  const steps = [...context.steps, ...switchedOn(learner.steps)];
  const split = validation.kind === 'none' ? validationOptions.parse({ kind: 'folds' }) : validation;
  const question = await poseQuestion(formula, steps, split, { prepared: context.prepared, work });
  const plan = crossFitting(question, validation, await context.prepared([]), isTraining);
  const { tests } = await evaluate(question, plan, learner, false, work);
  const { rows, prediction } = pooled(question, tests);
  // Folds come one after another, and the output runs in the table's order.
  const inOrder = prediction.map((values) => {
    const all = new Float64Array(question.table.rowNumbers.length).fill(NaN);
    rows.forEach((row, i) => (all[row] = values[i]));
    return all;
  });
  const { actual, table } = question;
  return { rowNumbers: table.rowNumbers, actual, prediction: inOrder, decision: decisionFor(question, options) };
}

type Learned = Awaited<ReturnType<typeof learn>>;

function outputOf({ actual, prediction, decision }: Learned, output: string, into: string): Column[] {
  if (actual.type === 'number') {
    if (output === 'probabilities')
      throw new Problem(`${quoted(actual.name)} holds numbers, which have no probabilities. Add the predictions.`);
    const [values] = prediction;
    return [
      numberColumn(into, output === 'residuals' ? values.map((value, row) => actual.values[row] - value) : values),
    ];
  }
  if (output === 'residuals')
    throw new Problem(`${quoted(actual.name)} holds classes, which have no residuals. Add the probabilities.`);
  if (output === 'probabilities')
    return actual.levels.map((level, k) => numberColumn(`${into}[${level}]`, prediction[k]));
  const decided = decide(prediction, decision);
  const codes = Int32Array.from(decided, (code, row) => (Number.isNaN(prediction[0][row]) ? GAP : code));
  return [{ type: 'category', name: into, codes, levels: actual.levels }];
}

/** No row's prediction comes from a fit that saw it. What is learned is the predictions, by row number. */
export const modelAttachment: Attachment<Options, Learned> = {
  outputs: {
    predictions: { into: 'prediction' },
    residuals: { into: 'residual', revealsTarget: true },
    probabilities: { into: 'probability', several: true },
  },
  inputs: ({ formula }) => namesIn(parseFormula(formula).inputs),
  target: ({ formula }) => parseFormula(formula).target,
  learn,
  apply: async (learned, table, { output, into }) =>
    aligned({ rowNumbers: learned.rowNumbers, columns: outputOf(learned, output, into) }, table.rowNumbers),
};
