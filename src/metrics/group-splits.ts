import { byGroup, sizesOf } from '../numeric/groups';
import { sequence } from '../numeric/indices';
import { shuffle, type Random } from '../numeric/random';
import { ascendingOrder } from '../numeric/sort';
import { ALWAYS_TRAIN, type Strata } from './splits';

/** Each row's group, from 0, and its stratum. A group may have no rows. */
export interface Grouped extends Strata {
  groups: Int32Array;
  groupCount: number;
}

function tallied({ groups, groupCount, strata, strataCount }: Grouped) {
  const { items, starts } = byGroup(groups, groupCount);
  const totals = Float64Array.from(sizesOf(strata, strataCount));
  const counts = new Float64Array(strataCount);
  return {
    totals,
    sizeOf: (group: number) => starts[group + 1] - starts[group],
    /** A group's rows in each stratum. The array is reused. */
    countsOf: (group: number) => {
      counts.fill(0);
      for (let i = starts[group]; i < starts[group + 1]; i++) counts[strata[items[i]]]++;
      return counts;
    },
  };
}

/**
 * Stratified group k-fold: each group's fold. Roughly from the largest down, a group joins the fold that has least of
 * the strata it brings.
 */
export function stratifiedGroupFolds(grouped: Grouped, k: number, random: Random): Int32Array {
  const { groupCount, strataCount } = grouped;
  const { totals, sizeOf, countsOf } = tallied(grouped);
  const folds = new Int32Array(groupCount).fill(ALWAYS_TRAIN);
  const loads = new Float64Array(k * strataCount);
  const sizes = new Int32Array(k);
  // The sizes are jittered, since in a strict order of size every seed would give the same folds.
  const turns = Float64Array.from(folds, (_, group) => -sizeOf(group) * (0.25 + random.uniform()) || NaN);
  for (const group of ascendingOrder(turns)) {
    const counts = countsOf(group);
    let best = 0;
    let least = Infinity;
    for (let fold = 0; fold < k; fold++) {
      let crowding = 0;
      for (let s = 0; s < strataCount; s++)
        if (counts[s]) crowding += (counts[s] * loads[fold * strataCount + s]) / totals[s];
      if (crowding < least || (crowding === least && sizes[fold] < sizes[best])) [least, best] = [crowding, fold];
    }
    folds[group] = best;
    sizes[best] += sizeOf(group);
    for (let s = 0; s < strataCount; s++) loads[best * strataCount + s] += counts[s];
  }
  return folds;
}

/** Fold 0 for each group, in random order, that brings the strata nearer to `share` held out. Both sides get a group. */
export function stratifiedGroupHoldout(grouped: Grouped, share: number, random: Random): Int32Array {
  const { totals, sizeOf, countsOf } = tallied(grouped);
  const folds = new Int32Array(grouped.groupCount).fill(ALWAYS_TRAIN);
  const wanted = totals.map((total) => total * share);
  const order = shuffle(sequence(grouped.groupCount).filter(sizeOf), random);
  let taken = 0;
  for (const group of order) {
    const counts = countsOf(group);
    const nearer = counts.reduce((sum, count, s) => sum + (count && (count * (2 * wanted[s] - count)) / totals[s]), 0);
    if (nearer <= 0 || taken === order.length - 1) continue;
    folds[group] = 0;
    taken++;
    counts.forEach((count, s) => (wanted[s] -= count));
  }
  if (taken === 0) folds[order[0]] = 0;
  return folds;
}
