import { UnionFind } from '../numeric/union-find';
import type { Table } from '../table/table';

/** Each row's source row: its own number, until a step repeats rows. */
export const sourceRowsOf = (table: Table) => table.sourceRows ?? table.rowNumbers;

export const greatestOf = (numbers: Int32Array) => numbers.reduce((most, number) => Math.max(most, number), 0);

/** The source rows, with those of each group merged into one. A row with a negative group is in none. */
export function mergedByGroup(sourceRows: Int32Array, groups: Int32Array, groupCount: number): Int32Array {
  const sets = new UnionFind(greatestOf(sourceRows) + 1);
  const firsts = new Int32Array(groupCount).fill(-1);
  for (let row = 0; row < groups.length; row++) {
    const group = groups[row];
    if (group < 0) continue;
    if (firsts[group] < 0) firsts[group] = sourceRows[row];
    else sets.union(firsts[group], sourceRows[row]);
  }
  return sourceRows.map((source) => sets.find(source));
}
