import type { Running } from '../core/work';
import { countBelow } from '../numeric/indices';
import { log } from '../numeric/portable';
import type { Random } from '../numeric/random';
import type { DistancesFrom } from './distances';

/** Lowers each item's cost to what a new seed offers, into `lowered`, and returns the total. */
function offer(apart: Float64Array, weights: Float64Array, costs: Float64Array, lowered: Float64Array) {
  let total = 0;
  for (let i = 0; i < costs.length; i++) {
    const cost = weights[i] * (apart[i] * apart[i]);
    total += lowered[i] = cost < costs[i] ? cost : costs[i];
  }
  return total;
}

function accumulate(values: Float64Array, running: Float64Array): void {
  for (let i = 0, sum = 0; i < values.length; i++) running[i] = sum += values[i];
}

/**
 * Greedy k-means++ (Arthur and Vassilvitskii, 2007): each seed is the best of a few items drawn in proportion to
 * their weighted squared distance from the seeds so far. `effort` multiplies the draws.
 */
export function* kmeansPlusPlus(
  distanceFrom: DistancesFrom,
  weights: Float64Array,
  k: number,
  random: Random,
  effort = 1,
): Running<number[]> {
  const count = weights.length;
  let [costs, best, trial] = [0, 1, 2].map(() => new Float64Array(count).fill(Infinity));
  const running = new Float64Array(count);
  const seeds: number[] = [];
  while (seeds.length < k) {
    accumulate(seeds.length ? costs : weights, running);
    let [least, seed] = [Infinity, 0];
    for (let tries = seeds.length ? effort * (2 + Math.floor(log(k))) : 1; tries > 0; tries--) {
      const item = countBelow(running, (1 - random.uniform()) * running[count - 1]);
      const total = offer(distanceFrom(item), weights, costs, trial);
      if (total < least) [least, seed, best, trial] = [total, item, trial, best];
    }
    seeds.push(seed);
    [costs, best] = [best, costs];
    yield;
  }
  return seeds;
}
