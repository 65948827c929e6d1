import { mapLimited, type Work } from '../core/work';
import { INNER_FOLDS } from '../learners/inner-folds';
import type { LearnerOptions } from '../learners/registry';
import { fitFold, foldsAtOnce, gapPolicy, prepareFold, type FitSettings } from './fit';
import type { Fold, SplitPlan } from './plan';
import type { Question } from './question';
import { pooled, type Scored } from './score';

/** Up to five folds inside a fold's training rows: as many as it takes to hold out `enough` rows. */
export async function innerFoldsOf(
  { table }: Question,
  within: SplitPlan['within'],
  outer: Fold,
  enough: number,
  work: Work,
): Promise<Fold[]> {
  const taken: Fold[] = [];
  let held = 0;
  // Of folds by date, the last has learned from the most rows.
  for (const fold of (await within(outer, INNER_FOLDS, 1, work)).toReversed()) {
    if (held >= enough) break;
    taken.push(fold);
    held += table.rowNumbers.filter((rowNumber) => fold.isTest(rowNumber)).length;
  }
  return taken;
}

/** The folds' test rows, each predicted by the steps and the learner as fitted without it. */
export async function outOfFold(
  question: Question,
  folds: readonly Fold[],
  options: LearnerOptions,
  given: FitSettings,
  work: Work,
): Promise<Scored> {
  const settings = { ...given, viewed: false, keepsModel: false };
  const [silent, ...parts] = work.unwatched().split([0, ...folds.map(() => 1)]);
  const tests = await mapLimited(folds, foldsAtOnce(question), async (fold, at) => {
    const prepared = await prepareFold(question, fold, gapPolicy(options, settings), silent);
    return (await fitFold(prepared, options, settings, { work: parts[at], reported: false })).test;
  });
  return pooled(question, tests);
}
