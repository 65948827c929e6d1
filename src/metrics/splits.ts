import { byGroup } from '../numeric/groups';
import { sequence, takeCodes } from '../numeric/indices';
import { shuffle, type Random } from '../numeric/random';

/** Marks a row that is trained on in every fold. */
export const ALWAYS_TRAIN = -1;

/** Each row's stratum, from 0. */
export interface Strata {
  strata: Int32Array;
  strataCount: number;
}

/**
 * The rows shuffled within each stratum, stratum after stratum. Assigning them to folds in rotation keeps the strata's
 * shares.
 */
function stratifiedOrder({ strata, strataCount }: Strata, random: Random): Int32Array {
  const shuffled = shuffle(sequence(strata.length), random);
  return takeCodes(shuffled, byGroup(takeCodes(strata, shuffled), strataCount).items);
}

/**
 * Stratified k-fold: each row's fold, from 0 to k - 1. Sizes differ by at most one, overall and within each stratum.
 */
export function stratifiedFolds(rows: Strata, k: number, random: Random): Int32Array {
  const folds = new Int32Array(rows.strata.length);
  stratifiedOrder(rows, random).forEach((row, place) => (folds[row] = place % k));
  return folds;
}

/**
 * A stratified holdout: fold 0 for exactly `size` rows, spread evenly over the strata, and ALWAYS_TRAIN for the rest.
 */
export function stratifiedHoldout(rows: Strata, size: number, random: Random): Int32Array {
  const count = rows.strata.length;
  const folds = new Int32Array(count).fill(ALWAYS_TRAIN);
  const order = stratifiedOrder(rows, random);
  for (let i = 0; i < size; i++) folds[order[Math.floor(((i + 0.5) * count) / size)]] = 0;
  return folds;
}
