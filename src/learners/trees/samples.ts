import type { CounterRandom } from '../../numeric/counter-random';

export interface WeightedSample {
  /** The rows to learn from, once each. Growing reorders them, so that each leaf's rows lie together. */
  rows: Int32Array;
  /** How much each row counts, by row. They are whole multiples of a power of two, so that their sums are exact. */
  weights: Float32Array;
}

/** Lists the rows that have weight and those that have none, and counts the first. */
function separate(weights: Float32Array, seen: Int32Array, unseen: Int32Array): number {
  let seenCount = 0;
  for (let row = 0; row < weights.length; row++) {
    seen[seenCount] = unseen[row - seenCount] = row;
    seenCount += Number(weights[row] > 0);
  }
  return seenCount;
}

/** The sample of the rows that have weight, and the rest. */
export function weightedSampleOf(weights: Float32Array): WeightedSample & { unseen: Int32Array } {
  const seen = new Int32Array(weights.length);
  const unseen = new Int32Array(weights.length);
  const seenCount = separate(weights, seen, unseen);
  return { weights, rows: seen.subarray(0, seenCount), unseen: unseen.slice(0, weights.length - seenCount) };
}

/** How often each row comes up in as many draws as there are rows. */
export function bootstrap(rowCount: number, rng: CounterRandom): Float32Array {
  const draws = new Float32Array(rowCount);
  for (let i = 0; i < rowCount; i++) draws[rng.below(rowCount)]++;
  return draws;
}

/** A bootstrap that keeps a draw with the chance of the row's class, as the balanced forest of Chen, Liaw and Breiman. */
export function balancedBootstrap(classes: Float64Array, chances: readonly number[], rng: CounterRandom): Float32Array {
  const draws = new Float32Array(classes.length);
  for (let drawn = 0, kept = 0; drawn < draws.length || kept === 0; drawn++) {
    const row = rng.below(draws.length);
    const isKept = Number(rng.uniform() < chances[classes[row]]);
    draws[row] += isKept;
    kept += isKept;
  }
  return draws;
}

/** Where each row's mass ends, in units of the mean mass. */
function runningTotals(masses: Float64Array, total: number): Float64Array {
  const ends = new Float64Array(masses.length);
  const scale = masses.length / total;
  for (let row = 0, sum = 0; row < masses.length; row++) ends[row] = sum += scale * masses[row];
  return ends.fill(Infinity, -1);
}

/** A guide table: how many rows end in each unit. Added up, they start a draw near its row (Chen and Asau 1974). */
function guideTo(ends: Float64Array): Int32Array {
  const guide = new Int32Array(ends.length + 2);
  for (let row = 0; row < ends.length - 1; row++) guide[Math.ceil(ends[row])]++;
  return guide;
}

function accumulate(counts: Int32Array): Int32Array {
  for (let i = 1; i < counts.length; i++) counts[i] += counts[i - 1];
  return counts;
}

/** Like `bootstrap`, with each row's chance in proportion to its mass. The masses add up to `total`. */
export function weightedBootstrap(masses: Float64Array, total: number, rng: CounterRandom): Float32Array {
  const ends = runningTotals(masses, total);
  const guide = accumulate(guideTo(ends));
  const draws = new Float32Array(masses.length);
  for (let i = 0; i < draws.length; i++) {
    const place = rng.uniform() * draws.length;
    let row = guide[place | 0];
    // Most draws need one step or none, which a processor could not guess.
    row += Number(ends[row] <= place);
    while (ends[row] <= place) row++;
    draws[row]++;
  }
  return draws;
}

/** The weights of `count` rows drawn without replacement, and 0 for the others. */
export function subsample(weights: Float32Array, count: number, rng: CounterRandom): Float32Array {
  const kept = new Float32Array(weights.length);
  for (let row = 0; row < weights.length; row++) {
    const isKept = Number(rng.below(weights.length - row) < count);
    kept[row] = isKept * weights[row];
    count -= isKept;
  }
  return kept;
}
