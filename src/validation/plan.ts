import type { Work } from '../core/work';
import { ALWAYS_TRAIN } from '../metrics/splits';
import { randomStream, murmurMix } from '../numeric/random';
import type { RowRoles } from './pipeline';
import type { Question } from './question';

/** Marks a row that is neither trained nor tested on. */
export const NO_PART = -2;

/** One way to divide the rows. A row may be neither for training nor for testing. */
export interface Fold extends RowRoles {
  isTest(rowNumber: number): boolean;
  /** Test rows without a target are predicted too. */
  predictsUnknown?: boolean;
}

/** Rows that a random split keeps on one side. */
export interface SplitGroups {
  /** Each row's group, from 0, by its number. A row that is in none has a negative mark. */
  byNumber: Int32Array;
  count: number;
  /** The column, if the user chose one. */
  chosen?: string;
  notes: string[];
}

export interface SplitPlan {
  /** The rows of the model that is reported. With a single split it is also the first of `tested`. */
  main: Fold;
  /** The folds that have test rows, one repeat after another. */
  tested: Fold[];
  repeats: number;
  /** Up to `k` folds of a fold's training rows, which keep groups and dates apart as the plan itself does. */
  within(fold: Fold, k: number, seed: number, work: Work): Promise<Fold[]>;
  grouping?: SplitGroups;
  notes: string[];
}

export const foldOf = (isTraining: Fold['isTraining'], isTest: Fold['isTest']): Fold => ({
  isTraining,
  isTest,
  isHeldOut: (rowNumber) => !isTraining(rowNumber),
});

/** `inner`, on the training rows of `outer` alone. */
export const foldInside = (outer: Fold, inner: Fold) =>
  foldOf(
    (rowNumber) => outer.isTraining(rowNumber) && inner.isTraining(rowNumber),
    (rowNumber) => outer.isTraining(rowNumber) && inner.isTest(rowNumber),
  );

export const ALL_ROWS = foldOf(
  () => true,
  () => false,
);

/** The fold with about `share` of its training rows. A smaller share's rows are among a larger one's. */
export function thinnedFold(fold: Fold, share: number, seed: number): Fold {
  if (share === 1) return fold;
  const key = randomStream(seed).below(2 ** 32);
  return foldOf(
    (rowNumber) => fold.isTraining(rowNumber) && murmurMix(murmurMix(rowNumber) ^ key) >>> 0 < share * 2 ** 32,
    fold.isTest,
  );
}

/** The same test rows, predicted from a share of the training rows. The first tested fold is the reported one. */
export function thinnedPlan(plan: SplitPlan, share: number): SplitPlan {
  // No recipe has this seed, so halving inside these folds draws its rows afresh.
  const tested = plan.tested.map((fold) => thinnedFold(fold, share, -1));
  const within: SplitPlan['within'] = async (outer, ...rest) =>
    (await plan.within(outer, ...rest)).map((inner) => foldInside(outer, inner));
  return { ...plan, main: tested[0], tested, within };
}

export const trainingRowsIn = ({ table }: Question, fold: Fold) =>
  table.rowNumbers.reduce((count, rowNumber) => count + Number(fold.isTraining(rowNumber)), 0);

/** The fold that tests the rows marked `tested`. `marks` is indexed by row number. */
export const markedFold = (marks: Int32Array, tested: number) =>
  foldOf(
    (rowNumber) => marks[rowNumber] !== tested && marks[rowNumber] !== NO_PART,
    (rowNumber) => marks[rowNumber] === tested,
  );

export const markedFolds = (marks: Int32Array, count: number) =>
  Array.from({ length: count }, (_, index) => markedFold(marks, index));

/** The marks of some rows, indexed by row number. */
export function marksByNumber({ start }: Question, rowNumbers: Int32Array, markAt: (index: number) => number) {
  const marks = new Int32Array(start.table.rowNumbers.at(-1)! + 1).fill(ALWAYS_TRAIN);
  for (let i = 0; i < rowNumbers.length; i++) marks[rowNumbers[i]] = markAt(i);
  return marks;
}
