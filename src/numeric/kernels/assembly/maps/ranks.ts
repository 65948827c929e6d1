import { plusProduct } from '../network/single';

// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
function plusSquare(sum: v128, a: v128, b: v128): v128 {
  const difference = f32x4.sub(a, b);
  return plusProduct(sum, difference, difference);
}

/** The squared distances, in single precision, from one of the points to all. They lie in tiles of 16. */
export function squaresFromPoint(point: usize, tiles: usize, width: usize, tileCount: usize, out: usize): void {
  const first = tiles + (point / 16) * width * 64 + (point % 16) * 4;
  for (let tile = tiles, end = out + tileCount * 64; out < end; out += 64) {
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let at = first, last = first + width * 64; at < last; at += 64, tile += 64) {
      const x = v128.load32_splat(at);
      a = plusSquare(a, v128.load(tile), x);
      b = plusSquare(b, v128.load(tile, 16), x);
      c = plusSquare(c, v128.load(tile, 32), x);
      d = plusSquare(d, v128.load(tile, 48), x);
    }
    v128.store(out, a);
    v128.store(out, b, 16);
    v128.store(out, c, 32);
    v128.store(out, d, 48);
  }
}

/** How many of the values, which fill tiles of 16, are under the limit. */
export function countUnder(values: usize, tileCount: usize, limit: f32): i32 {
  const limits = f32x4.splat(limit);
  let counts = i32x4.splat(0);
  for (let at = values, end = values + tileCount * 64; at < end; at += 64) {
    const low = i32x4.add(f32x4.lt(v128.load(at), limits), f32x4.lt(v128.load(at, 16), limits));
    const high = i32x4.add(f32x4.lt(v128.load(at, 32), limits), f32x4.lt(v128.load(at, 48), limits));
    counts = i32x4.sub(counts, i32x4.add(low, high));
  }
  return i32x4.extract_lane(counts, 0) + i32x4.extract_lane(counts, 1) + i32x4.extract_lane(counts, 2) + i32x4.extract_lane(counts, 3);
}
