import type { LearnerOptions } from '../../learners/registry';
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

/** A tuned learner's fields for the folds that try its candidates: those inside the reported fit's training rows. */
export async function innerFoldsCode(project: Project, { tune }: LearnerOptions, question: Question, plan: SplitPlan) {
  if (!tune) return undefined;
  const folds = await plan.within(plan.main, tune.folds, tune.seed, project.work);
  const later = folds.map((fold) => unusedRows(question, fold).filter((row) => plan.main.isTraining(row)));
  return [
    `inner_folds = ${project.defineRows('inner_folds', testRows(question, folds), 'The test rows of the folds for tuning.')},`,
    later.some(({ length }) => length > 0) &&
      `inner_unused = ${project.defineRows('inner_unused', later, 'The training rows that each of those folds leaves aside.')},`,
  ];
}
