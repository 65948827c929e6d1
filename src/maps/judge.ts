import { pairCount, rulerOf, type Distances, type Pairs } from '../clusters/distances';
import type { Running } from '../core/work';

/** About this many pairs, evenly spaced among all, go into a Shepard diagram. */
const SHEPARD_PAIRS = 1500;

export interface ShepardPair {
  first: number;
  second: number;
  given: number;
  mapped: number;
  /** What `mapped` would ideally be. */
  target: number;
}

export interface Judgement {
  stress: number;
  /** Each point's part of the squared errors. They sum to 1, or are NaN for a perfect map. */
  shares: Float64Array;
  shepard: ShepardPair[];
}

/** The root of the squared errors over the squared given distances, or with `disparities` Kruskal's stress-1. */
export function* judge(distances: Distances, axes: Float64Array[], disparities?: Pairs): Running<Judgement> {
  const { count } = distances;
  const givenFrom = rulerOf(distances);
  const targetsFrom = disparities && rulerOf(disparities);
  const mappedFrom = rulerOf({ count, coordinates: axes, metric: { kind: 'euclidean' } });
  const errors = new Float64Array(count);
  const shepard: ShepardPair[] = [];
  const spacing = Math.ceil(pairCount(count) / SHEPARD_PAIRS);
  let [total, skipped] = [0, 0];
  for (let first = 0; first < count - 1; first++) {
    const [given, mapped] = [givenFrom(first, first + 1), mappedFrom(first, first + 1)];
    const targets = targetsFrom?.(first, first + 1) ?? given;
    total += addErrors(errors, first, mapped, targets, disparities ? mapped : given);
    let second = first + 1 + skipped;
    for (; second < count; second += spacing)
      shepard.push({ first, second, given: given[second], mapped: mapped[second], target: targets[second] });
    skipped = second - count;
    yield;
  }
  const twice = errors.reduce((a, b) => a + b);
  const stress = Math.sqrt(twice / 2 / total) || 0;
  return { stress, shares: errors.map((error) => (stress > 1e-7 ? error / twice : NaN)), shepard };
}

/** Charges each error between a point and the later ones to both, and returns the sum of the `yardstick`'s squares. */
function addErrors(
  errors: Float64Array,
  first: number,
  mapped: Float64Array,
  targets: Float64Array,
  yardstick: Float64Array,
): number {
  let own = 0;
  let total = 0;
  for (let i = first + 1; i < errors.length; i++) {
    const error = (mapped[i] - targets[i]) * (mapped[i] - targets[i]);
    errors[i] += error;
    own += error;
    total += yardstick[i] * yardstick[i];
  }
  errors[first] += own;
  return total;
}
