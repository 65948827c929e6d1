import { defineTask, runOne } from '../../../core/work';
import { groupMediansOfSorted, type Groups } from '../../../numeric/group-statistics';
import { sizesOf } from '../../../numeric/groups';
import { takeCodes, takeNumbers } from '../../../numeric/indices';
import { ascendingOrder } from '../../../numeric/sort';
import { summarise } from '../../../steps/summaries';
import { arrayOf, type NumberColumn } from '../../../table/column';
import { columnNamed, type Table } from '../../../table/table';
import type { AnalysisContext } from '../../context';
import type { Measure } from './measures';

// Subtotals and totals merge the same small groups of rows in many ways. A merge gives each small group's larger one.

export type Reuse = Pick<AnalysisContext, 'cached' | 'work'>;

function mergedSizes(sizes: Int32Array, { groupOf, count }: Groups): Int32Array {
  const merged = new Int32Array(count);
  for (let small = 0; small < sizes.length; small++) merged[groupOf[small]] += sizes[small];
  return merged;
}

export function counterOf(small: Groups) {
  const sizes = sizesOf(small.groupOf, small.count);
  return (merge: Groups) => mergedSizes(sizes, merge);
}

const NANOSECONDS_TO_SORT_A_ROW = 60;

const sortValues = defineTask('pivot-table/sort', (values: Float64Array) => {
  const order = ascendingOrder(values);
  return { order, sorted: takeNumbers(values, order) };
});

/** One sort serves every merge, and later layouts too, which is quicker than selecting the middles anew for each. */
async function medianFinder({ name, values }: NumberColumn, small: Groups, { cached, work }: Reuse) {
  const { order, sorted } = await cached(['pivot-sorted', name], work, (shared) =>
    runOne(shared, sortValues, values, NANOSECONDS_TO_SORT_A_ROW * values.length),
  );
  const smallOf = takeCodes(small.groupOf, order);
  const count = counterOf({ groupOf: smallOf, count: small.count });
  return async (merge: Groups) => groupMediansOfSorted(sorted, takeCodes(merge.groupOf, smallOf), count(merge));
}

/** Gives a summary of the rows of each merged group, or NaN where it is undefined. */
export async function summariserOf(
  table: Table,
  summary: NonNullable<Measure['summary']>,
  small: Groups,
  context: Reuse,
) {
  if (summary.with === 'median') return medianFinder(columnNamed(table, summary.column, 'number'), small, context);
  return async ({ groupOf, count }: Groups) =>
    arrayOf(
      await summarise(
        table,
        { ...summary, into: '' },
        { groupOf: takeCodes(groupOf, small.groupOf), count },
        context.work,
      ),
    );
}
