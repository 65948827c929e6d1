import { defineTask, finish, runOne, type Running, type Work } from '../core/work';
import { denseCodes, denseRoom, withGapsAs, type DenseCodes } from '../numeric/dense-codes';
import type { Groups } from '../numeric/group-statistics';
import { indicesWhere, sequence, takeCodes, takeNumbers } from '../numeric/indices';
import { NumberIndex } from '../numeric/number-index';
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

type Cells = Float64Array | Int32Array;

/** Past this many columns most rows tend to stand alone, and it is quicker to look only at those still tied. */
const FEW_COLUMNS = 3;

function hashed(values: Float64Array): DenseCodes {
  const index = new NumberIndex(values.length);
  const codes = index.codesOf(values, true);
  return { codes: withGapsAs(codes, index.count), count: index.count + 1 };
}

const codesOf = (cells: Cells) =>
  denseCodes(cells) ?? hashed(cells instanceof Int32Array ? new Float64Array(cells) : cells);

function pairsInto<Pairs extends Cells>(pairs: Pairs, first: Int32Array, { codes, count }: DenseCodes): Pairs {
  for (let row = 0; row < codes.length; row++) pairs[row] = first[row] * count + codes[row];
  return pairs;
}

function combined(first: DenseCodes, second: DenseCodes): DenseCodes {
  const { length } = first.codes;
  const count = first.count * second.count;
  return count <= denseRoom(length)
    ? { codes: pairsInto(new Int32Array(length), first.codes, second), count }
    : hashed(pairsInto(new Float64Array(length), first.codes, second));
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

function byFirstAppearance({ groupOf: codes, count: most }: Groups): RowGroups {
  const groupOf = new Int32Array(codes.length);
  const firstRows = new Int32Array(Math.min(most, codes.length));
  const count = numberInOrder(codes, new Int32Array(most), groupOf, firstRows);
  return { groupOf, count, firstRows: firstRows.slice(0, count) };
}

function* findGroups({ keys, rowCount }: { keys: Cells[]; rowCount: number }): Running<Groups> {
  let known = keys.length ? codesOf(keys[0]) : { codes: new Int32Array(rowCount), count: 1 };
  for (const cells of keys.slice(1, FEW_COLUMNS)) {
    yield;
    known = combined(known, codesOf(cells));
  }
  const groups = { groupOf: known.codes, count: known.count };
  if (keys.length <= FEW_COLUMNS) return groups;

  const { groupOf, firstRows } = byFirstAppearance(groups);
  let ties: TiedRows = { rows: sequence(rowCount), leaders: takeCodes(firstRows, groupOf) };
  for (const cells of keys.slice(FEW_COLUMNS)) {
    yield;
    ties = breakTies(ties, cells instanceof Int32Array ? takeCodes(cells, ties.rows) : takeNumbers(cells, ties.rows));
  }
  const leaderOf = sequence(rowCount);
  for (let i = 0; i < ties.rows.length; i++) leaderOf[ties.rows[i]] = ties.leaders[i];
  return { groupOf: leaderOf, count: rowCount };
}

const findGroupsTask = defineTask('groups.find', findGroups);

/** Low, since sending keys to a worker takes about as long as counting them here. */
const NANOSECONDS_A_KEY = 2;

/** The groups under any numbers, some of which may have no rows. A gap equals a gap. */
export const unorderedGroups = (columns: readonly Column[], rowCount: number, work: Work) =>
  runOne(work, findGroupsTask, { keys: columns.map(arrayOf), rowCount }, NANOSECONDS_A_KEY * columns.length * rowCount);

export const groupRows = (columns: readonly Column[], rowCount: number) =>
  byFirstAppearance(finish(findGroups({ keys: columns.map(arrayOf), rowCount })));

export const groupRowsOnPool = async (columns: readonly Column[], rowCount: number, work: Work) =>
  byFirstAppearance(await unorderedGroups(columns, rowCount, work));
