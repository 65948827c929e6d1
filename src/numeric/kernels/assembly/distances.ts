import { plusProduct } from './vector';

/**
 * Writes to `out` the squared Euclidean distance from `point` to each of `count` others, and returns the least.
 * `others` holds `width` columns of `count` values, and `count` is a multiple of 4.
 */
export function squaredDistances(point: usize, others: usize, width: usize, count: usize, out: usize): f64 {
  const stride = count * 8;
  const end = point + width * 8;
  let least = f64x2.splat(Infinity);
  let i: usize = 0;
  for (; i + 64 <= stride; i += 64) {
    let a = f64x2.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let at = point, from = others + i; at < end; at += 8, from += stride) {
      const value = v128.load64_splat(at);
      a = plusSquare(a, f64x2.sub(v128.load(from), value));
      b = plusSquare(b, f64x2.sub(v128.load(from, 16), value));
      c = plusSquare(c, f64x2.sub(v128.load(from, 32), value));
      d = plusSquare(d, f64x2.sub(v128.load(from, 48), value));
    }
    v128.store(out + i, a);
    v128.store(out + i, b, 16);
    v128.store(out + i, c, 32);
    v128.store(out + i, d, 48);
    least = f64x2.pmin(least, f64x2.pmin(f64x2.pmin(a, b), f64x2.pmin(c, d)));
  }
  if (i < stride) {
    let a = f64x2.splat(0);
    let b = a;
    for (let at = point, from = others + i; at < end; at += 8, from += stride) {
      const value = v128.load64_splat(at);
      a = plusSquare(a, f64x2.sub(v128.load(from), value));
      b = plusSquare(b, f64x2.sub(v128.load(from, 16), value));
    }
    v128.store(out + i, a);
    v128.store(out + i, b, 16);
    least = f64x2.pmin(least, f64x2.pmin(a, b));
  }
  return min(f64x2.extract_lane(least, 0), f64x2.extract_lane(least, 1));
}

// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
function plusSquare(sum: v128, value: v128): v128 {
  return plusProduct(sum, value, value);
}
