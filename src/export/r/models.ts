import { rankedQuestion } from '../../analyses/model/rank-inputs';
import { openModelStudy } from '../../analyses/model/study';
import type { AnalysisOptions } from '../../analyses/registry';
import type { Entrant } from '../../learners/registry';
import type { penalized } from '../../learners/regression/penalized';
import { metricOf } from '../../metrics/catalog';
import { metricFor } from '../../metrics/choice';
import { switchedOn, type StepOptions } from '../../steps/registry';
import { isRolling } from '../../validation/options';
import { classesOf } from '../../validation/question';
import { call, callWith, column, notice, text, type Code } from './code';
import { innerFoldsCode, testRows, unusedRows } from './folds';
import { formulaCode } from './formula';
import { classArguments, learnerCode, positiveOf } from './learner';
import { isPenalized } from './learners';
import { prepareFunction } from './prepare';
import { asProblem, cannotRun, plannedFor, type Project } from './project';

type PenalizedSummary = Awaited<ReturnType<typeof penalized.fit>>['summary'];
type Model = Extract<AnalysisOptions, { kind: 'model' }>;
type Compare = Extract<AnalysisOptions, { kind: 'compare' }>;
type RankInputs = Extract<AnalysisOptions, { kind: 'rank-inputs' }>;

const stakesCode = (stakes: NonNullable<Model['profit']>) =>
  callWith(
    'c',
    Object.entries(stakes).map(([outcome, amount]) => `${outcome} = ${amount}`),
  );

/** The question and Assay's own split of its rows, which the script spells out. */
async function study(project: Project, options: Model | Compare, steps: readonly StepOptions[]) {
  const { cutoff, profit, smearing } = options;
  const opened = await openModelStudy(options, await project.contextAfter(steps));
  const { question, plan } = opened;
  const { main, tested, repeats } = plan;
  const [folds, unused] = [testRows(question, tested), unusedRows(question, main)];
  const positive = positiveOf(question);
  const scoring = [
    ...classArguments(question),
    ...(positive === undefined ? [] : [`cutoff = ${cutoff}`, profit && `stakes = ${stakesCode(profit)}`]),
  ];
  const split =
    folds.length > 0 && project.defineRows('folds', folds, "The numbers of the test rows in each of Assay's splits.");
  const isSingle = tested[0] === main;
  const rolls = isRolling(options.validation) && !isSingle;
  return {
    question,
    isSingle,
    split,
    validate: rolls ? 'rolling_origin' : 'cross_validate',
    /** The rows that the reported fit leaves out. */
    heldOut: isSingle ? `test = ${split}[[1]]` : rolls && `test = unlist(${split})`,
    unused:
      unused.length > 0 &&
      `unused = ${project.defineRows('unused', [unused], 'The rows that are neither for training nor for testing.')}[[1]]`,
    decision: positive !== undefined && notice(`The positive class is ${positive}, called above ${cutoff}.`),
    scoring,
    testScoring: [...scoring, repeats > 1 && `repeats = ${repeats}`],
    /** A penalized regression with the penalty that the reported fit chose. No other fold may use that. */
    async withPenalty(learner: Entrant, fillsGaps: boolean): Promise<Entrant> {
      if (!isPenalized(learner) || learner.lambda || learner.tune) return learner;
      const { summary } = await opened.evaluate(learner, fillsGaps, project.work);
      return { ...learner, lambda: (summary as PenalizedSummary).lambda };
    },
    async learner(learner: Entrant, fillsGaps: boolean) {
      const own = await opened.questionFor(learner);
      const prepare = await prepareFunction(project, plannedFor([...steps, ...switchedOn(learner.steps)], own));
      const innerFolds = await innerFoldsCode(project, learner, own, plan);
      return learnerCode(learner, own, { prepare, innerFolds, shared: question, fillsGaps, smearing });
    },
  };
}

export async function modelCode(project: Project, options: Model, steps: readonly StepOptions[]): Promise<Code> {
  const { split, isSingle, unused, decision, scoring, testScoring, ...write } = await study(project, options, steps);
  const reported = await write.withPenalty(options.learner, false);
  const { code, show } = await write.learner(reported, false);
  const inFolds = split && !isSingle && reported !== options.learner && (await write.learner(options.learner, false));
  const tested = call(write.validate, 'learner', split, unused, 'inputs = final$train$inputs[1]');
  return [
    `learner <- ${code}`,
    `final <- ${call('fit_and_test', 'learner', write.heldOut, unused)}`,
    'model <- final$model',
    decision,
    show,
    `result <- ${call('score', 'final$train', ...scoring)}`,
    'result # On the training rows',
    split && [
      inFolds && `learner <- ${inFolds.code}`,
      `tested <- ${isSingle ? 'final$test' : tested}`,
      `result <- ${call('score', 'tested', ...testScoring)}`,
      'result # On the test rows',
    ],
  ];
}

export async function compareCode(project: Project, options: Compare, steps: readonly StepOptions[]): Promise<Code> {
  const { question, split, isSingle, unused, decision, testScoring, ...write } = await study(project, options, steps);
  if (!split) return notice('Models are ranked on held-out rows, and this comparison holds none out.');
  const metric = metricFor(question.actual.name, classesOf(question).length, options.metric);
  if (metric === 'profit' && !options.profit) return notice('To rank by profit, set the gains and costs in Assay.');
  async function entryCode(name: string, given: Entrant) {
    const { code } = await write.learner(isSingle ? await write.withPenalty(given, true) : given, true);
    return `learners[[${text(name)}]] <- ${code}`;
  }
  const learners: Code[] = [];
  for (const [name, given] of Object.entries(options.learners)) {
    learners.push(await entryCode(name, given).catch((error: unknown) => [notice(name), cannotRun(asProblem(error))]));
  }
  // It costs one more fit of each model, which only this ranking needs.
  const inputs =
    metric === 'adjustedR2' &&
    !isSingle &&
    `inputs = ${call('fit_and_test', 'learner', write.heldOut, unused)}$train$inputs[1]`;
  const { title, better } = metricOf(metric);
  return [
    'learners <- list()',
    learners,
    `tested <- lapply(learners, function(learner) ${call(write.validate, 'learner', split, unused, inputs)})`,
    `result <- t(${call('sapply', 'on_common_rows(tested)', 'score', ...testScoring)})`,
    `ranking <- rownames(result)[order(${better === 'lower' ? '' : '-'}result[, "${metric}"])]`,
    decision,
    notice(`Ranked by ${title}, the best first.`),
    `result[ranking, union("${metric}", colnames(result)), drop = FALSE]`,
  ];
}

export async function rankInputsCode(
  project: Project,
  { formula, bins, by }: RankInputs,
  steps: readonly StepOptions[],
) {
  const question = await rankedQuestion(formula, await project.contextAfter(steps));
  const { code, factors, hasParts } = formulaCode(question);
  return [
    `data <- ${await prepareFunction(project, plannedFor(steps, question))}()`,
    factors.map((name) => `${column(name)} <- as_category(${column(name)})`),
    `formula <- ${code}`,
    `result <- ${call('ranked_inputs', hasParts ? 'with_parts(formula, data)' : 'formula', 'data', `bins = ${bins}`, `by = "${by}"`)}`,
    'result',
  ];
}
