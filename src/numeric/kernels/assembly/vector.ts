// Vectors of doubles. Lengths are in bytes and, unless said otherwise, multiples of 32 from a 16-byte boundary.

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

/** Adds `from` to `to`, and returns the sum of `from`. These may start anywhere, and have any length. */
export function addAndSum(to: usize, from: usize, bytes: usize): f64 {
  let even = f64x2.splat(0);
  let odd = even;
  let i: usize = 0;
  for (; i + 32 <= bytes; i += 32) {
    const first = v128.load(from + i);
    const second = v128.load(from + i, 16);
    even = f64x2.add(even, first);
    odd = f64x2.add(odd, second);
    v128.store(to + i, f64x2.add(v128.load(to + i), first));
    v128.store(to + i, f64x2.add(v128.load(to + i, 16), second), 16);
  }
  let sum = total(f64x2.add(even, odd));
  for (; i < bytes; i += 8) {
    sum += load<f64>(from + i);
    store<f64>(to + i, load<f64>(to + i) + load<f64>(from + i));
  }
  return sum;
}
