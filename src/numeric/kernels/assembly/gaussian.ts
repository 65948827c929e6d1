import { softmax } from './softmax';
import { dot, plusProduct, total } from './vector';

// A block holds `width` columns of `height` rows, and `height` is a multiple of 8. Matrices are `width` square, by
// rows, and only their lower triangles are used, or only their diagonals unless `isFull`.

/**
 * Writes the block's rows less `mean` to `centred`, and to `out` each one's log density: `peak` less half the
 * squared length of `factor` times the centred row.
 */
export function logDensities(
  block: usize, width: usize, height: usize, isFull: bool, mean: usize, factor: usize, peak: f64, centred: usize, out: usize,
): void {
  const bytes = height * 8;
  for (let j: usize = 0; j < width; j++) {
    const centre = v128.load64_splat(mean + j * 8);
    for (let i = j * bytes; i < (j + 1) * bytes; i += 16) v128.store(centred + i, f64x2.sub(v128.load(block + i), centre));
  }
  const half = f64x2.splat(-0.5);
  for (let i: usize = 0; i < bytes; i += 64) {
    let sumA = f64x2.splat(0);
    let sumB = sumA;
    let sumC = sumA;
    let sumD = sumA;
    for (let j: usize = 0; j < width; j++) {
      let a = f64x2.splat(0);
      let b = a;
      let c = a;
      let d = a;
      for (let l: usize = isFull ? 0 : j; l <= j; l++) {
        const weight = v128.load64_splat(factor + (j * width + l) * 8);
        const from = centred + l * bytes + i;
        a = plusProduct(a, weight, v128.load(from));
        b = plusProduct(b, weight, v128.load(from, 16));
        c = plusProduct(c, weight, v128.load(from, 32));
        d = plusProduct(d, weight, v128.load(from, 48));
      }
      sumA = plusProduct(sumA, a, a);
      sumB = plusProduct(sumB, b, b);
      sumC = plusProduct(sumC, c, c);
      sumD = plusProduct(sumD, d, d);
    }
    v128.store(out + i, plusProduct(f64x2.splat(peak), half, sumA));
    v128.store(out + i, plusProduct(f64x2.splat(peak), half, sumB), 16);
    v128.store(out + i, plusProduct(f64x2.splat(peak), half, sumC), 32);
    v128.store(out + i, plusProduct(f64x2.splat(peak), half, sumD), 48);
  }
}

/** A smaller share is lost in rounding beside 1, and its products could be subnormal, which is slow. */
const VANISHING: f64 = 4e-18;

/** Turns `k` columns of log densities into shares of 1 in the first `count` rows, and returns their log likelihood. */
export function shareOut(densities: usize, k: usize, height: usize, count: usize, tops: usize, rests: usize): f64 {
  const bytes = height * 8;
  const end = densities + k * bytes;
  softmax(densities, k, height, count, tops, rests);
  let likelihood: f64 = 0;
  let product: f64 = 1;
  for (let row: usize = 0; row < count * 8; row += 8) {
    likelihood += load<f64>(tops + row);
    // Each sum lies between 1 and k, so many can share one logarithm.
    product *= 1 + load<f64>(rests + row);
    if (product < 1e300) continue;
    likelihood += Math.log(product);
    product = 1;
  }
  for (let at = densities; at < end; at += 16) v128.store(at, v128.andnot(v128.load(at), f64x2.lt(v128.load(at), f64x2.splat(VANISHING))));
  for (let at = densities; at < end; at += bytes) memory.fill(at + count * 8, 0, bytes - count * 8);
  return likelihood + Math.log(product);
}

/** Adds the weighted sums of a centred block, and of its products, and returns the weights' sum. `scratch` holds a column. */
export function addMoments(
  centred: usize, width: usize, height: usize, isFull: bool, weights: usize, sums: usize, products: usize, scratch: usize,
): f64 {
  const bytes = height * 8;
  for (let j: usize = 0; j < width; j++) {
    let sum = f64x2.splat(0);
    for (let i: usize = 0; i < bytes; i += 32) {
      const first = f64x2.mul(v128.load(weights + i), v128.load(centred + j * bytes + i));
      const second = f64x2.mul(v128.load(weights + i, 16), v128.load(centred + j * bytes + i, 16));
      v128.store(scratch + i, first);
      v128.store(scratch + i, second, 16);
      sum = f64x2.add(sum, f64x2.add(first, second));
    }
    store<f64>(sums + j * 8, load<f64>(sums + j * 8) + total(sum));
    for (let l: usize = isFull ? 0 : j; l <= j; l++) {
      const at = products + (j * width + l) * 8;
      store<f64>(at, load<f64>(at) + dot(scratch, centred + l * bytes, bytes));
    }
  }
  let weight = f64x2.splat(0);
  for (let i: usize = 0; i < bytes; i += 16) weight = f64x2.add(weight, v128.load(weights + i));
  return total(weight);
}
