import { clamped, plusProduct } from '../network/single';
import { squaredLength, twoPlaces, xsOf, ysOf } from './pairs';

const NEGATIVE_SAMPLES = 5;
/** No coordinate of a gradient goes beyond this. */
const CLIP: f32 = 4;

/** x to the power b, to about three digits. A float's bits are nearly its logarithm, and a cubic mends the rest. */
// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
function roughPower(x: v128, b: v128): v128 {
  const one = f32x4.splat(1);
  const fraction = f32x4.sub(v128.or(v128.and(x, i32x4.splat(0x7fffff)), one), one);
  const bow = f32x4.mul(fraction, f32x4.sub(one, fraction));
  const linear = f32x4.mul(f32x4.convert_i32x4_s(i32x4.sub(x, one)), f32x4.splat(1.0 / 8388608));
  const exponent = f32x4.mul(b, plusProduct(linear, bow, plusProduct(f32x4.splat(0.4209), fraction, f32x4.splat(-0.1564))));
  const whole = f32x4.floor(exponent);
  const rest = f32x4.sub(exponent, whole);
  const slope = plusProduct(f32x4.splat(0.6958), rest, plusProduct(f32x4.splat(0.2251), rest, f32x4.splat(0.0791)));
  // Adding 1.5 * 2^23 leaves a whole number in the lowest bits.
  return i32x4.add(plusProduct(one, rest, slope), i32x4.shl(f32x4.add(whole, f32x4.splat(12582912)), 23));
}

/** Adds the two halves of `moves` to the places of the two points whose numbers stand at `at`. */
// @ts-ignore
@inline
function moveTwo(places: usize, at: usize, moves: v128): void {
  const first = places + (load<u32>(at) << 3);
  const second = places + (load<u32>(at, 4) << 3);
  v128.store64_lane(first, f32x4.add(v128.load64_splat(first), moves), 0);
  v128.store64_lane(second, f32x4.add(v128.load64_splat(second), moves), 1);
}

// @ts-ignore
@inline
function moveFour(places: usize, at: usize, x: v128, y: v128): void {
  moveTwo(places, at, v128.shuffle<f32>(x, y, 0, 4, 1, 5));
  moveTwo(places, at + 8, v128.shuffle<f32>(x, y, 2, 6, 3, 7));
}

/**
 * Lists the edges whose turn it is, and returns how many. An edge is its head, its tail, its rate and its credit,
 * which grows by the rate each epoch and pays for a turn on reaching 2^24.
 */
export function dueEdges(edges: usize, count: usize, heads: usize, tails: usize): usize {
  let bytes: usize = 0;
  for (let at = edges, end = edges + count * 16; at < end; at += 16) {
    const credit = load<u32>(at, 12) + load<u32>(at, 8);
    store<u32>(at, credit & 0xffffff, 12);
    store<u32>(heads + bytes, load<u32>(at));
    store<u32>(tails + bytes, load<u32>(at, 4));
    bytes += (credit >> 24) << 2;
  }
  return bytes / 4;
}

/**
 * One step of stochastic gradient descent for each listed edge, four at a time: its ends draw together, and its head
 * is pushed from some random points. Those are read four in a row, so three more places must follow the last.
 */
export function followEdges(places: usize, count: u32, heads: usize, tails: usize, due: usize, a: f32, b: f32, rate: f32, seed: u32): void {
  const one = f32x4.splat(1);
  const scale = f32x4.splat(a);
  const power = f32x4.splat(b);
  const step = f32x4.splat(rate);
  const least = f32x4.splat(1e-12);
  let state = <u64>seed;
  for (let at: usize = 0; at < due * 4; at += 16) {
    let first = twoPlaces(places, heads + at);
    let second = twoPlaces(places, heads + at + 8);
    const x = xsOf(first, second);
    const y = ysOf(first, second);
    first = twoPlaces(places, tails + at);
    second = twoPlaces(places, tails + at + 8);
    let dx = f32x4.sub(x, xsOf(first, second));
    let dy = f32x4.sub(y, ysOf(first, second));
    let squares = f32x4.add(least, squaredLength(dx, dy));
    const raised = f32x4.mul(scale, roughPower(squares, power));
    const pull = f32x4.div(f32x4.mul(f32x4.splat(2 * b), raised), f32x4.mul(squares, f32x4.add(one, raised)));
    const pullX = clamped(f32x4.mul(pull, dx), -CLIP, CLIP);
    const pullY = clamped(f32x4.mul(pull, dy), -CLIP, CLIP);
    let sumX = f32x4.neg(pullX);
    let sumY = f32x4.neg(pullY);
    for (let sample = 0; sample < NEGATIVE_SAMPLES; sample++) {
      // Knuth's linear congruential generator, of which only the high bits are used.
      state = state * 6364136223846793005 + 1442695040888963407;
      const others = places + (<usize>(((state >> 32) * <u64>count) >> 32) << 3);
      first = v128.load(others);
      second = v128.load(others, 16);
      dx = f32x4.sub(x, xsOf(first, second));
      dy = f32x4.sub(y, ysOf(first, second));
      squares = f32x4.add(f32x4.splat(0.001), squaredLength(dx, dy));
      const push = f32x4.div(f32x4.splat(2 * b), f32x4.mul(squares, plusProduct(one, scale, roughPower(squares, power))));
      sumX = f32x4.add(sumX, clamped(f32x4.mul(push, dx), -CLIP, CLIP));
      sumY = f32x4.add(sumY, clamped(f32x4.mul(push, dy), -CLIP, CLIP));
    }
    moveFour(places, heads + at, f32x4.mul(step, sumX), f32x4.mul(step, sumY));
    moveFour(places, tails + at, f32x4.mul(step, pullX), f32x4.mul(step, pullY));
  }
}
