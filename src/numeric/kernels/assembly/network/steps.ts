import { flushed, plusProduct } from './single';

// A step reads four arrays of `bytes` each, one after another: the parameters, their gradient, and two that the
// optimizer remembers things in.

const LEAST_SQUARE: f32 = 1e-30;

/**
 * Flushes values that are about to turn subnormal, in the parameters and in what the optimizer remembers, some of which
 * is squares.
 */
export function dropFaded(parameters: usize, bytes: usize): void {
  for (let at = parameters; at < parameters + bytes; at += 16) {
    v128.store(at, flushed(v128.load(at)));
    v128.store(at + 2 * bytes, flushed(v128.load(at + 2 * bytes), LEAST_SQUARE));
    v128.store(at + 3 * bytes, flushed(v128.load(at + 3 * bytes), LEAST_SQUARE));
  }
}

/** Adds the slopes of l1 |w| + l2 w² / 2. */
export function penalize(gradient: usize, weights: usize, bytes: usize, l1: f32, l2: f32): void {
  const zero = f32x4.splat(0);
  const pull = f32x4.splat(l1);
  const spring = f32x4.splat(l2);
  for (let i: usize = 0; i < bytes; i += 16) {
    const weight = v128.load(weights + i);
    const signed = f32x4.sub(v128.and(pull, f32x4.gt(weight, zero)), v128.and(pull, f32x4.lt(weight, zero)));
    v128.store(gradient + i, f32x4.add(v128.load(gradient + i), plusProduct(signed, weight, spring)));
  }
}

/** Stores and returns `keep` times what is at `at`, plus `gain` times `value`. */
// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
function blend(at: usize, keep: v128, gain: v128, value: v128): v128 {
  const blended = plusProduct(f32x4.mul(keep, v128.load(at)), gain, value);
  v128.store(at, blended);
  return blended;
}

// @ts-ignore
@inline
function descend(at: usize, step: v128): void {
  v128.store(at, f32x4.sub(v128.load(at), step));
}

export function stepMomentum(parameters: usize, bytes: usize, rate: f32, momentum: f32): void {
  const keep = f32x4.splat(momentum);
  const gain = f32x4.splat(rate);
  for (let at = parameters; at < parameters + bytes; at += 16)
    descend(at, blend(at + 2 * bytes, keep, gain, flushed(v128.load(at + bytes))));
}

/**
 * The step of Adam and its relatives: moves by a mix of the gradient and its running mean, over the root of its running
 * square.
 */
export function stepScaled(
  parameters: usize, bytes: usize, byMean: f32, byGradient: f32, meanKept: f32, squareKept: f32, squareGain: f32, epsilon: f32,
): void {
  const ofMean = f32x4.splat(byMean);
  const ofGradient = f32x4.splat(byGradient);
  const keepMean = f32x4.splat(meanKept);
  const gainMean = f32x4.splat(1 - meanKept);
  const keepSquare = f32x4.splat(squareKept);
  const gainSquare = f32x4.splat(squareGain);
  const floor = f32x4.splat(epsilon);
  for (let at = parameters; at < parameters + bytes; at += 16) {
    const gradient = flushed(v128.load(at + bytes));
    const mean = blend(at + 2 * bytes, keepMean, gainMean, gradient);
    const square = blend(at + 3 * bytes, keepSquare, gainSquare, f32x4.mul(gradient, gradient));
    descend(at, f32x4.div(plusProduct(f32x4.mul(ofMean, mean), ofGradient, gradient), f32x4.add(f32x4.sqrt(square), floor)));
  }
}

export function stepAdamax(parameters: usize, bytes: usize, rate: f32, meanKept: f32, peakKept: f32, epsilon: f32): void {
  const keep = f32x4.splat(meanKept);
  const gain = f32x4.splat(1 - meanKept);
  for (let at = parameters; at < parameters + bytes; at += 16) {
    const gradient = flushed(v128.load(at + bytes));
    const mean = blend(at + 2 * bytes, keep, gain, gradient);
    const peak = f32x4.pmax(f32x4.abs(gradient), f32x4.mul(f32x4.splat(peakKept), v128.load(at + 3 * bytes)));
    v128.store(at + 3 * bytes, peak);
    descend(at, f32x4.div(f32x4.mul(f32x4.splat(rate), mean), f32x4.add(peak, f32x4.splat(epsilon))));
  }
}

export function stepAdadelta(parameters: usize, bytes: usize, rate: f32, kept: f32, epsilon: f32): void {
  const keep = f32x4.splat(kept);
  const gain = f32x4.splat(1 - kept);
  const floor = f32x4.splat(epsilon);
  for (let at = parameters; at < parameters + bytes; at += 16) {
    const gradient = flushed(v128.load(at + bytes));
    const square = blend(at + 2 * bytes, keep, gain, f32x4.mul(gradient, gradient));
    const ratio = f32x4.div(f32x4.add(v128.load(at + 3 * bytes), floor), f32x4.add(square, floor));
    const step = f32x4.mul(f32x4.sqrt(ratio), gradient);
    blend(at + 3 * bytes, keep, gain, f32x4.mul(step, step));
    descend(at, f32x4.mul(f32x4.splat(rate), step));
  }
}
