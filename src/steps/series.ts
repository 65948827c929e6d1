import { defineTask, runOne, type Work } from '../core/work';
import type { Groups } from '../numeric/group-statistics';
import { byGroup, numbersByGroup } from '../numeric/groups';
import { takeCodes, takeNumbers } from '../numeric/indices';
import { sortSeries } from '../numeric/sort-series';
import type { Series } from '../numeric/windows';
import { GAP, type Column } from '../table/column';
import { mapNumbers } from '../table/expression/value';
import { listedOrder } from '../table/sorted-rows';
import type { Table } from '../table/table';

/** Low, since sending the rows to a worker and back takes about as long as sorting them here. */
const NANOSECONDS_A_ROW = 3;

/** `keys` has one for each row, and `order` is that in which the rows are listed, after a sort. */
const arrange = defineTask(
  'series.arrange',
  function* (unit: { groups: Groups; keys?: Float64Array; order?: Int32Array }) {
    const { groups, keys, order } = unit;
    const groupOf = order ? takeCodes(groups.groupOf, order) : groups.groupOf;
    const { items, starts } = byGroup(groupOf, groups.count);
    const series: Series = { rows: order ? takeCodes(order, items) : items, starts };
    if (!keys) return series;
    yield;
    return yield* sortSeries(order ? takeNumbers(keys, series.rows) : numbersByGroup(keys, groupOf, starts), series);
  },
);

interface Key {
  column: Column;
  descending?: boolean;
}

function keysOf({ column, descending }: Key): Float64Array {
  const keys =
    column.type === 'category' ? mapNumbers(column.codes, (code) => (code === GAP ? NaN : code)) : column.values;
  return descending ? mapNumbers(keys, (key) => -key) : keys;
}

/** Each group's rows in the order of `key`, with gaps last. Ties stay as they are listed. */
export function seriesOf(table: Table, groups: Groups, key: Key | undefined, work: Work): Promise<Series> {
  const unit = { groups, keys: key && keysOf(key), order: table.sortRanks && listedOrder(table) };
  return runOne(work, arrange, unit, NANOSECONDS_A_ROW * groups.groupOf.length);
}
