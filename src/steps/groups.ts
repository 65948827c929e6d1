import { denseCodes, denseRoom, type DenseCodes } from '../numeric/dense-codes';
import type { Groups } from '../numeric/group-statistics';
import { indicesWhere, sequence, takeCodes } from '../numeric/indices';
import { murmurMix } from '../numeric/random';
import { arrayOf, takeColumn, type Column } from '../table/column';

/** The rows that agree with some other row in all columns so far. A row that stands alone needs no further look. */
export interface TiedRows {
  /** Ascending. */
  rows: Int32Array;
  /** For each of `rows`, the first row that it agrees with, which may be itself. */
  leaders: Int32Array;
}

export const allTied = (rowCount: number): TiedRows => ({
  rows: sequence(rowCount),
  leaders: new Int32Array(rowCount),
});

/** A column's numbers or codes in the tied rows. */
export const tiedCells = (column: Column, { rows }: TiedRows) => arrayOf(takeColumn(column, rows));

const number = new Float64Array(1);
const words = new Int32Array(number.buffer);

/** The ties that survive one more column, found through an open-addressed hash table. A gap equals a gap. */
export function breakTies({ rows, leaders }: TiedRows, cells: Float64Array | Int32Array): TiedRows {
  const slots = new Int32Array(1 << (33 - Math.clz32(rows.length))).fill(-1);
  const mask = slots.length - 1;
  const newLeaders = rows.slice();
  const isTied = new Uint8Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    const cell = cells[i];
    const isGap = Number.isNaN(cell);
    number[0] = isGap ? Infinity : cell + 0; // Gaps share one bit pattern, and so do 0 and -0.
    let slot = murmurMix(murmurMix(murmurMix(leaders[i]) ^ words[0]) ^ words[1]) & mask;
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
export interface RowGroups extends Groups {
  firstRows: Int32Array;
}

function combined(first: DenseCodes, { codes, count }: DenseCodes): DenseCodes {
  if (first.count === 1) return { codes, count };
  const earlier = first.codes;
  const pairs = new Int32Array(codes.length);
  for (let row = 0; row < pairs.length; row++) pairs[row] = earlier[row] * count + codes[row];
  return { codes: pairs, count: first.count * count };
}

function numberInOrder(codes: Int32Array, numbers: Int32Array, groupOf: Int32Array, firstRows: Int32Array): number {
  let count = 0;
  for (let row = 0; row < codes.length; row++) {
    if (numbers[codes[row]] === 0) {
      firstRows[count] = row;
      numbers[codes[row]] = ++count;
    }
    groupOf[row] = numbers[codes[row]] - 1;
  }
  return count;
}

function byFirstAppearance({ codes, count: most }: DenseCodes): RowGroups {
  const groupOf = new Int32Array(codes.length);
  const firstRows = new Int32Array(Math.min(most, codes.length));
  const count = numberInOrder(codes, new Int32Array(most), groupOf, firstRows);
  return { groupOf, count, firstRows: firstRows.slice(0, count) };
}

/** The groups by as many leading columns as need no hashing, and the columns that are left. */
export function groupByCounting(columns: readonly Column[], rowCount: number) {
  let known: DenseCodes = { codes: new Int32Array(rowCount), count: 1 };
  let used = 0;
  for (; used < columns.length; used++) {
    const next = denseCodes(arrayOf(columns[used]));
    if (!next || known.count * next.count > denseRoom(rowCount)) break;
    known = combined(known, next);
  }
  return { groups: byFirstAppearance(known), rest: columns.slice(used) };
}

export const tiesWithin = ({ groupOf, firstRows }: RowGroups): TiedRows => ({
  rows: sequence(groupOf.length),
  leaders: takeCodes(firstRows, groupOf),
});

export function groupsOfTies({ rows, leaders }: TiedRows, rowCount: number): RowGroups {
  const leaderOf = sequence(rowCount);
  for (let i = 0; i < rows.length; i++) leaderOf[rows[i]] = leaders[i];
  return byFirstAppearance({ codes: leaderOf, count: rowCount });
}

/** A gap equals a gap. */
export function groupRows(columns: readonly Column[], rowCount: number): RowGroups {
  const { groups, rest } = groupByCounting(columns, rowCount);
  if (rest.length === 0) return groups;
  const ties = rest.reduce((tied, column) => breakTies(tied, tiedCells(column, tied)), tiesWithin(groups));
  return groupsOfTies(ties, rowCount);
}
