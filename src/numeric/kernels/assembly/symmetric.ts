// A symmetric matrix in strips of four rows (see numeric/symmetric.ts). Sizes are multiples of 4.
import { plusProduct, total } from './vector';

function addStripProduct(a: usize, bytes: usize, x: usize, y: usize): void {
  const b = a + bytes;
  const c = b + bytes;
  const d = c + bytes;
  const own = bytes - 32;
  const xA = v128.load64_splat(x + own);
  const xB = v128.load64_splat(x + own, 8);
  const xC = v128.load64_splat(x + own, 16);
  const xD = v128.load64_splat(x + own, 24);
  let sumA = f64x2.splat(0);
  let sumB = sumA;
  let sumC = sumA;
  let sumD = sumA;
  for (let i: usize = 0; i < bytes; i += 16) {
    const xs = v128.load(x + i);
    const inA = v128.load(a + i);
    const inB = v128.load(b + i);
    const inC = v128.load(c + i);
    const inD = v128.load(d + i);
    sumA = plusProduct(sumA, inA, xs);
    sumB = plusProduct(sumB, inB, xs);
    sumC = plusProduct(sumC, inC, xs);
    sumD = plusProduct(sumD, inD, xs);
    const upper = plusProduct(plusProduct(v128.load(y + i), inA, xA), inB, xB);
    v128.store(y + i, plusProduct(plusProduct(upper, inC, xC), inD, xD));
  }
  v128.store(y + own, f64x2.add(v128.load(y + own), f64x2(total(sumA), total(sumB))));
  v128.store(y + own, f64x2.add(v128.load(y + own, 16), f64x2(total(sumC), total(sumD))), 16);
}

/** Y += A X, for `count` vectors that lie `size` apart. Each strip serves them all while it is in the cache. */
export function addSymmetricProduct(matrix: usize, size: usize, x: usize, y: usize, count: usize): void {
  for (let bytes: usize = 32; bytes <= size * 8; matrix += 4 * bytes, bytes += 32) {
    for (let k: usize = 0; k < count; k++) addStripProduct(matrix, bytes, x + k * size * 8, y + k * size * 8);
  }
}

// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
function addTwoMultiples(row: usize, v: usize, ofV: f64, w: usize, ofW: f64, start: usize, end: usize): void {
  const vs = f64x2.splat(ofV);
  const ws = f64x2.splat(ofW);
  for (let i = start; i < end; i += 32) {
    v128.store(row + i, plusProduct(plusProduct(v128.load(row + i), vs, v128.load(v + i)), ws, v128.load(w + i)));
    const next = plusProduct(v128.load(row + i, 16), vs, v128.load(v + i, 16));
    v128.store(row + i, plusProduct(next, ws, v128.load(w + i, 16)), 16);
  }
}

/** A -= v w' + w v' */
export function subtractRankTwo(matrix: usize, size: usize, v: usize, w: usize): void {
  for (let i: usize = 0; i < size; i++) {
    const own = (i & ~3) * 8;
    const ofV = -load<f64>(w + i * 8);
    const ofW = -load<f64>(v + i * 8);
    addTwoMultiples(matrix, v, ofV, w, ofW, 0, own);
    addTwoMultiples(matrix, v, ofV / 2, w, ofW / 2, own, own + 32);
    matrix += own + 32;
  }
}
