import type { Work } from '../../../core/work';
import type { Groups } from '../../../numeric/group-statistics';
import { sequence, takeCodes } from '../../../numeric/indices';
import { ascendingOrder } from '../../../numeric/sort';
import { groupRows, groupRowsOnPool } from '../../../steps/groups';
import { arrayOf, takeColumn } from '../../../table/column';
import { sortRowsBy } from '../../../table/sorted-rows';
import { columnNamed, rowCountOf, type Table } from '../../../table/table';
import { keyOf, levelAt, type Key } from './keys';
import type { PivotOptions } from './options';

/** A row or a column of a pivot table. */
export interface Line {
  /** Its level of each key. A subtotal's path is shorter, and the total's is empty. */
  path: string[];
  /** What its rows meet. Empty for the total. */
  condition: string;
}

/** The lines that one number of leading keys gives. */
export interface Tier {
  /** Their places among the axis's lines. */
  places: number[];
  /** For each of the innermost groups, an index into `places`, or its length where the line is left out. */
  lineOf: Int32Array;
}

export interface Axis {
  /** The total, and then each group before those inside it, in the order of the levels. */
  lines: Line[];
  /** From the total to the innermost lines. */
  tiers: Tier[];
  /** The groups by all the keys, whether they are shown or not. */
  innermost: Groups;
}

/** The rows' groups by all the keys of one side, and the keys with a cell for each group. */
export interface KeyedGroups extends Groups {
  keys: Key[];
}

export async function groupByKeys(
  table: Table,
  names: readonly string[],
  period: PivotOptions['period'],
  work: Work,
): Promise<KeyedGroups> {
  const keys = names.map((name) => keyOf(columnNamed(table, name), period));
  await work.pause();
  const columns = keys.map(({ column }) => column);
  const { groupOf, count, firstRows } = await groupRowsOnPool(columns, rowCountOf(table), work);
  return { groupOf, count, keys: keys.map((key) => ({ ...key, column: takeColumn(key.column, firstRows) })) };
}

/** The indices of the `most` values that lie furthest from zero. */
export function largest(values: ArrayLike<number>, most: number): Int32Array {
  const sizes = new Float64Array(values.length);
  for (let i = 0; i < sizes.length; i++) sizes[i] = -Math.abs(values[i] || 0);
  return ascendingOrder(sizes).slice(0, most);
}

/** `shown` lists the innermost groups that get a line. Subtotals hold the rows of the others too. */
export function axisOf(innermost: KeyedGroups, shown = sequence(innermost.count)): Axis {
  const { keys, count } = innermost;
  const columns = keys.map(({ column }) => column);
  const ordered = columns.reduceRight(
    (order, column) => sortRowsBy(order, arrayOf(takeColumn(column, shown))),
    sequence(shown.length),
  );
  const outer = keys.map((_, at) =>
    at === keys.length - 1 ? sequence(count) : groupRows(columns.slice(0, at + 1), count).groupOf,
  );
  const lines: Line[] = [{ path: [], condition: '' }];
  const placeOf = keys.map(() => new Map<number, number>());
  for (const group of takeCodes(shown, ordered)) {
    let parent = lines[0];
    for (const [at, key] of keys.entries()) {
      if (!placeOf[at].has(outer[at][group])) {
        const { label, condition } = levelAt(key, group);
        placeOf[at].set(outer[at][group], lines.length);
        lines.push({
          path: [...parent.path, label],
          condition: at ? `${parent.condition} && ${condition}` : condition,
        });
      }
      parent = lines[placeOf[at].get(outer[at][group])!];
    }
  }
  const tiers = placeOf.map((places, at): Tier => {
    const indices = new Int32Array(count).fill(places.size);
    for (const [index, group] of [...places.keys()].entries()) indices[group] = index;
    return { places: [...places.values()], lineOf: takeCodes(indices, outer[at]) };
  });
  return { lines, tiers: [{ places: [0], lineOf: new Int32Array(count) }, ...tiers], innermost };
}
