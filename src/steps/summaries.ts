import type { Work } from '../core/work';
import {
  groupCounts,
  groupDeviations,
  groupDistinctCounts,
  groupExtremes,
  groupMeans,
  groupMedians,
  groupSums,
  type Groups,
} from '../numeric/group-statistics';
import { sizesOf } from '../numeric/groups';
import { appearanceOf } from '../table/appearance';
import {
  countGaps,
  GAP,
  isGap,
  lengthOf,
  numberColumn,
  takeColumn,
  type Column,
  type ColumnType,
} from '../table/column';
import { withoutInfinite } from '../table/expression/value';
import { gatherColumn } from '../table/gather';
import { inListedOrder } from '../table/sorted-rows';
import { columnNamed, columnsNamed, type Table } from '../table/table';
import { unorderedGroups } from './groups';

export const SUMMARY_LABELS = {
  sum: 'Total',
  mean: 'Mean',
  median: 'Median',
  min: 'Least',
  max: 'Greatest',
  sd: 'Standard deviation',
  count: 'Values present',
  distinct: 'Different values',
  first: 'First',
  last: 'Last',
};
export type Statistic = keyof typeof SUMMARY_LABELS;

const ANY: ColumnType[] = ['number', 'date', 'category'];

/** The types of column that each statistic takes. */
export const SUMMARY_TYPES: Record<Statistic, readonly ColumnType[]> = {
  sum: ['number'],
  mean: ['number'],
  median: ['number'],
  min: ['number', 'date'],
  max: ['number', 'date'],
  sd: ['number'],
  count: ANY,
  distinct: ANY,
  first: ANY,
  last: ANY,
};

/** What is most often wanted of each type. */
export const USUAL_SUMMARY = { number: 'sum', date: 'max', category: 'distinct' } as const satisfies Record<
  ColumnType,
  Statistic
>;

export const OF_NUMBERS = {
  sum: groupSums,
  mean: groupMeans,
  median: groupMedians,
  min: (values, groups) => groupExtremes(values, groups, -1),
  max: (values, groups) => groupExtremes(values, groups, 1),
  sd: groupDeviations,
} satisfies Record<string, (values: Float64Array, groups: Groups) => Float64Array>;

/** A column's cells under another name. What the file said of the old column does not hold for the new one. */
export function sameKindAs(column: Column, name: string): Column {
  const { description: _, ...cells } = column;
  if (column.type !== 'number') return { ...cells, name };
  return { ...numberColumn(name, column.values), ...(column.isDuration && { isDuration: true }) };
}

/** Each group's first or last row that is not a gap, or -1. */
function endRows(column: Column, { groupOf, count }: Groups, end: 'first' | 'last'): Int32Array {
  const rows = new Int32Array(count).fill(-1);
  const step = end === 'first' ? 1 : -1;
  for (let row = end === 'first' ? 0 : groupOf.length - 1; row >= 0 && row < groupOf.length; row += step)
    if (rows[groupOf[row]] < 0 && !isGap(column, row)) rows[groupOf[row]] = row;
  return rows;
}

function presentCounts(column: Column, groups: Groups): Float64Array {
  if (column.type !== 'category') return groupCounts(column.values, groups);
  const present = groups.groupOf.map((group, row) => (column.codes[row] === GAP ? -1 : group));
  return new Float64Array(sizesOf(present, groups.count));
}

async function distinctCounts(column: Column, groups: Groups, work: Work): Promise<Float64Array> {
  const kinds = await unorderedGroups([column], lengthOf(column), work);
  const gap = countGaps(column) ? kinds.groupOf.find((_, row) => isGap(column, row))! : -1;
  return groupDistinctCounts(kinds, gap, groups);
}

export interface Summary {
  column: string;
  with: Statistic;
  into: string;
}

/** A column with a row for each group. Every statistic skips gaps, and the total of nothing but gaps is a gap, not 0. */
export async function summarise(table: Table, summary: Summary, groups: Groups, work: Work): Promise<Column> {
  const { column: name, with: statistic, into } = summary;
  const column = columnNamed(table, name, ...SUMMARY_TYPES[statistic]);
  await work.pause();
  if (statistic === 'count') return numberColumn(into, presentCounts(column, groups));
  if (statistic === 'distinct') return numberColumn(into, await distinctCounts(column, groups, work));
  if (statistic === 'first' || statistic === 'last')
    return sameKindAs(gatherColumn(column, endRows(column, groups, statistic)), into);
  const measured = columnNamed(table, name, 'number', 'date');
  return sameKindAs({ ...measured, values: withoutInfinite(OF_NUMBERS[statistic](measured.values, groups)) }, into);
}

/** The named columns alone, with their rows in the order that the table is listed in. */
export const listedColumns = (table: Table, names: readonly string[]) =>
  inListedOrder({ ...table, columns: columnsNamed(table, names) });

/** The columns that tell groups apart, with a row for each group. */
export const keyColumns = (keys: readonly Column[], firstRows: Int32Array) =>
  keys.map((key): Column => {
    const taken = takeColumn(key, firstRows);
    // `infiniteRows` counts in the old rows' numbers.
    return taken.type === 'number' ? { ...numberColumn(taken.name, taken.values), ...appearanceOf(key) } : taken;
  });

/** As a heading: "Mean price". */
export const summaryTitle = ({ column, with: statistic }: Omit<Summary, 'into'>) =>
  `${SUMMARY_LABELS[statistic]}${['count', 'distinct', 'sd'].includes(statistic) ? ' of' : ''} ${column}`;

/** Whether a sort can change it. */
export const followsOrder = (statistic?: Statistic) => statistic === 'first' || statistic === 'last';
