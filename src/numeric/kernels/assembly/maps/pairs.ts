// A map's places are pairs of single-precision numbers, x and then y.

/** The places of the two points whose numbers stand at `at`. */
// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
export function twoPlaces(places: usize, at: usize): v128 {
  return v128.load64_lane(places + (load<u32>(at, 4) << 3), v128.load64_zero(places + (load<u32>(at) << 3)), 1);
}

// @ts-ignore
@inline
export function xsOf(first: v128, second: v128): v128 {
  return v128.shuffle<f32>(first, second, 0, 2, 4, 6);
}

// @ts-ignore
@inline
export function ysOf(first: v128, second: v128): v128 {
  return v128.shuffle<f32>(first, second, 1, 3, 5, 7);
}

// @ts-ignore
@inline
export function squaredLength(x: v128, y: v128): v128 {
  return f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y));
}
