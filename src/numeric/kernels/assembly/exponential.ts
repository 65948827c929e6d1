import { plusProduct } from './vector';

/** Adding it rounds a double to a whole number, which is left in the lowest bits. */
const ROUNDER: f64 = 6755399441055744;
/** ln 2 in two parts, of which the first gives exact multiples. */
const LN2_HIGH: f64 = 0.6931471803691238;
const LN2_LOW: f64 = 1.9082149292705877e-10;
/** Below this the exponential is no longer a normal number, and counts as 0. */
const LEAST: f64 = -708;

// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
function line(constant: f64, slope: f64, x: v128): v128 {
  return plusProduct(f64x2.splat(constant), f64x2.splat(slope), x);
}

/** The exponentials of two numbers up to 0: a power of two, times a Taylor series in what is left. */
// @ts-ignore
@inline
export function exponentials(x: v128): v128 {
  const rounded = line(ROUNDER, Math.LOG2E, x);
  const power = f64x2.sub(rounded, f64x2.splat(ROUNDER));
  const r = plusProduct(plusProduct(x, power, f64x2.splat(-LN2_HIGH)), power, f64x2.splat(-LN2_LOW));
  const r2 = f64x2.mul(r, r);
  const r4 = f64x2.mul(r2, r2);
  const low = plusProduct(line(1.0 / 2, 1.0 / 6, r), r2, line(1.0 / 24, 1.0 / 120, r));
  const middle = plusProduct(line(1.0 / 720, 1.0 / 5040, r), r2, line(1.0 / 40320, 1.0 / 362880, r));
  const high = plusProduct(line(1.0 / 3628800, 1.0 / 39916800, r), r2, line(1.0 / 479001600, 1.0 / 6227020800, r));
  const series = f64x2.add(f64x2.splat(1), plusProduct(r, r2, plusProduct(low, r4, plusProduct(middle, r4, high))));
  const scale = i64x2.shl(i64x2.add(rounded, i64x2.splat(1023)), 52);
  return v128.andnot(f64x2.mul(series, scale), f64x2.lt(x, f64x2.splat(LEAST)));
}
