import { LIMITS } from '../core/limits';
import { Problem } from '../core/problem';
import { counted, quoted, whole } from '../core/words';
import { defineTask, runAll, runOne, unmetered, type Work } from '../core/work';
import { stratifiedGroupFolds, stratifiedGroupHoldout, type Grouped } from '../metrics/group-splits';
import { ALWAYS_TRAIN, stratifiedFolds, stratifiedHoldout, type Strata } from '../metrics/splits';
import { indicesWhere, sequence, takeCodes } from '../numeric/indices';
import { randomStream } from '../numeric/random';
import { isGap, type CategoryColumn, type Column } from '../table/column';
import { asCategory } from '../table/levels';
import { rowCountOf } from '../table/table';
import type { ValidationOptions } from './options';
import { ALL_ROWS, foldInside, markedFolds, marksByNumber, type Fold, type SplitGroups, type SplitPlan } from './plan';
import type { Question } from './question';

type FoldAssignment = { k: number } | { testShare: number };

/** Each row's fold, or with groups each group's. */
const assignFoldsTask = defineTask(
  'validation.assign-folds',
  (
    repeat: number,
    { rows, assignment, seed }: { rows: Strata | Grouped; assignment: FoldAssignment; seed: number },
  ) => {
    const random = randomStream(seed, repeat);
    if ('groups' in rows)
      return 'k' in assignment
        ? stratifiedGroupFolds(rows, assignment.k, random)
        : stratifiedGroupHoldout(rows, assignment.testShare, random);
    if ('k' in assignment) return stratifiedFolds(rows, assignment.k, random);
    const count = rows.strata.length;
    return stratifiedHoldout(rows, Math.min(count - 1, Math.max(1, Math.round(count * assignment.testShare))), random);
  },
);

const categoryTask = defineTask('validation.category', asCategory);

export const categoryFrom = async (column: Column, rowCount: number, work: Work): Promise<CategoryColumn> =>
  column.type === 'category' ? column : runOne(work, categoryTask, column, 200 * rowCount);

/** A stratified splitter of those of a fold's training rows that have a target. */
function stratifiedSplitter(question: Question, fold: Fold, grouping?: SplitGroups) {
  const { actual, table } = question;
  const places = indicesWhere(
    rowCountOf(table),
    (row) => !isGap(actual, row) && fold.isTraining(table.rowNumbers[row]),
  );
  const rowNumbers = takeCodes(table.rowNumbers, places);
  const strata: Strata =
    actual.type === 'category'
      ? { strata: takeCodes(actual.codes, places), strataCount: actual.levels.length }
      : { strata: new Int32Array(places.length), strataCount: 1 };
  const grouped = grouping && { groups: takeCodes(grouping.byNumber, rowNumbers), groupCount: grouping.count };
  const isUsed = new Uint8Array(grouped?.groupCount ?? 0);
  grouped?.groups.forEach((code) => (isUsed[code] = 1));
  const count = grouped ? isUsed.reduce((sum, used) => sum + used, 0) : places.length;
  const chosen = grouping?.chosen;
  const units =
    chosen === undefined ? counted(places.length, 'row') : `${counted(count, 'group')} of ${quoted(chosen)}`;
  if (count < 2) {
    const wayOut = fold === ALL_ROWS ? 'Test on nothing' : 'Do not tune';
    throw new Problem(`${units} cannot be both trained and tested on. ${wayOut}, or keep more rows.`);
  }

  async function folds(assignment: FoldAssignment, seed: number, repeats: number, work: Work) {
    const shared = { rows: { ...strata, ...grouped }, assignment, seed };
    const batch = { units: sequence(repeats), count: repeats, shared, cost: 80 * places.length * repeats };
    const assigned: Fold[][] = [];
    for (const marks of await runAll(work, assignFoldsTask, batch)) {
      await work.pause();
      const byNumber = grouping
        ? grouping.byNumber.map((group) => (group < 0 ? ALWAYS_TRAIN : marks[group]))
        : marksByNumber(question, rowNumbers, (i) => marks[i]);
      assigned.push(markedFolds(byNumber, 'k' in assignment ? assignment.k : 1));
    }
    return assigned.flat();
  }
  return { count, most: chosen === undefined ? places.length : count, units, folds };
}

/** Random folds inside a fold's training rows. `groups` is called once, when they are first wanted. */
export function randomWithin(
  question: Question,
  groups: (work: Work) => Promise<SplitGroups | undefined>,
): SplitPlan['within'] {
  let found: { grouping?: SplitGroups } | undefined;
  return async (outer, k, seed, work) => {
    found ??= { grouping: await groups(unmetered(work)) };
    const { count, folds } = stratifiedSplitter(question, outer, found.grouping);
    return (await folds({ k: Math.min(k, count) }, seed, 1, work)).map((inner) => foldInside(outer, inner));
  };
}

type RandomOptions = ValidationOptions & { kind: 'holdout' | 'folds' };

function checkSize({ table, actual }: Question, options: RandomOptions): void {
  const { repeats } = options;
  const [k, share] = options.kind === 'folds' ? [options.k, 1] : [1, options.testShare];
  if (k * repeats > LIMITS.folds) {
    throw new Problem(
      `${whole(k * repeats)} folds in all are over the limit of ${whole(LIMITS.folds)}. Use fewer repeats.`,
    );
  }
  const perRepeat = rowCountOf(table) * share * (actual.type === 'category' ? actual.levels.length : 1);
  const most = Math.max(1, Math.floor(LIMITS.repeatedPredictions / perRepeat));
  if (repeats > most) {
    throw new Problem(
      `The predictions of ${repeats} repeats on so many rows would not fit in memory. Use at most ${most}.`,
    );
  }
}

/** A stratified holdout or stratified folds, which keep each class's share, and each group whole. */
export async function randomPlan(
  question: Question,
  options: RandomOptions,
  grouping: SplitGroups | undefined,
  work: Work,
) {
  checkSize(question, options);
  const { count, most, units, folds } = stratifiedSplitter(question, ALL_ROWS, grouping);
  if (options.kind === 'folds' && options.k > most) {
    throw new Problem(`${counted(options.k, 'fold')} cannot be made from ${units}. Use at most ${whole(most)}.`);
  }
  // Where groups were found rather than chosen, leave-one-out leaves out one of those.
  const assignment = options.kind === 'folds' ? { k: Math.min(options.k, count) } : { testShare: options.testShare };
  const tested = await folds(assignment, options.seed, options.repeats, work);
  return {
    main: options.kind === 'folds' ? ALL_ROWS : tested[0],
    tested,
    repeats: options.repeats,
    within: randomWithin(question, async () => grouping),
    grouping,
    notes: grouping?.notes ?? [],
  } satisfies SplitPlan;
}
