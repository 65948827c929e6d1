import { sizesOf } from '../../numeric/groups';
import { indicesWhere, takeCodes } from '../../numeric/indices';
import type { TiedRows } from '../../steps/groups';
import { isGap } from '../../table/column';
import type { Variable } from '../../table/frame';

/** The sets of tied rows that pass a test, which is given a set's first row and its size. */
export function setsWhere(
  { rows, leaders }: TiedRows,
  rowCount: number,
  test: (first: number, size: number) => boolean,
): TiedRows {
  const sizes = sizesOf(leaders, rowCount);
  const kept = indicesWhere(rows.length, (i) => test(leaders[i], sizes[leaders[i]]));
  return { rows: takeCodes(rows, kept), leaders: takeCodes(leaders, kept) };
}

/** The mean `distance` between a tied row's target and that of its set's first row. NaN where no two have one. */
export function meanDistance(
  { rows, leaders }: TiedRows,
  target: Variable,
  distance: (a: number, b: number) => number,
) {
  const cells = target.type === 'number' ? target.values : target.codes;
  let [sum, count] = [0, 0];
  rows.forEach((row, i) => {
    if (row === leaders[i] || isGap(target, row) || isGap(target, leaders[i])) return;
    sum += distance(cells[row], cells[leaders[i]]);
    count++;
  });
  return sum / count;
}

export const differs = (a: number, b: number) => Number(a !== b);
