// Distances from one point to many that lie in tiles of eight (see numeric/tiles.ts). Whole tiles are measured.

// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
function plusTerm(sum: v128, a: v128, b: v128, squares: bool): v128 {
  const difference = f64x2.sub(a, b);
  return f64x2.add(sum, squares ? f64x2.mul(difference, difference) : f64x2.abs(difference));
}

// @ts-ignore
@inline
function measure(point: usize, tiles: usize, width: usize, start: usize, end: usize, out: usize, squares: bool, roots: bool): void {
  const pointEnd = point + width * 8;
  let tile = tiles + (start & ~7) * width * 8;
  for (let i = start & ~7; i < end; i += 8) {
    let a = f64x2.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let at = point; at < pointEnd; at += 8, tile += 64) {
      const x = v128.load64_splat(at);
      a = plusTerm(a, v128.load(tile), x, squares);
      b = plusTerm(b, v128.load(tile, 16), x, squares);
      c = plusTerm(c, v128.load(tile, 32), x, squares);
      d = plusTerm(d, v128.load(tile, 48), x, squares);
    }
    const to = out + i * 8;
    v128.store(to, roots ? f64x2.sqrt(a) : a);
    v128.store(to, roots ? f64x2.sqrt(b) : b, 16);
    v128.store(to, roots ? f64x2.sqrt(c) : c, 32);
    v128.store(to, roots ? f64x2.sqrt(d) : d, 48);
  }
}

export function euclideanFrom(point: usize, tiles: usize, width: usize, start: usize, end: usize, out: usize): void {
  measure(point, tiles, width, start, end, out, true, true);
}

export function manhattanFrom(point: usize, tiles: usize, width: usize, start: usize, end: usize, out: usize): void {
  measure(point, tiles, width, start, end, out, false, false);
}
