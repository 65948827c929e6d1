import { log } from '../../numeric/portable';

/**
 * What a split in two gains, times the weight of its rows, from each class's weight on the left and in all. A gain
 * below `floor` may be given as 0.
 */
export type Criterion = (left: Float64Array, total: Float64Array, floor?: number) => number;

export function sum(weights: Float64Array): number {
  let total = 0;
  for (let k = 0; k < weights.length; k++) total += weights[k];
  return total;
}

const remembered = new Float64Array(1 << 14);

/** x ln x. Most arguments are small counts, whose logarithms are worth keeping. */
export function timesLog(x: number): number {
  if (x <= 0 || x === 1) return 0;
  if (x >= remembered.length || !Number.isInteger(x)) return x * log(x);
  return (remembered[x] ||= x * log(x));
}

/** The entropy of some weights in nats, times their sum. */
export function information(weights: Float64Array): number {
  let parts = 0;
  for (let k = 0; k < weights.length; k++) parts += timesLog(weights[k]);
  return timesLog(sum(weights)) - parts;
}

export const gini: Criterion = (left, total) => {
  const [onLeft, all] = [sum(left), sum(total)];
  let squares = 0;
  for (let k = 0; k < left.length; k++) {
    const excess = left[k] * all - total[k] * onLeft;
    squares += excess * excess;
  }
  return squares / (all * onLeft * (all - onLeft));
};

/** Entropy, for a sweep that moves one row at a time: of its logarithms, only those of that row's class change. */
function entropySweep(classCount: number): Criterion {
  const [given, results] = [new Float64Array(3 * classCount + 1), new Float64Array(3 * classCount + 1)];
  const term = (slot: number, x: number) =>
    given[slot] === x ? results[slot] : (results[slot] = timesLog((given[slot] = x)));
  return (left, total, floor = 0) => {
    const [onLeft, all] = [sum(left), sum(total)];
    // Pearson's statistic needs no logarithms, and the gain never exceeds it.
    let squares = 0;
    for (let k = 0; k < classCount; k++) {
      const excess = left[k] * all - total[k] * onLeft;
      if (total[k] > 0) squares += (excess * excess) / total[k];
    }
    if (squares < floor * onLeft * (all - onLeft)) return 0;
    let gain = term(3 * classCount, all) - timesLog(onLeft) - timesLog(all - onLeft);
    for (let k = 0; k < classCount; k++)
      gain += term(3 * k, left[k]) + term(3 * k + 1, total[k] - left[k]) - term(3 * k + 2, total[k]);
    return gain;
  };
}

/** Breiman et al. (1984): pL pR / 4 times the square of the summed differences between the sides' class shares. */
const twoing: Criterion = (left, total) => {
  const [onLeft, all] = [sum(left), sum(total)];
  let apart = 0;
  for (let k = 0; k < left.length; k++) apart += Math.abs(left[k] * all - total[k] * onLeft);
  return (apart * apart) / (4 * all * onLeft * (all - onLeft));
};

/** Each makes a criterion for a number of classes. */
export const CRITERIA = { gini: () => gini, entropy: entropySweep, twoing: () => twoing };
