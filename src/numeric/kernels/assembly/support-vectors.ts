// Points are single-precision, in tiles of 16: each coordinate of all 16, then the next. A `point` is the address of its
// first coordinate in a tile, and every `count` is a multiple of 16.
import { exp, plusProduct } from './network/single';
import { plusProduct as plusDoubles } from './vector';

/** Writes |point - x|² for each x of the tiles. */
// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
export function squaresRow(point: usize, tiles: usize, width: usize, count: usize, out: usize): void {
  for (let to = out, end = out + count * 4; to < end; to += 64) {
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let at = point, last = tiles + width * 64; tiles < last; at += 64, tiles += 64) {
      const value = v128.load32_splat(at);
      a = plusSquare(a, f32x4.sub(v128.load(tiles), value));
      b = plusSquare(b, f32x4.sub(v128.load(tiles, 16), value));
      c = plusSquare(c, f32x4.sub(v128.load(tiles, 32), value));
      d = plusSquare(d, f32x4.sub(v128.load(tiles, 48), value));
    }
    storeFour(to, a, b, c, d);
  }
}

/** Writes exp(-gamma |point - x|²) for each x of the tiles. */
export function gaussianRow(point: usize, tiles: usize, width: usize, count: usize, gamma: f32, out: usize): void {
  squaresRow(point, tiles, width, count, out);
  const factor = f32x4.splat(-gamma);
  for (const end = out + count * 4; out < end; out += 32) {
    const first = exp(f32x4.mul(v128.load(out), factor));
    v128.store(out, exp(f32x4.mul(v128.load(out, 16), factor)), 16);
    v128.store(out, first);
  }
}

/** Writes the dot product of the point with each x of the tiles. */
export function productRow(point: usize, tiles: usize, width: usize, count: usize, out: usize): void {
  for (const end = out + count * 4; out < end; out += 64) {
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let at = point, last = tiles + width * 64; tiles < last; at += 64, tiles += 64) {
      const value = v128.load32_splat(at);
      a = plusProduct(a, v128.load(tiles), value);
      b = plusProduct(b, v128.load(tiles, 16), value);
      c = plusProduct(c, v128.load(tiles, 32), value);
      d = plusProduct(d, v128.load(tiles, 48), value);
    }
    storeFour(out, a, b, c, d);
  }
}

/** to += factor * from, where `to` is of doubles and `from` of singles. */
export function addSingles(to: usize, from: usize, factor: f64, count: usize): void {
  const factors = f64x2.splat(factor);
  for (const end = from + count * 4; from < end; from += 32, to += 64) {
    addPair(to, from, factors);
    addPair(to + 16, from + 8, factors);
    addPair(to + 32, from + 16, factors);
    addPair(to + 48, from + 24, factors);
  }
}

/** Adds to each double of `to` its point's dot product with `weights`, which are doubles. */
export function addProjections(to: usize, tiles: usize, weights: usize, width: usize, count: usize): void {
  for (const end = to + count * 8; to < end; to += 128)
    for (let j: usize = 0; j < width; j++, tiles += 64) addSingles(to, tiles, load<f64>(weights + j * 8), 16);
}

/** Takes step * (raised - lowered) off the residuals, and returns the place of the greatest residual plus offset. */
export function stepAndRank(residuals: usize, raised: usize, lowered: usize, step: f32, offsets: usize, count: usize): i32 {
  const steps = f32x4.splat(-step);
  let greatest = f32x4.splat(-Infinity);
  let places = i32x4(0, 1, 2, 3);
  let best = places;
  for (let at: usize = 0; at < count * 4; at += 16) {
    const residual = plusProduct(v128.load(residuals + at), steps, f32x4.sub(v128.load(raised + at), v128.load(lowered + at)));
    v128.store(residuals + at, residual);
    const slope = f32x4.add(residual, v128.load(offsets + at));
    best = i32x4.max_s(best, v128.and(places, f32x4.gt(slope, greatest)));
    greatest = f32x4.pmax(greatest, slope);
    places = i32x4.add(places, i32x4.splat(4));
  }
  return placeOfGreatest(greatest, best);
}

/**
 * The place whose pairing with the point of `row` gains most, to second order (Fan, Chen and Lin 2005). That point has
 * the slope `top` and the kernel value `own`. Returns -1 if no slope is `tolerance` below it.
 */
export function bestPartner(
  residuals: usize, offsets: usize, row: usize, diagonal: usize, top: f32, own: f32, tolerance: f32, count: usize,
): i32 {
  const tops = f32x4.splat(top);
  const owns = f32x4.splat(own);
  const zero = f32x4.splat(0);
  const flattest = f32x4.splat(1e-7);
  let widest = zero;
  let greatest = zero;
  let places = i32x4(0, 1, 2, 3);
  let best = places;
  for (let at: usize = 0; at < count * 4; at += 16) {
    const gap = f32x4.pmax(zero, f32x4.sub(tops, f32x4.add(v128.load(residuals + at), v128.load(offsets + at))));
    const shared = v128.load(row + at);
    const curvature = f32x4.sub(f32x4.add(owns, v128.load(diagonal + at)), f32x4.add(shared, shared));
    const gain = f32x4.div(f32x4.mul(gap, gap), f32x4.pmax(curvature, flattest));
    best = i32x4.max_s(best, v128.and(places, f32x4.gt(gain, greatest)));
    greatest = f32x4.pmax(greatest, gain);
    widest = f32x4.pmax(widest, gap);
    places = i32x4.add(places, i32x4.splat(4));
  }
  return v128.any_true(f32x4.gt(widest, f32x4.splat(tolerance))) ? placeOfGreatest(greatest, best) : -1;
}

/** The least of the places whose lanes hold the greatest value. */
function placeOfGreatest(values: v128, places: v128): i32 {
  let top = f32x4.pmax(values, v128.shuffle<f32>(values, values, 2, 3, 0, 1));
  top = f32x4.pmax(top, v128.shuffle<f32>(top, top, 1, 0, 3, 2));
  let least = v128.or(places, f32x4.lt(values, top));
  least = i32x4.min_u(least, v128.shuffle<i32>(least, least, 2, 3, 0, 1));
  return i32(min<u32>(i32x4.extract_lane(least, 0), i32x4.extract_lane(least, 1)));
}

// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
function plusSquare(sum: v128, value: v128): v128 {
  return plusProduct(sum, value, value);
}

// @ts-ignore
@inline
function storeFour(to: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(to, a);
  v128.store(to, b, 16);
  v128.store(to, c, 32);
  v128.store(to, d, 48);
}

// @ts-ignore
@inline
function addPair(to: usize, from: usize, factors: v128): void {
  v128.store(to, plusDoubles(v128.load(to), factors, f64x2.promote_low_f32x4(v128.load64_zero(from))));
}
