import type { LearnerOptions } from '../../learners/registry';
import { calibrates } from '../../validation/calibrate';
import { INNER_FOLDS } from '../../learners/inner-folds';
import type { Fold, SplitPlan } from '../../validation/plan';
import type { Question } from '../../validation/question';
import type { Project } from './project';

// Every split is Assay's own, spelled out as row numbers, so R keeps copies, groups and dates apart as Assay does.

const rowsOf = ({ start }: Question, isAmong: (row: number) => boolean) =>
  start.table.rowNumbers.filter((row) => isAmong(row));

export const testRows = (question: Question, folds: readonly Fold[]) =>
  folds.map((fold) => rowsOf(question, (row) => fold.isTest(row)));

/** The rows that a fold neither trains nor tests on. */
export const unusedRows = (question: Question, fold: Fold) =>
  rowsOf(question, (row) => !fold.isTraining(row) && !fold.isTest(row));

/** A learner's fields for its inner folds: those inside the reported fit's training rows. */
export async function innerFoldsCode(project: Project, learner: LearnerOptions, question: Question, plan: SplitPlan) {
  function fields(name: string, purpose: string, folds: readonly Fold[]) {
    const later = folds.map((fold) => unusedRows(question, fold).filter((row) => plan.main.isTraining(row)));
    return [
      `${name}_folds = ${project.defineRows(`${name}_folds`, testRows(question, folds), `The test rows of the folds for ${purpose}.`)},`,
      later.some(({ length }) => length > 0) &&
        `${name}_unused = ${project.defineRows(`${name}_unused`, later, 'The training rows that each of those folds leaves aside.')},`,
    ];
  }
  const { tune } = learner;
  const { within, main } = plan;
  return [
    tune && fields('inner', 'tuning', await within(main, tune.folds, tune.seed, project.work)),
    calibrates(question, learner) &&
      fields('calibration', 'calibration', await within(main, INNER_FOLDS, 1, project.work)),
  ];
}
