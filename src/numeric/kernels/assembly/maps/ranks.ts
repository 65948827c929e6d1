import { squaresRow } from '../support-vectors';

/** The squared distances, in single precision, from one of the points to all. They lie in tiles of 16. */
export function squaresFromPoint(point: usize, tiles: usize, width: usize, tileCount: usize, out: usize): void {
  squaresRow(tiles + (point / 16) * width * 64 + (point % 16) * 4, tiles, width, tileCount * 16, out);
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
