import { sequence } from '../numeric/indices';
import { shuffle, type Random } from '../numeric/random';

/** Marks a row that is trained on in every fold. */
export const ALWAYS_TRAIN = -1;

/** `rows` sorted by their `keys`, equals staying in order, and where each key's rows start. */
export function groupedBy(rows: Int32Array, keys: Int32Array, keyCount: number) {
  const starts = new Int32Array(keyCount + 1);
  for (let i = 0; i < rows.length; i++) starts[keys[rows[i]] + 1]++;
  for (let key = 1; key <= keyCount; key++) starts[key] += starts[key - 1];
  const next = starts.slice();
  const order = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) order[next[keys[rows[i]]]++] = rows[i];
  return { order, starts };
}

/** Each row's stratum, from 0. */
export interface Strata {
  strata: Int32Array;
  strataCount: number;
}

/** The rows in random order, with each stratum's together, so that dealing them out keeps the strata's shares. */
const dealingOrder = ({ strata, strataCount }: Strata, random: Random) =>
  groupedBy(shuffle(sequence(strata.length), random), strata, strataCount).order;

/** Each row's fold, from 0 to k - 1. Sizes differ by at most one, overall and within each stratum. */
export function randomFolds(rows: Strata, k: number, random: Random): Int32Array {
  const folds = new Int32Array(rows.strata.length);
  dealingOrder(rows, random).forEach((row, place) => (folds[row] = place % k));
  return folds;
}

/** Fold 0 for exactly `size` rows, spread evenly over the strata, and ALWAYS_TRAIN for the rest. */
export function randomHoldout(rows: Strata, size: number, random: Random): Int32Array {
  const count = rows.strata.length;
  const folds = new Int32Array(count).fill(ALWAYS_TRAIN);
  const order = dealingOrder(rows, random);
  for (let i = 0; i < size; i++) folds[order[Math.floor(((i + 0.5) * count) / size)]] = 0;
  return folds;
}
