import { plusProduct, total } from './vector';

// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
function addTotal(entry: usize, pair: v128): void {
  store<f64>(entry, load<f64>(entry) + total(pair));
}

/** Two columns of one block against four of the other, so that six loads serve eight products. */
function addTile(upper: usize, lower: usize, a: usize, b: usize, bytes: usize): void {
  let upper0 = f64x2.splat(0);
  let upper1 = upper0;
  let upper2 = upper0;
  let upper3 = upper0;
  let lower0 = upper0;
  let lower1 = upper0;
  let lower2 = upper0;
  let lower3 = upper0;
  for (const end = a + bytes; a < end; a += 16, b += 16) {
    const first = v128.load(a);
    const second = v128.load(a + bytes);
    let other = v128.load(b);
    upper0 = plusProduct(upper0, first, other);
    lower0 = plusProduct(lower0, second, other);
    other = v128.load(b + bytes);
    upper1 = plusProduct(upper1, first, other);
    lower1 = plusProduct(lower1, second, other);
    other = v128.load(b + 2 * bytes);
    upper2 = plusProduct(upper2, first, other);
    lower2 = plusProduct(lower2, second, other);
    other = v128.load(b + 3 * bytes);
    upper3 = plusProduct(upper3, first, other);
    lower3 = plusProduct(lower3, second, other);
  }
  addTotal(upper, upper0);
  addTotal(upper + 8, upper1);
  addTotal(upper + 16, upper2);
  addTotal(upper + 24, upper3);
  addTotal(lower, lower0);
  addTotal(lower + 8, lower1);
  addTotal(lower + 16, lower2);
  addTotal(lower + 24, lower3);
}

/**
 * Adds the upper triangle of X'WX to `sums`, which is `size` square and by rows. The block X is by columns, W is
 * diagonal, and `pair` has room for two columns. `size` and `height` are multiples of 4.
 */
export function addCrossProduct(
  sums: usize,
  block: usize,
  weights: usize,
  pair: usize,
  size: usize,
  height: usize,
): void {
  const bytes = height * 8;
  for (let i: usize = 0; i < size; i += 2) {
    const column = block + i * bytes;
    for (let at: usize = 0; at < bytes; at += 16) {
      const weight = v128.load(weights + at);
      v128.store(pair + at, f64x2.mul(weight, v128.load(column + at)));
      v128.store(pair + bytes + at, f64x2.mul(weight, v128.load(column + bytes + at)));
    }
    for (let j = i & ~3; j < size; j += 4) {
      const entry = sums + (i * size + j) * 8;
      addTile(entry, entry + size * 8, pair, block + j * bytes, bytes);
    }
  }
}
