// The distances and gradients of multidimensional scaling. Pairs of points, each pair two 16-bit indices. A point is
// `width` coordinates, an even number, side by side.
import { plusProduct, total } from './vector';

export function pairLengths(pairs: usize, count: usize, points: usize, width: usize, lengths: usize): void {
  const bytes = width * 8;
  for (let k: usize = 0; k < count; k++) {
    const a = points + usize(load<u16>(pairs + k * 4)) * bytes;
    const b = points + usize(load<u16>(pairs + k * 4, 2)) * bytes;
    let squares = f64x2.splat(0);
    for (let j: usize = 0; j < bytes; j += 16) {
      const difference = f64x2.sub(v128.load(a + j), v128.load(b + j));
      squares = plusProduct(squares, difference, difference);
    }
    store<f64>(lengths + k * 8, sqrt(total(squares)));
  }
}

/** Adds to each pair's two points the gradient of its length, times its `slack` plus `stiffness` times that length. */
export function addPairForces(
  pairs: usize, count: usize, points: usize, width: usize, lengths: usize, slack: usize, stiffness: f64, forces: usize,
): void {
  const bytes = width * 8;
  for (let k: usize = 0; k < count; k++) {
    const length = load<f64>(lengths + k * 8);
    if (length == 0) continue;
    const weight = f64x2.splat(load<f64>(slack + k * 8) / length + stiffness);
    let a = usize(load<u16>(pairs + k * 4)) * bytes;
    let b = usize(load<u16>(pairs + k * 4, 2)) * bytes;
    for (const end = a + bytes; a < end; a += 16, b += 16) {
      const force = f64x2.mul(weight, f64x2.sub(v128.load(points + a), v128.load(points + b)));
      v128.store(forces + a, f64x2.add(v128.load(forces + a), force));
      v128.store(forces + b, f64x2.sub(v128.load(forces + b), force));
    }
  }
}
