import { defineTask, runOne, type Work } from '../core/work';
import { denseCodes } from '../numeric/dense-codes';
import type { Groups } from '../numeric/group-statistics';
import { byGroup } from '../numeric/groups';
import { takeCodes } from '../numeric/indices';
import type { Series } from '../numeric/windows';
import { arrayOf, type Column } from '../table/column';
import { listedOrder, sortByCounting, sortRowsBy } from '../table/sorted-rows';
import type { Table } from '../table/table';

const NANOSECONDS_TO_SORT = 60;

type Cells = Float64Array | Int32Array;

const sortRows = defineTask('series.sort', (unit: { rows: Int32Array; cells: Cells; descending: boolean }) =>
  sortRowsBy(unit.rows, unit.cells, unit.descending),
);

/** Whether each group's values already rise with its rows, as in most files of series. */
function risesInGroups(values: Float64Array, { groupOf, count }: Groups): boolean {
  const latest = new Float64Array(count).fill(-Infinity);
  for (let row = 0; row < values.length; row++) {
    if (!(values[row] >= latest[groupOf[row]])) return false;
    latest[groupOf[row]] = values[row];
  }
  return true;
}

interface Key {
  column: Column;
  descending?: boolean;
}

/** The rows in an order that is right within each group, or nothing if that is the order that they are stored in. */
async function orderedRows(table: Table, groups: Groups, key: Key | undefined, work: Work) {
  if (!key) return table.sortRanks && listedOrder(table);
  const { column, descending = false } = key;
  if (!table.sortRanks && !descending && column.type !== 'category' && risesInGroups(column.values, groups))
    return undefined;
  const [rows, cells] = [listedOrder(table), arrayOf(column)];
  const dense = denseCodes(cells);
  if (dense) return sortByCounting(rows, dense, descending);
  return runOne(work, sortRows, { rows, cells, descending }, NANOSECONDS_TO_SORT * rows.length);
}

/** Each group's rows in the order of `key`, with gaps last. Ties stay as they are listed. */
export async function seriesOf(table: Table, groups: Groups, key: Key | undefined, work: Work): Promise<Series> {
  const ordered = await orderedRows(table, groups, key, work);
  await work.pause();
  const { items, starts } = byGroup(ordered ? takeCodes(groups.groupOf, ordered) : groups.groupOf, groups.count);
  await work.pause();
  return { rows: ordered ? takeCodes(ordered, items) : items, starts };
}
