import { momentsBy } from '../../clusters/partition';
import { fUpperTail } from '../../numeric/distributions';
import { sizesOf } from '../../numeric/groups';
import { indicesWhere } from '../../numeric/indices';
import { murmurMix } from '../../numeric/random';
import { ascendingOrder } from '../../numeric/sort';
import { sumBy } from '../../numeric/summary';
import { sumOf } from '../../numeric/vectors';
import { GAP, isGap, lengthOf } from '../../table/column';
import type { Variable } from '../../table/frame';
import { dropUnusedLevels } from '../../table/levels';

// A quick measure of how far one column goes with a target: a one-way ANOVA of the target's ranks or classes.

/** About `size` of the rows that have a target, always the same ones. */
export function sampledRows(target: Variable, size: number): Int32Array {
  const share = size / lengthOf(target);
  return indicesWhere(lengthOf(target), (row) => (murmurMix(row + 1) >>> 0) / 2 ** 32 < share && !isGap(target, row));
}

/** Each row's rank as a share of 1; tied values share the lowest. Gaps get 1. */
function rankShares(values: Float64Array): Float64Array {
  const order = ascendingOrder(values);
  const shares = new Float64Array(values.length).fill(1);
  for (let place = 0, first = 0; place < order.length; place++) {
    if (values[order[place]] !== values[order[first]]) first = place;
    shares[order[place]] = first / order.length;
  }
  return shares;
}

/** Levels, or slices of equal count. Gaps are a group too, as they can tell as much. */
function groupsOf(input: Variable, slices: number) {
  if (input.type === 'number')
    return { groups: new Int32Array(rankShares(input.values).map((share) => share * slices)), count: slices + 1 };
  const { codes, levels } = dropUnusedLevels(input);
  return { groups: codes.map((code) => code - GAP), count: levels.length + 1 };
}

/** Gives any column's adjusted share of the target's variance, with the F test of that. Numbers are cut into `slices`. */
export function associationWith(target: Variable, slices: number) {
  const rows = lengthOf(target);
  const series =
    target.type === 'number'
      ? [rankShares(target.values)]
      : target.levels.map((_, code) => Float64Array.from(target.codes, (own) => Number(own === code)));
  const squaresWithin = (groups: Int32Array, count: number) =>
    sumBy(series, (values) => sumOf(momentsBy(values, groups, count).squares.map((own) => own || 0)));
  const total = squaresWithin(new Int32Array(rows), 1);
  return (input: Variable) => {
    const { groups, count } = groupsOf(input, slices);
    const used = sizesOf(groups, count).filter((size) => size > 0).length;
    if (used < 2 || used > rows / 2 || total === 0) return { share: 0, pValue: 1 };
    const within = squaresWithin(groups, count);
    const variance = within / (rows - used);
    return {
      share: 1 - variance / (total / (rows - 1)),
      pValue: fUpperTail(Math.max(0, total - within) / (used - 1) / variance, used - 1, rows - used),
    };
  };
}
