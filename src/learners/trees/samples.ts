import type { Dice } from './dice';

export interface Sample {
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
export function sampleOf(weights: Float32Array): Sample & { unseen: Int32Array } {
  const seen = new Int32Array(weights.length);
  const unseen = new Int32Array(weights.length);
  const seenCount = separate(weights, seen, unseen);
  return { weights, rows: seen.subarray(0, seenCount), unseen: unseen.slice(0, weights.length - seenCount) };
}

/** How often each row comes up in as many draws as there are rows. */
export function bootstrap(rowCount: number, dice: Dice): Float32Array {
  const draws = new Float32Array(rowCount);
  for (let i = 0; i < rowCount; i++) draws[dice.below(rowCount)]++;
  return draws;
}

/** A bootstrap that keeps a draw with the chance of the row's class, as the balanced forest of Chen, Liaw and Breiman. */
export function thinnedBootstrap(classes: Float64Array, chances: readonly number[], dice: Dice): Float32Array {
  const draws = new Float32Array(classes.length);
  for (let drawn = 0, kept = 0; drawn < draws.length || kept === 0; drawn++) {
    const row = dice.below(draws.length);
    const isKept = Number(dice.uniform() < chances[classes[row]]);
    draws[row] += isKept;
    kept += isKept;
  }
  return draws;
}

/** Like `bootstrap`, with each row's chance in proportion to its mass. */
export function weightedBootstrap(masses: Float64Array, dice: Dice): Float32Array {
  const count = masses.length;
  const ends = new Float64Array(count);
  for (let row = 0, sum = 0; row < count; row++) ends[row] = sum += masses[row];
  const stride = ends[count - 1] / count;
  ends[count - 1] = Infinity;
  // The first row of each equal stretch of the mass, so that a draw is a step or two from its row (Chen and Asau 1974).
  const guide = new Int32Array(count);
  for (let stretch = 0, row = 0; stretch < count; stretch++) {
    while (ends[row] <= stretch * stride) row++;
    guide[stretch] = row;
  }
  const draws = new Float32Array(count);
  for (let i = 0; i < count; i++) {
    const place = dice.uniform() * count;
    let row = guide[place | 0];
    while (ends[row] <= place * stride) row++;
    draws[row]++;
  }
  return draws;
}

/** The weights of `count` rows drawn without replacement, and 0 for the others. */
export function subsample(weights: Float32Array, count: number, dice: Dice): Float32Array {
  const kept = new Float32Array(weights.length);
  for (let row = 0; row < weights.length; row++) {
    const isKept = Number(dice.below(weights.length - row) < count);
    kept[row] = isKept * weights[row];
    count -= isKept;
  }
  return kept;
}
