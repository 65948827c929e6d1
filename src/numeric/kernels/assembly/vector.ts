// Vectors of doubles at 16-byte boundaries. Lengths are in bytes, and are multiples of 32.

// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
export function total(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

// @ts-ignore
@inline
export function plusProduct(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}

export function dot(a: usize, b: usize, bytes: usize): f64 {
  let even = f64x2.splat(0);
  let odd = even;
  for (let i: usize = 0; i < bytes; i += 32) {
    even = plusProduct(even, v128.load(a + i), v128.load(b + i));
    odd = plusProduct(odd, v128.load(a + i, 16), v128.load(b + i, 16));
  }
  return total(f64x2.add(even, odd));
}

/** to += factor * from */
export function addMultiple(to: usize, from: usize, factor: f64, bytes: usize): void {
  const factors = f64x2.splat(factor);
  for (let i: usize = 0; i < bytes; i += 32) {
    v128.store(to + i, plusProduct(v128.load(to + i), factors, v128.load(from + i)));
    v128.store(to + i, plusProduct(v128.load(to + i, 16), factors, v128.load(from + i, 16)), 16);
  }
}
