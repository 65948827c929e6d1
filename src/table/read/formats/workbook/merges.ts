import { GAP } from '../../../column';
import type { Cells } from '../../cells';
import { cellsByRow } from './grid';

/** A block of cells. Rows and columns count from 0, and its ends are in it. */
export interface CellRange {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** Only so far down is a header looked for. */
export const HEADING_ROWS = 40;

const isFilled = (cells: Cells, row: number) => row < cells.codes.length && cells.codes[row] !== GAP;

/** Whether all of a row's cells are merged: across several names in the row below, or down into that row. */
function headsGroups(columns: readonly Cells[], row: number, merges: readonly CellRange[]): boolean {
  const own = new Map(merges.filter(({ top }) => top === row).map((merge) => [merge.left, merge]));
  let groups = 0;
  for (let column = 0; column < columns.length; column++) {
    if (!isFilled(columns[column], row)) continue;
    const merge = own.get(column);
    if (!merge) return false;
    const below = columns.slice(column, merge.right + 1).filter((cells) => isFilled(cells, row + 1));
    if (below.length > 1) groups++;
    else if (merge.bottom === row) return false;
    column = Math.max(column, merge.right);
  }
  return groups > 0;
}

/** The rows near the top whose merges show that they name groups of columns. */
export function findGroupRows(columns: readonly Cells[], merges: readonly CellRange[]): number[] {
  const high = merges.filter(({ top }) => top < HEADING_ROWS);
  return [...new Set(high.map(({ top }) => top))].filter((row) => headsGroups(columns, row, high));
}

/** The first row of several cells, if it is a header of one tier. Its names do not belong in a row of units under it. */
function plainHeaderRow(
  columns: readonly Cells[],
  counts: Uint8Array,
  merges: readonly CellRange[],
): number | undefined {
  const row = counts.indexOf(2);
  const holdsValues = columns.some(({ codes }) => codes[row] < GAP);
  return holdsValues || merges.some(({ top, left, right }) => top === row && right > left) ? undefined : row;
}

/**
 * Gives a merged cell's value to each of its rows. It is not spread over its columns, where a title would pass for a
 * header and an amount would count twice. Nor does it make a row of one that holds nothing else.
 */
export function fillMerges(columns: readonly Cells[], merges: readonly CellRange[]): void {
  if (merges.length === 0) return;
  const counts = cellsByRow(columns);
  const header = plainHeaderRow(columns, counts, merges);
  // Merges may not overlap. Where they do, no row is gone through twice.
  const filledTo = new Int32Array(columns.length);
  for (const { top, left, bottom } of merges.toSorted((a, b) => a.top - b.top)) {
    if (left >= columns.length || top >= counts.length || top < filledTo[left] || top === header) continue;
    const { codes, values } = columns[left];
    filledTo[left] = Math.min(bottom + 1, counts.length);
    for (let row = top + 1; row < filledTo[left]; row++) {
      if (codes[row] !== GAP || counts[row] === 0) continue;
      codes[row] = codes[top];
      values[row] = values[top];
    }
  }
}
