import { defineTask, runOne, type Work } from '../core/work';
import type { Column } from '../table/column';
import { breakTies, tiedCells, type TiedRows } from './groups';

const NANOSECONDS_A_ROW = 60;

const breakTiesTask = defineTask(
  'ties.break',
  ({ ties, cells }: { ties: TiedRows; cells: Float64Array | Int32Array }) => breakTies(ties, cells),
);

/** The ties that survive these columns, found on the pool. Quickest with the most varied first, which leave few rows tied. */
export async function tiesAfter(given: TiedRows, columns: readonly Column[], work: Work): Promise<TiedRows> {
  let ties = given;
  for (const column of columns) {
    if (ties.rows.length === 0) break;
    const unit = { ties, cells: tiedCells(column, ties) };
    ties = await runOne(work, breakTiesTask, unit, NANOSECONDS_A_ROW * ties.rows.length);
  }
  return ties;
}

/** The rows that repeat an earlier one. */
export const countRepeats = ({ rows, leaders }: TiedRows) =>
  rows.reduce((count, row, i) => count + Number(row !== leaders[i]), 0);
