import type { Column } from '../table/column';

export interface RowGroups {
  /** Each row's group, numbered from 0 in order of first appearance. */
  groupOf: Int32Array;
  /** Each group's first row, ascending. */
  firstRows: Int32Array;
}

const number = new Float64Array(1);
const words = new Int32Array(number.buffer);

/** MurmurHash3's finalizer, so that round numbers, whose low bits are all zero, spread over the table. */
function mix(hash: number): number {
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

/** Splits each group by one more column, through an open-addressed table of the new groups' first rows. */
function refine(groupOf: Int32Array, cells: Float64Array | Int32Array, slots: Int32Array): RowGroups {
  const refined = new Int32Array(groupOf.length);
  const firstRows = new Int32Array(groupOf.length);
  const mask = slots.length - 1;
  let count = 0;
  slots.fill(-1);
  for (let row = 0; row < groupOf.length; row++) {
    const cell = cells[row];
    const isGap = Number.isNaN(cell);
    number[0] = isGap ? Infinity : cell + 0; // Gaps share one bit pattern, and so do 0 and -0.
    for (let slot = mix(mix(mix(groupOf[row]) ^ words[0]) ^ words[1]) & mask; ; slot = (slot + 1) & mask) {
      const first = slots[slot];
      if (first < 0) {
        slots[slot] = firstRows[count] = row;
        refined[row] = count++;
        break;
      }
      if (groupOf[first] === groupOf[row] && (cells[first] === cell || (isGap && Number.isNaN(cells[first])))) {
        refined[row] = refined[first];
        break;
      }
    }
  }
  return { groupOf: refined, firstRows: firstRows.subarray(0, count) };
}

/** Rows that agree in every column form a group. A gap equals a gap. Linear time. */
export function groupRows(columns: readonly Column[], rowCount: number): RowGroups {
  let groups: RowGroups = { groupOf: new Int32Array(rowCount), firstRows: new Int32Array(Math.min(1, rowCount)) };
  const slots = new Int32Array(1 << (33 - Math.clz32(rowCount)));
  for (const column of columns) {
    if (groups.firstRows.length === rowCount) break;
    groups = refine(groups.groupOf, column.type === 'category' ? column.codes : column.values, slots);
  }
  return groups;
}
