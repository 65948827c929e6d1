import { indicesWhere, sequence, takeCodes } from '../numeric/indices';
import { scramble } from '../numeric/random';
import { arrayOf, takeColumn, type Column } from '../table/column';

/** The rows that agree with some other row in all columns so far. A row that stands alone needs no further look. */
export interface Ties {
  /** Ascending. */
  rows: Int32Array;
  /** For each of `rows`, the first row that it agrees with, which may be itself. */
  leaders: Int32Array;
}

export const allTied = (rowCount: number): Ties => ({ rows: sequence(rowCount), leaders: new Int32Array(rowCount) });

/** A column's numbers or codes in the tied rows. */
export const tiedCells = (column: Column, { rows }: Ties) => arrayOf(takeColumn(column, rows));

const number = new Float64Array(1);
const words = new Int32Array(number.buffer);

/** The ties that survive one more column, found through an open-addressed hash table. A gap equals a gap. */
export function breakTies({ rows, leaders }: Ties, cells: Float64Array | Int32Array): Ties {
  const slots = new Int32Array(1 << (33 - Math.clz32(rows.length))).fill(-1);
  const mask = slots.length - 1;
  const newLeaders = rows.slice();
  const isTied = new Uint8Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    const cell = cells[i];
    const isGap = Number.isNaN(cell);
    number[0] = isGap ? Infinity : cell + 0; // Gaps share one bit pattern, and so do 0 and -0.
    let slot = scramble(scramble(scramble(leaders[i]) ^ words[0]) ^ words[1]) & mask;
    for (; slots[slot] >= 0; slot = (slot + 1) & mask) {
      const first = slots[slot];
      if (leaders[first] === leaders[i] && (cells[first] === cell || (isGap && Number.isNaN(cells[first])))) {
        newLeaders[i] = rows[first];
        isTied[i] = isTied[first] = 1;
        break;
      }
    }
    if (!isTied[i]) slots[slot] = i;
  }
  const tied = indicesWhere(rows.length, (i) => isTied[i]);
  return { rows: takeCodes(rows, tied), leaders: takeCodes(newLeaders, tied) };
}

/** Rows that agree in every column form a group. Groups are numbered from 0 in order of first appearance. */
export function groupRows(columns: readonly Column[], rowCount: number) {
  const { rows, leaders } = columns.reduce(
    (ties, column) => breakTies(ties, tiedCells(column, ties)),
    allTied(rowCount),
  );
  const leaderOf = sequence(rowCount);
  for (let i = 0; i < rows.length; i++) leaderOf[rows[i]] = leaders[i];
  const groupOf = new Int32Array(rowCount);
  for (let row = 0, count = 0; row < rowCount; row++) {
    groupOf[row] = leaderOf[row] === row ? count++ : groupOf[leaderOf[row]];
  }
  return { groupOf, firstRows: indicesWhere(rowCount, (row) => leaderOf[row] === row) };
}
