import { defineTask, runOne, type Work } from '../../../core/work';
import { allTied, breakTies, tiedCells, type Ties } from '../../../steps/groups';
import type { Column } from '../../../table/column';

const NANOSECONDS_A_ROW = 60;

const breakTiesTask = defineTask('profile.ties', ({ ties, cells }: { ties: Ties; cells: Float64Array | Int32Array }) =>
  breakTies(ties, cells),
);

/** The rows that repeat an earlier one. Quickest with the most varied columns first, which leave few rows tied. */
export async function countDuplicates(columns: readonly Column[], rowCount: number, work: Work): Promise<number> {
  if (columns.length === 0) return 0;
  let ties = allTied(rowCount);
  for (const column of columns) {
    if (ties.rows.length === 0) break;
    const unit = { ties, cells: tiedCells(column, ties) };
    ties = await runOne(work, breakTiesTask, unit, NANOSECONDS_A_ROW * ties.rows.length);
  }
  return ties.rows.reduce((count, row, i) => count + Number(row !== ties.leaders[i]), 0);
}
