import { exponentials } from './exponential';

/** Adds `weight` times the value of each row's leaf to its score. */
export function addLeaves(scores: usize, leafOf: usize, count: usize, leaves: usize, weight: f64): void {
  for (const end = leafOf + count * 4; leafOf < end; leafOf += 4, scores += 8)
    store<f64>(scores, load<f64>(scores) + weight * load<f64>(leaves + usize(load<u32>(leafOf)) * 8));
}

/** Takes `scores` from `values`, two at a time, and returns the size of the largest that is left. */
export function takeScores(values: usize, scores: usize, bytes: usize): f64 {
  let largest = f64x2.splat(0);
  for (let i: usize = 0; i < bytes; i += 16) {
    const rest = f64x2.sub(v128.load(values + i), v128.load(scores + i));
    v128.store(values + i, rest);
    largest = f64x2.pmax(largest, f64x2.abs(rest));
  }
  return max(f64x2.extract_lane(largest, 0), f64x2.extract_lane(largest, 1));
}

/** Multiplies each mass by the exponential of `weight` times its loss less 1, two at a time. No loss is above 1. */
export function reweigh(masses: usize, losses: usize, weight: f64, bytes: usize): void {
  for (let i: usize = 0; i < bytes; i += 16) {
    const power = f64x2.mul(f64x2.splat(weight), f64x2.sub(v128.load(losses + i), f64x2.splat(1)));
    v128.store(masses + i, f64x2.mul(v128.load(masses + i), exponentials(power)));
  }
}
