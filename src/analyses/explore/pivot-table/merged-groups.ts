import type { Work } from '../../../core/work';
import { groupMediansOfSorted, type Groups } from '../../../numeric/group-statistics';
import { sizesOf } from '../../../numeric/groups';
import { takeCodes, takeNumbers } from '../../../numeric/indices';
import { ascendingOrder } from '../../../numeric/sort';
import { summarise } from '../../../steps/summaries';
import { arrayOf } from '../../../table/column';
import { columnNamed, type Table } from '../../../table/table';
import type { Measure } from './measures';

// Subtotals and totals merge the same small groups of rows in many ways. A merge gives each small group's larger one.

function mergedSizes(sizes: Int32Array, { groupOf, count }: Groups): Int32Array {
  const merged = new Int32Array(count);
  for (let small = 0; small < sizes.length; small++) merged[groupOf[small]] += sizes[small];
  return merged;
}

export function counterOf(small: Groups) {
  const sizes = sizesOf(small.groupOf, small.count);
  return (merge: Groups) => mergedSizes(sizes, merge);
}

/** One sort serves every merge, which is quicker than selecting the middles anew for each. */
async function medianFinder(values: Float64Array, small: Groups, work: Work) {
  const order = ascendingOrder(values);
  await work.pause();
  const [sorted, smallOf] = [takeNumbers(values, order), takeCodes(small.groupOf, order)];
  const count = counterOf({ groupOf: smallOf, count: small.count });
  return async (merge: Groups) => groupMediansOfSorted(sorted, takeCodes(merge.groupOf, smallOf), count(merge));
}

/** Gives a summary of the rows of each merged group, or NaN where it is undefined. */
export async function summariserOf(table: Table, summary: NonNullable<Measure['summary']>, small: Groups, work: Work) {
  if (summary.with === 'median') return medianFinder(columnNamed(table, summary.column, 'number').values, small, work);
  return async ({ groupOf, count }: Groups) =>
    arrayOf(
      await summarise(table, { ...summary, into: '' }, { groupOf: takeCodes(groupOf, small.groupOf), count }, work),
    );
}
