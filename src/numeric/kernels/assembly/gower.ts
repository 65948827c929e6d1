// Gower's distances from one point to many that lie in tiles of eight (see numeric/tiles.ts). NaN is a gap.

// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
function termOf(a: v128, b: v128, cap: v128): v128 {
  return f64x2.pmin(f64x2.abs(f64x2.sub(a, b)), cap);
}

/** Half a tile, since sums and counts for a whole one would not fit in the registers. */
function measureFour(point: usize, caps: usize, tile: usize, width: usize, out: usize): void {
  let a = f64x2.splat(0);
  let b = a;
  let sharedA = a;
  let sharedB = a;
  for (let at: usize = 0; at < width * 8; at += 8, tile += 64) {
    const x = v128.load64_splat(point + at);
    const cap = v128.load64_splat(caps + at);
    const termA = termOf(v128.load(tile), x, cap);
    const termB = termOf(v128.load(tile, 16), x, cap);
    const hasA = f64x2.eq(termA, termA);
    const hasB = f64x2.eq(termB, termB);
    a = f64x2.add(a, v128.and(termA, hasA));
    b = f64x2.add(b, v128.and(termB, hasB));
    // A true lane is -1.
    sharedA = i64x2.sub(sharedA, hasA);
    sharedB = i64x2.sub(sharedB, hasB);
  }
  v128.store(out, meansOf(a, sharedA));
  v128.store(out, meansOf(b, sharedB), 16);
}

// @ts-ignore
@inline
function meansOf(sums: v128, shared: v128): v128 {
  const counts = f64x2.convert_low_i32x4_s(v128.shuffle<i32>(shared, shared, 0, 2, 0, 2));
  return v128.bitselect(f64x2.splat(1), f64x2.div(sums, counts), f64x2.eq(counts, f64x2.splat(0)));
}

/** The mean difference over the axes that both have, or 1 if they share none. No axis adds more than its cap. */
export function gowerFrom(point: usize, tiles: usize, width: usize, start: usize, end: usize, out: usize, caps: usize): void {
  for (let i = start & ~3; i < end; i += 4) {
    measureFour(point, caps, tiles + ((i & ~7) * width + (i & 4)) * 8, width, out + i * 8);
  }
}
