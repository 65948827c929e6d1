import type { Running } from '../../core/work';
import { byGroup } from '../../numeric/groups';
import type { Neighbours } from '../../numeric/neighbours/graph';
import { exp, log } from '../../numeric/portable';
import { sumOf } from '../../numeric/vectors';

const TOLERANCE = 1e-3;
const MOST_STEPS = 40;
/** A weight under e to the minus this is nothing beside the nearest neighbour's 1, and might be subnormal. */
const FADED = 40;

/** A measure that falls as the weights sharpen. `meanExponent` is the weighted mean of their negative logarithms. */
type Breadth = (sum: number, meanExponent: number) => number;

/** Fills `weights` with exp(-rate * gap), at the rate that brings their breadth nearest to `target`, by false position. */
function calibrate(weights: Float64Array, gaps: Float64Array, breadthOf: Breadth, target: number): void {
  let [low, high, lowExcess, highExcess] = [0, Infinity, 0, 0];
  // No sharper start than this can overflow.
  let rate = Math.min(1e290, (3 * gaps.length) / sumOf(gaps));
  for (let step = 0; step < MOST_STEPS; step++) {
    let sum = 0;
    let moment = 0;
    for (let j = 0; j < gaps.length; j++) {
      const exponent = rate * gaps[j];
      weights[j] = exponent < FADED ? exp(-exponent) : 0;
      sum += weights[j];
      if (weights[j]) moment += weights[j] * exponent;
    }
    const excess = breadthOf(sum, moment / sum) - target;
    if (Math.abs(excess) < TOLERANCE) return;
    if (excess > 0) [low, lowExcess] = [rate, excess];
    else [high, highExcess] = [rate, excess];
    // A step keeps clear of both ends, so that the bracket always shrinks.
    const share = Math.max(0.05, Math.min(0.95, lowExcess / (lowExcess - highExcess)));
    rate = high === Infinity ? 4 * rate : low === 0 ? rate / 4 : low * exp(share * log(high / low));
  }
}

/** t-SNE's chances that a point picks each of its neighbours, whose entropy is the logarithm of the perplexity. */
export function gaussianWeights(weights: Float64Array, distances: Float64Array, perplexity: number): void {
  const gaps = distances.map((apart) => (apart - distances[0]) * (apart + distances[0]));
  calibrate(weights, gaps, (sum, meanExponent) => log(sum) + meanExponent, log(perplexity));
  const total = sumOf(weights);
  for (let j = 0; j < weights.length; j++) weights[j] /= total;
}

/** UMAP's memberships: 1 for the nearest, and in all the binary logarithm of the count, in which the point is included. */
export function fuzzyWeights(weights: Float64Array, distances: Float64Array): void {
  const gaps = distances.map((apart) => apart - distances[0]);
  calibrate(weights, gaps, (sum) => sum, log(distances.length + 1) / Math.LN2);
}

/** The weights of all points' neighbours, alongside the graph's. */
export function* weightsOf({ k, distances }: Neighbours, weigh: typeof fuzzyWeights): Running<Float32Array> {
  const [all, own] = [new Float32Array(distances.length), new Float64Array(k)];
  for (let at = 0; at < distances.length; at += k) {
    weigh(own, distances.subarray(at, at + k));
    all.set(own, at);
    if (at % (64 * k) === 0) yield;
  }
  return all;
}

/**
 * A way to go through a point's edges in the undirected graph. Each comes with the weights that its two ends give it,
 * either of which may be 0.
 */
export function undirected({ k, points }: Pick<Neighbours, 'k' | 'points'>, weights: Float32Array) {
  const count = points.length / k;
  const { items: incoming, starts } = byGroup(points, count);
  const returned = new Float32Array(count);
  return (point: number, visit: (other: number, given: number, received: number) => void) => {
    for (let at = starts[point]; at < starts[point + 1]; at++) returned[(incoming[at] / k) | 0] = weights[incoming[at]];
    for (let at = point * k; at < (point + 1) * k; at++) {
      if (weights[at] || returned[points[at]]) visit(points[at], weights[at], returned[points[at]]);
      returned[points[at]] = 0;
    }
    for (let at = starts[point]; at < starts[point + 1]; at++) {
      const other = (incoming[at] / k) | 0;
      if (returned[other]) visit(other, 0, returned[other]);
      returned[other] = 0;
    }
  };
}
