import { addMultiple, dot, plusProduct, total } from './vector';

/** Below this a sum of squares has lost digits to underflow, and what it measures is rounding noise. */
const NEGLIGIBLE: f64 = 1e-280;

/** Reflects one column's entry in the triangle, and returns the multiple of the reflector to add to its rows. */
// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
function reflectEntry(entry: usize, product: f64, head: f64, scale: f64): f64 {
  const factor = (head * load<f64>(entry) + product) * scale;
  store<f64>(entry, load<f64>(entry) + factor * head);
  return factor;
}

/** Four columns at once, so that each load of the reflector serves four products. */
function reflectFour(entries: usize, a: usize, reflector: usize, bytes: usize, head: f64, scale: f64): void {
  const b = a + bytes;
  const c = b + bytes;
  const d = c + bytes;
  let sumA = f64x2.splat(0);
  let sumB = sumA;
  let sumC = sumA;
  let sumD = sumA;
  for (let i: usize = 0; i < bytes; i += 16) {
    const v = v128.load(reflector + i);
    sumA = plusProduct(sumA, v, v128.load(a + i));
    sumB = plusProduct(sumB, v, v128.load(b + i));
    sumC = plusProduct(sumC, v, v128.load(c + i));
    sumD = plusProduct(sumD, v, v128.load(d + i));
  }
  const factorA = f64x2.splat(reflectEntry(entries, total(sumA), head, scale));
  const factorB = f64x2.splat(reflectEntry(entries + 8, total(sumB), head, scale));
  const factorC = f64x2.splat(reflectEntry(entries + 16, total(sumC), head, scale));
  const factorD = f64x2.splat(reflectEntry(entries + 24, total(sumD), head, scale));
  for (let i: usize = 0; i < bytes; i += 16) {
    const v = v128.load(reflector + i);
    v128.store(a + i, plusProduct(v128.load(a + i), v, factorA));
    v128.store(b + i, plusProduct(v128.load(b + i), v, factorB));
    v128.store(c + i, plusProduct(v128.load(c + i), v, factorC));
    v128.store(d + i, plusProduct(v128.load(d + i), v, factorD));
  }
}

/**
 * Folds a block of rows into an upper triangle R by Householder reflections, so that R'R grows by the block's
 * cross-product. R is `size` square, by rows. The block is by columns, `height` a multiple of 4, and is used up.
 */
export function absorbRows(triangle: usize, block: usize, size: usize, height: usize): void {
  const bytes = height * 8;
  for (let j: usize = 0; j < size; j++) {
    const reflector = block + j * bytes;
    const squares = dot(reflector, reflector, bytes);
    if (squares < NEGLIGIBLE) continue;
    const row = triangle + j * size * 8;
    const diagonal = load<f64>(row + j * 8);
    const reflected = -copysign(sqrt(diagonal * diagonal + squares), diagonal);
    // The reflector is `head` in R's row j, above the block's column j.
    const head = diagonal - reflected;
    const scale = 1 / (reflected * head);
    store<f64>(row + j * 8, reflected);
    let k = j + 1;
    for (; k + 4 <= size; k += 4) reflectFour(row + k * 8, block + k * bytes, reflector, bytes, head, scale);
    for (; k < size; k++) {
      const column = block + k * bytes;
      addMultiple(column, reflector, reflectEntry(row + k * 8, dot(reflector, column, bytes), head, scale), bytes);
    }
  }
}
