import { exponentials } from './exponential';

/**
 * Turns `k` columns of scores, `height` apart, into shares of 1 in the first `count` rows. Each row's greatest score
 * goes to `tops`, and to `rests` the sum of the others' exponentials over its own. `height` is even.
 */
export function softmax(scores: usize, k: usize, height: usize, count: usize, tops: usize, rests: usize): void {
  const bytes = height * 8;
  const end = scores + k * bytes;
  for (let row: usize = 0; row < count * 8; row += 16) {
    let top = f64x2.splat(-Infinity);
    for (let at = scores + row; at < end; at += bytes) top = f64x2.pmax(top, v128.load(at));
    let rest = f64x2.splat(0);
    let isTopPassed = rest;
    for (let at = scores + row; at < end; at += bytes) {
      const lag = f64x2.sub(v128.load(at), top);
      const isTop = v128.andnot(f64x2.eq(lag, f64x2.splat(0)), isTopPassed);
      const share = exponentials(lag);
      v128.store(at, share);
      rest = f64x2.add(rest, v128.andnot(share, isTop));
      isTopPassed = v128.or(isTopPassed, isTop);
    }
    const scale = f64x2.div(f64x2.splat(1), f64x2.add(f64x2.splat(1), rest));
    for (let at = scores + row; at < end; at += bytes) v128.store(at, f64x2.mul(v128.load(at), scale));
    v128.store(tops + row, top);
    v128.store(rests + row, rest);
  }
}
