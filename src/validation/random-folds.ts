import { LIMITS } from '../core/limits';
import { Problem } from '../core/problem';
import { counted, quoted, whole } from '../core/words';
import { defineTask, runAll, runOne, type Work } from '../core/work';
import { groupFolds, groupHoldout, type Grouped } from '../metrics/group-splits';
import { randomFolds, randomHoldout, type Strata } from '../metrics/splits';
import { indicesWhere, sequence, takeCodes } from '../numeric/indices';
import { randomStream } from '../numeric/random';
import { countGaps, isGap, type CategoryColumn, type Column } from '../table/column';
import { asCategory } from '../table/levels';
import { rowCountOf } from '../table/table';
import type { ValidationOptions } from './options';
import { ALL_ROWS, foldInside, markedFolds, marksByNumber, type Fold, type Plan } from './plan';
import type { Question } from './question';

type Deal = { k: number } | { testShare: number };

/** Each row's fold, or with groups each group's. */
const dealTask = defineTask(
  'validation.deal',
  (repeat: number, { rows, deal, seed }: { rows: Strata | Grouped; deal: Deal; seed: number }) => {
    const random = randomStream(seed, repeat);
    if ('groups' in rows)
      return 'k' in deal ? groupFolds(rows, deal.k, random) : groupHoldout(rows, deal.testShare, random);
    if ('k' in deal) return randomFolds(rows, deal.k, random);
    const count = rows.strata.length;
    return randomHoldout(rows, Math.min(count - 1, Math.max(1, Math.round(count * deal.testShare))), random);
  },
);

const categoryTask = defineTask('validation.category', asCategory);

export const categoryFrom = async (column: Column, rowCount: number, work: Work): Promise<CategoryColumn> =>
  column.type === 'category' ? column : runOne(work, categoryTask, column, 200 * rowCount);

/** Deals out those of a fold's training rows that have a target. `group` has the rows of the question's start. */
function dealer(question: Question, fold: Fold, group?: CategoryColumn) {
  const { actual, table, start } = question;
  const places = indicesWhere(
    rowCountOf(table),
    (row) => !isGap(actual, row) && fold.isTraining(table.rowNumbers[row]),
  );
  const rowNumbers = takeCodes(table.rowNumbers, places);
  const strata: Strata =
    actual.type === 'category'
      ? { strata: takeCodes(actual.codes, places), strataCount: actual.levels.length }
      : { strata: new Int32Array(places.length), strataCount: 1 };
  // Gaps form group 0.
  const groupAt = (row: number) => group!.codes[row] + 1;
  const grouped = group && {
    groups: takeCodes(marksByNumber(question, start.table.rowNumbers, groupAt), rowNumbers),
    groupCount: group.levels.length + 1,
  };
  const isUsed = new Uint8Array(grouped?.groupCount ?? 0);
  grouped?.groups.forEach((code) => (isUsed[code] = 1));
  const count = grouped ? isUsed.reduce((sum, used) => sum + used, 0) : places.length;
  const units = group ? `${counted(count, 'group')} of ${quoted(group.name)}` : counted(count, 'row');
  if (count < 2) {
    const wayOut = fold === ALL_ROWS ? 'Test on nothing' : 'Do not tune';
    throw new Problem(`${units} cannot be both trained and tested on. ${wayOut}, or keep more rows.`);
  }

  async function folds(deal: Deal, seed: number, repeats: number, work: Work) {
    const shared = { rows: { ...strata, ...grouped }, deal, seed };
    const batch = { units: sequence(repeats), count: repeats, shared, cost: 80 * places.length * repeats };
    const dealt: Fold[][] = [];
    for (const marks of await runAll(work, dealTask, batch)) {
      await work.pause();
      const byNumber = group
        ? marksByNumber(question, start.table.rowNumbers, (row) => marks[groupAt(row)])
        : marksByNumber(question, rowNumbers, (i) => marks[i]);
      dealt.push(markedFolds(byNumber, 'k' in deal ? deal.k : 1));
    }
    return dealt.flat();
  }
  return { count, units, folds };
}

/** Random folds inside a fold's training rows. */
export const randomWithin =
  (question: Question, group?: CategoryColumn): Plan['within'] =>
  async (outer, k, seed, work) => {
    const { count, folds } = dealer(question, outer, group);
    return (await folds({ k: Math.min(k, count) }, seed, 1, work)).map((inner) => foldInside(outer, inner));
  };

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

/** A holdout or folds that keep each class's share, and each group of `column` whole. */
export async function randomPlan(question: Question, options: RandomOptions, column: Column | undefined, work: Work) {
  checkSize(question, options);
  const group = column && (await categoryFrom(column, rowCountOf(question.start.table), work));
  const { count, units, folds } = dealer(question, ALL_ROWS, group);
  if (options.kind === 'folds' && options.k > count) {
    throw new Problem(`${counted(options.k, 'fold')} cannot be made from ${units}. Use at most ${whole(count)}.`);
  }
  const tested = await folds(options, options.seed, options.repeats, work);
  const gaps = group ? countGaps(group) : 0;
  return {
    main: options.kind === 'folds' ? ALL_ROWS : tested[0],
    tested,
    repeats: options.repeats,
    within: randomWithin(question, group),
    notes: gaps ? [`${counted(gaps, 'row')} with a gap in ${quoted(group!.name)} counted as one group.`] : [],
  } satisfies Plan;
}
