import { sequence } from '../numeric/indices';
import { shuffle, type Random } from '../numeric/random';

/** Marks a row that is trained on in every fold. */
export const ALWAYS_TRAIN = -1;

/** The rows in random order, with each stratum's together, so that dealing them out keeps the strata's shares. */
function dealingOrder(count: number, strata: Int32Array | undefined, random: Random): Int32Array {
  const order = shuffle(sequence(count), random);
  if (!strata) return order;
  const starts = new Int32Array(strata.reduce((most, stratum) => Math.max(most, stratum), 0) + 2);
  for (const stratum of strata) starts[stratum + 1]++;
  for (let k = 1; k < starts.length; k++) starts[k] += starts[k - 1];
  const grouped = new Int32Array(count);
  for (const row of order) grouped[starts[strata[row]]++] = row;
  return grouped;
}

/** Each row's fold, from 0 to k - 1. Sizes differ by at most one, overall and within each stratum. */
export function randomFolds(count: number, k: number, strata: Int32Array | undefined, random: Random): Int32Array {
  const folds = new Int32Array(count);
  dealingOrder(count, strata, random).forEach((row, place) => (folds[row] = place % k));
  return folds;
}

/** Fold 0 for exactly `size` rows, spread evenly over the strata, and ALWAYS_TRAIN for the rest. */
export function randomHoldout(count: number, size: number, strata: Int32Array | undefined, random: Random): Int32Array {
  const folds = new Int32Array(count).fill(ALWAYS_TRAIN);
  const order = dealingOrder(count, strata, random);
  for (let i = 0; i < size; i++) folds[order[Math.floor(((i + 0.5) * count) / size)]] = 0;
  return folds;
}
