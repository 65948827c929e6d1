import { plusProduct } from './network/single';

/**
 * A quick test in single precision of which points may be near. A tile holds 16 points: their starting values, then
 * `width` coordinates. A point passes if its starting value plus its product with `query` is under `limit`. Returns
 * the first tile from `start` in which any passes, or `end`, and writes a bit for each that does to `passed`.
 */
export function screenTiles(query: usize, tiles: usize, width: usize, start: usize, end: usize, limit: f32, passed: usize): usize {
  const limits = f32x4.splat(limit);
  const queryEnd = query + width * 4;
  let tile = tiles + start * (width + 1) * 64;
  for (let i = start; i < end; i++) {
    let a = v128.load(tile);
    let b = v128.load(tile, 16);
    let c = v128.load(tile, 32);
    let d = v128.load(tile, 48);
    tile += 64;
    for (let at = query; at < queryEnd; at += 4, tile += 64) {
      const x = v128.load32_splat(at);
      a = plusProduct(a, v128.load(tile), x);
      b = plusProduct(b, v128.load(tile, 16), x);
      c = plusProduct(c, v128.load(tile, 32), x);
      d = plusProduct(d, v128.load(tile, 48), x);
    }
    const low = i16x8.narrow_i32x4_s(f32x4.lt(a, limits), f32x4.lt(b, limits));
    const high = i16x8.narrow_i32x4_s(f32x4.lt(c, limits), f32x4.lt(d, limits));
    const bits = i8x16.bitmask(i8x16.narrow_i16x8_s(low, high));
    if (bits) {
      store<i32>(passed, bits);
      return i;
    }
  }
  return end;
}
