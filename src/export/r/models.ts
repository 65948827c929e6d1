import type { AnalysisOptions } from '../../analyses/registry';
import type { Entrant } from '../../learners/registry';
import { metricOf } from '../../metrics/catalog';
import { metricFor } from '../../metrics/choice';
import { switchedOn, type StepOptions } from '../../steps/registry';
import { classesOf } from '../../validation/question';
import { call, callWith, notice, text, type Code } from './code';
import { learnerCode, positiveOf } from './learner';
import { prepareFunction } from './prepare';
import { asProblem, cannotRun, plannedFor, type Project } from './project';

type Model = Extract<AnalysisOptions, { kind: 'model' }>;
type Compare = Extract<AnalysisOptions, { kind: 'compare' }>;

const stakesCode = (stakes: NonNullable<Model['profit']>) =>
  callWith(
    'c',
    Object.entries(stakes).map(([outcome, amount]) => `${outcome} = ${amount}`),
  );

/** The question and Assay's own split of its rows, which the script spells out. */
async function study(project: Project, options: Model | Compare, steps: readonly StepOptions[]) {
  const { cutoff, profit, smearing } = options;
  const opened = await project.study(options, steps);
  const { question } = opened;
  const { main, tested, repeats } = opened.plan;
  const rows = question.start.table.rowNumbers;
  const folds = tested.map((fold) => rows.filter((row) => fold.isTest(row)));
  const unused = rows.filter((row) => !main.isTraining(row) && !main.isTest(row));
  const positive = positiveOf(opened);
  const scoring =
    positive === undefined
      ? []
      : [`positive = ${text(positive)}`, `cutoff = ${cutoff}`, profit && `stakes = ${stakesCode(profit)}`];
  return {
    question,
    isSingle: tested[0] === main,
    split:
      folds.length > 0 && project.defineRows('folds', folds, "The numbers of the test rows in each of Assay's splits."),
    unused:
      unused.length > 0 &&
      `unused = ${project.defineRows('unused', [unused], 'The rows that are neither for training nor for testing.')}[[1]]`,
    decision: positive !== undefined && notice(`The positive class is ${positive}, called above ${cutoff}.`),
    scoring,
    testScoring: [...scoring, repeats > 1 && `repeats = ${repeats}`],
    async learner(learner: Entrant, fillsGaps: boolean) {
      const own = await opened.questionFor(project.linked(learner, steps));
      const prepare = await prepareFunction(project, plannedFor([...steps, ...switchedOn(learner.steps)], own));
      return learnerCode(learner, own, { prepare, fillsGaps, positive, smearing });
    },
  };
}

export async function modelCode(project: Project, options: Model, steps: readonly StepOptions[]): Promise<Code> {
  const { split, isSingle, unused, decision, scoring, testScoring, learner } = await study(project, options, steps);
  const { code, show } = await learner(options.learner, false);
  const tested = call('cross_validate', 'learner', split, unused, 'inputs = final$train$inputs[1]');
  return [
    `learner <- ${code}`,
    `final <- ${call('fit_and_test', 'learner', isSingle && `test = ${split}[[1]]`, unused)}`,
    'model <- final$model',
    decision,
    show,
    `${call('score', 'final$train', ...scoring)} # On the training rows`,
    split && [
      `tested <- ${isSingle ? 'final$test' : tested}`,
      `result <- ${call('score', 'tested', ...testScoring)}`,
      'result # On the test rows',
    ],
  ];
}

export async function compareCode(project: Project, options: Compare, steps: readonly StepOptions[]): Promise<Code> {
  const { question, split, isSingle, unused, decision, testScoring, learner } = await study(project, options, steps);
  if (!split) return notice('Models are ranked on held-out rows, and this comparison holds none out.');
  const metric = metricFor(question.actual.name, classesOf(question).length, options.metric);
  if (metric === 'profit' && !options.profit) return notice('To rank by profit, set the gains and costs in Assay.');
  const learners: Code[] = [];
  for (const [name, given] of Object.entries(options.learners)) {
    const written = learner(given, true).then(({ code }) => `learners[[${text(name)}]] <- ${code}`);
    learners.push(await written.catch((error: unknown) => [notice(name), cannotRun(asProblem(error))]));
  }
  // It costs one more fit of each model, which only this ranking needs.
  const inputs =
    metric === 'adjustedR2' && !isSingle && `inputs = ${call('fit_and_test', 'learner', unused)}$train$inputs[1]`;
  const { title, better } = metricOf(metric);
  return [
    'learners <- list()',
    learners,
    `tested <- lapply(learners, function(learner) ${call('cross_validate', 'learner', split, unused, inputs)})`,
    `result <- t(${call('sapply', 'on_common_rows(tested)', 'score', ...testScoring)})`,
    `ranking <- rownames(result)[order(${better === 'lower' ? '' : '-'}result[, "${metric}"])]`,
    decision,
    notice(`Ranked by ${title}, the best first.`),
    `result[ranking, union("${metric}", colnames(result)), drop = FALSE]`,
  ];
}
