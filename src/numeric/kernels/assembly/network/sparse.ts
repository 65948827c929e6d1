import { plusProduct } from './single';

/** The bytes of a row that eight registers hold. */
export const STRIP: usize = 128;
/** With fewer terms, finding the zeros costs more than it saves. */
export const LEAST_DEPTH: usize = 32;

/** A bit for each of up to 64 numbers that is not zero. */
function nonZeros(a: usize, step: usize, count: usize): u64 {
  let bits: u64 = 0;
  if (step == 4) {
    for (let i: usize = 0; i < count; i += 4) bits |= u64(i32x4.bitmask(f32x4.ne(v128.load(a + 4 * i), f32x4.splat(0)))) << i;
    return bits & (~u64(0) >> (64 - count));
  }
  for (let at = a + count * step; at > a; ) {
    at -= step;
    bits = bits + bits + u64(load<u32>(at) << 1 != 0);
  }
  return bits;
}

/** to = from + the rows of `b` that `bits` name, each times its number in `factors`, in one strip. */
function addTerms(to: usize, from: usize, factors: usize, step: usize, rows: usize, pitch: usize, bits: u64): void {
  let a = v128.load(from);
  let b = v128.load(from, 16);
  let c = v128.load(from, 32);
  let d = v128.load(from, 48);
  let e = v128.load(from, 64);
  let f = v128.load(from, 80);
  let g = v128.load(from, 96);
  let h = v128.load(from, 112);
  for (; bits; bits &= bits - 1) {
    const term = usize(ctz(bits));
    const factor = v128.load32_splat(factors + term * step);
    const row = rows + term * pitch;
    a = plusProduct(a, factor, v128.load(row));
    b = plusProduct(b, factor, v128.load(row, 16));
    // Without these stores V8 would load all eight first, and run out of registers.
    v128.store(to, a);
    v128.store(to, b, 16);
    c = plusProduct(c, factor, v128.load(row, 32));
    d = plusProduct(d, factor, v128.load(row, 48));
    e = plusProduct(e, factor, v128.load(row, 64));
    f = plusProduct(f, factor, v128.load(row, 80));
    g = plusProduct(g, factor, v128.load(row, 96));
    h = plusProduct(h, factor, v128.load(row, 112));
  }
  v128.store(to, a);
  v128.store(to, b, 16);
  v128.store(to, c, 32);
  v128.store(to, d, 48);
  v128.store(to, e, 64);
  v128.store(to, f, 80);
  v128.store(to, g, 96);
  v128.store(to, h, 112);
}

/** One row of `multiply`, in its whole strips, skipping the zeros of `a`. The terms are added in the same order. */
export function multiplyRow(out: usize, start: usize, a: usize, depthStep: usize, b: usize, pitch: usize, depth: usize): void {
  for (let first: usize = 0; first < depth; first += 64, start = out) {
    const factors = a + first * depthStep;
    const bits = nonZeros(factors, depthStep, min(64, depth - first));
    for (let column: usize = 0; column + STRIP <= pitch; column += STRIP)
      addTerms(out + column, start + column, factors, depthStep, b + first * pitch + column, pitch, bits);
  }
}
