import { exp, log, log1p } from '../../numeric/portable';

/** The log odds of a pair's first class, as a line in the machine's value. */
export interface Sigmoid {
  slope: number;
  intercept: number;
}

const MOST_STEPS = 100;
/** Held-out values that tell nothing still leave the rows in the machine's order. */
const LEAST_SLOPE = 1e-6;
/** Keeps the coupling's equations solvable. */
const LEAST_CHANCE = 1e-7;

export const chanceAt = ({ slope, intercept }: Sigmoid, decision: number) =>
  1 / (1 + exp(-slope * decision - intercept));

/**
 * Platt scaling: a logistic regression of the signs on held-out values of the machine, by Newton's method with step
 * halving. Its targets stop short of 0 and 1, so that separated classes have a finite slope (Platt 1999).
 */
export function plattScaling(decisions: readonly number[], signs: readonly number[]): Sigmoid {
  const firsts = signs.filter((sign) => sign > 0).length;
  const seconds = signs.length - firsts;
  const targets = signs.map((sign) => (sign > 0 ? (firsts + 1) / (firsts + 2) : 1 / (seconds + 2)));
  function expand(slope: number, intercept: number) {
    let [loss, bySlope, byIntercept, squares, products, weights] = [0, 0, 0, 1e-12, 0, 1e-12];
    for (let i = 0; i < decisions.length; i++) {
      const odds = slope * decisions[i] + intercept;
      const lesser = exp(-Math.abs(odds));
      const error = (odds > 0 ? 1 : lesser) / (1 + lesser) - targets[i];
      const weight = lesser / ((1 + lesser) * (1 + lesser));
      loss += Math.max(0, odds) + log1p(lesser) - targets[i] * odds;
      bySlope += error * decisions[i];
      byIntercept += error;
      squares += weight * decisions[i] * decisions[i];
      products += weight * decisions[i];
      weights += weight;
    }
    const slopeStep = (bySlope - (products * byIntercept) / weights) / (squares - (products * products) / weights);
    const interceptStep = (byIntercept - products * slopeStep) / weights;
    return {
      slope,
      intercept,
      loss,
      slopeStep,
      interceptStep,
      gain: slopeStep * bySlope + interceptStep * byIntercept,
    };
  }
  const prior = log((firsts + 1) / (seconds + 1));
  let best = expand(0, prior);
  for (let steps = 0, share = 1; steps < MOST_STEPS && best.gain > 1e-8; steps++) {
    const tried = expand(best.slope - share * best.slopeStep, best.intercept - share * best.interceptStep);
    [best, share] = tried.loss < best.loss ? [tried, 1] : [best, share / 2];
  }
  const { slope, intercept } = best;
  return slope > LEAST_SLOPE ? { slope, intercept } : { slope: LEAST_SLOPE, intercept: prior };
}

/** Every pair of `count` things, in the order of the machines. */
export const pairsOf = (count: number) =>
  Array.from({ length: count }, (_, a) =>
    Array.from({ length: count - a - 1 }, (__, step) => [a, a + step + 1] as const),
  ).flat();

/**
 * Gives the pairwise coupling of Wu, Lin and Weng (2004, second method): the probabilities of `count` classes that agree
 * best with each pair's chance of its first. They minimize p'Qp, so are in proportion to the x with (Q + 11')x = 1.
 */
export function couplingOf(count: number): (chances: Float64Array) => Float64Array {
  const matrix = new Float64Array(count * count);
  const shares = new Float64Array(count);
  return (chances) => {
    matrix.fill(1);
    shares.fill(1);
    for (let a = 0, pair = 0; a < count; a++) {
      for (let b = a + 1; b < count; b++) {
        const chance = Math.max(LEAST_CHANCE, Math.min(1 - LEAST_CHANCE, chances[pair++]));
        matrix[a * count + a] += (1 - chance) * (1 - chance);
        matrix[b * count + b] += chance * chance;
        matrix[a * count + b] -= chance * (1 - chance);
      }
    }
    // Elimination on the upper triangle, in place, as this runs for every row.
    for (let a = 0; a < count; a++) {
      for (let b = a + 1; b < count; b++) {
        const factor = matrix[a * count + b] / matrix[a * count + a];
        for (let c = b; c < count; c++) matrix[b * count + c] -= factor * matrix[a * count + c];
        shares[b] -= factor * shares[a];
      }
    }
    let total = 0;
    for (let a = count - 1; a >= 0; a--) {
      for (let b = a + 1; b < count; b++) shares[a] -= matrix[a * count + b] * shares[b];
      total += shares[a] = Math.max(0, shares[a] / matrix[a * count + a]);
    }
    for (let a = 0; a < count; a++) shares[a] /= total;
    return shares;
  };
}
