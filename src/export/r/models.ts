import type { AnalysisOptions } from '../../analyses/registry';
import type { Entrant } from '../../learners/registry';
import { switchedOn, type StepOptions } from '../../steps/registry';
import { replayStart } from '../../steps/replay';
import { planFolds } from '../../validation/folds';
import { classesOf, poseQuestion } from '../../validation/question';
import { classCuesOf } from '../../validation/two-classes';
import { block, call, comment, rowNumbers, text, type Code } from './code';
import { learnerCode, SCORED, usualMetric } from './learner';
import { prepareFunction } from './prepare';
import { asProblem, cannotRun, plannedFor, type Project } from './project';

type Model = Extract<AnalysisOptions, { kind: 'model' }>;
type Compare = Extract<AnalysisOptions, { kind: 'compare' }>;

/** The question and Assay's own split of its rows, which the script spells out. */
async function study(project: Project, options: Model | Compare, steps: readonly StepOptions[]) {
  const { formula, validation, positive, cutoff } = options;
  const pose = (asked: string, given: readonly StepOptions[]) =>
    poseQuestion(asked, project.linked(given), validation, project, classCuesOf(options));
  const question = await pose(formula, steps);
  const earliest = await project.prepared(steps.slice(0, replayStart(steps)));
  const { main, tested } = await planFolds(question, validation, [earliest], project.work);
  const rows = question.start.table.rowNumbers;
  const folds = tested.map(
    (fold, at) => `${rowNumbers(rows.filter((row) => fold.isTest(row)))}${at < tested.length - 1 ? ',' : ''}`,
  );
  const unused = rows.filter((row) => !main.isTraining(row) && !main.isTest(row));
  const isTwoClass = classesOf(question).length === 2;
  return {
    question,
    isSingle: tested[0] === main,
    split:
      folds.length > 0 &&
      project.define('folds', block('list(', folds, ')'), "The numbers of the test rows in each of Assay's splits."),
    unused:
      unused.length > 0 &&
      `unused = ${project.define('unused', rowNumbers(unused), 'The rows that are neither for training nor for testing.')}`,
    scoring: [
      isTwoClass && positive !== undefined && `positive = ${text(positive)}`,
      isTwoClass && cutoff !== 0.5 && `cutoff = ${cutoff}`,
    ],
    async learner(learner: Entrant, fillsGaps: boolean) {
      const all = [...steps, ...switchedOn(learner.steps)];
      const own = await pose(learner.formula ?? formula, all);
      const prepare = await prepareFunction(project, plannedFor(all, own));
      return learnerCode(learner, own, prepare, fillsGaps);
    },
  };
}

export async function modelCode(project: Project, options: Model, steps: readonly StepOptions[]): Promise<Code> {
  const { split, isSingle, unused, scoring, learner } = await study(project, options, steps);
  const { code, show } = await learner(options.learner, false);
  return [
    `learner <- ${code}`,
    `final <- ${call('fit_and_test', 'learner', isSingle && `test = ${split}[[1]]`, unused)}`,
    'model <- final$model',
    show,
    `${call('score', 'final$train', ...scoring)} # On the training rows`,
    split && [
      `tested <- ${isSingle ? 'final$test' : call('cross_validate', 'learner', split, unused)}`,
      `result <- ${call('score', 'tested', ...scoring)}`,
      'result # On the test rows',
    ],
  ];
}

export async function compareCode(project: Project, options: Compare, steps: readonly StepOptions[]): Promise<Code> {
  const { question, split, unused, scoring, learner } = await study(project, options, steps);
  if (!split) return comment('Models are ranked on held-out rows, and this comparison holds none out.');
  const learners: Code[] = [];
  for (const [name, given] of Object.entries(options.learners)) {
    const written = learner(given, true).then(({ code }) => `learners[[${text(name)}]] <- ${code}`);
    learners.push(await written.catch((error: unknown) => [comment(name), cannotRun(asProblem(error))]));
  }
  const metric = options.metric && SCORED.has(options.metric) ? options.metric : usualMetric(question);
  return [
    'learners <- list()',
    learners,
    `tested <- ${call('lapply', 'learners', 'cross_validate', split, unused)}`,
    `result <- t(${call('sapply', 'tested', 'score', ...scoring)})`,
    `result[order(as_loss(result[, "${metric}"], "${metric}")), , drop = FALSE] # The best by ${metric} first`,
  ];
}
