// Arithmetic on four single-precision lanes, from operations that round alike on every processor.

// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
export function plusProduct(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

/** Flushes a tiny value to zero long before it turns subnormal, where arithmetic is many times slower. NaN stays. */
// @ts-ignore
@inline
export function flushed(x: v128, least: f32 = 1e-12): v128 {
  return v128.andnot(x, f32x4.lt(f32x4.abs(x), f32x4.splat(least)));
}

// @ts-ignore
@inline
export function clamped(x: v128, low: f32, high: f32): v128 {
  return f32x4.pmin(f32x4.pmax(x, f32x4.splat(low)), f32x4.splat(high));
}

// @ts-ignore
@inline
export function total(x: v128): f32 {
  return f32x4.extract_lane(x, 0) + f32x4.extract_lane(x, 1) + f32x4.extract_lane(x, 2) + f32x4.extract_lane(x, 3);
}

/** A power of two times the Taylor series of the remainder. Beyond 27 either way, it is lost in rounding beside 1. */
// @ts-ignore
@inline
export function exp(power: v128): v128 {
  const x = clamped(power, -27, 27);
  // Adding 1.5 * 2^23 rounds to a whole number, and leaves it in the lowest bits.
  const shift = f32x4.splat(12582912);
  const shifted = plusProduct(shift, x, f32x4.splat(1.44269504));
  const twos = f32x4.sub(shifted, shift);
  const rest = plusProduct(plusProduct(x, twos, f32x4.splat(-0.693359375)), twos, f32x4.splat(2.12194440e-4));
  let series = plusProduct(f32x4.splat(1.0 / 120), rest, f32x4.splat(1.0 / 720));
  series = plusProduct(f32x4.splat(1.0 / 24), rest, series);
  series = plusProduct(f32x4.splat(1.0 / 6), rest, series);
  series = plusProduct(f32x4.splat(0.5), rest, series);
  series = plusProduct(f32x4.splat(1), rest, series);
  series = plusProduct(f32x4.splat(1), rest, series);
  return f32x4.mul(series, i32x4.add(i32x4.shl(shifted, 23), f32x4.splat(1)));
}

/** log(1 + x) for x from 0 to 1, as twice the series of artanh(x / (2 + x)). */
// @ts-ignore
@inline
export function log1p(x: v128): v128 {
  const ratio = f32x4.div(x, f32x4.add(x, f32x4.splat(2)));
  const square = f32x4.mul(ratio, ratio);
  let series = plusProduct(f32x4.splat(2.0 / 11), square, f32x4.splat(2.0 / 13));
  series = plusProduct(f32x4.splat(2.0 / 9), square, series);
  series = plusProduct(f32x4.splat(2.0 / 7), square, series);
  series = plusProduct(f32x4.splat(2.0 / 5), square, series);
  series = plusProduct(f32x4.splat(2.0 / 3), square, series);
  return f32x4.mul(ratio, plusProduct(f32x4.splat(2), square, series));
}
