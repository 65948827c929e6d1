// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
function lessProduct(rest: v128, a: v128, b: v128): v128 {
  return f64x2.sub(rest, f64x2.mul(a, b));
}

/**
 * Solves R'x = b in place for entries `first` to `end` of eight interleaved vectors, whose earlier entries are zero.
 * The upper triangle R is packed by columns.
 */
export function substituteEight(triangle: usize, vectors: usize, first: usize, end: usize): void {
  for (let j = first; j < end; j++) {
    const own = vectors + j * 64;
    let a = v128.load(own);
    let b = v128.load(own, 16);
    let c = v128.load(own, 32);
    let d = v128.load(own, 48);
    let entry = triangle + (j * (j + 1) + 2 * first) * 4;
    for (let known = vectors + first * 64; known < own; known += 64, entry += 8) {
      const factor = v128.load64_splat(entry);
      a = lessProduct(a, factor, v128.load(known));
      b = lessProduct(b, factor, v128.load(known, 16));
      c = lessProduct(c, factor, v128.load(known, 32));
      d = lessProduct(d, factor, v128.load(known, 48));
    }
    const diagonal = v128.load64_splat(entry);
    v128.store(own, f64x2.div(a, diagonal));
    v128.store(own, f64x2.div(b, diagonal), 16);
    v128.store(own, f64x2.div(c, diagonal), 32);
    v128.store(own, f64x2.div(d, diagonal), 48);
  }
}
