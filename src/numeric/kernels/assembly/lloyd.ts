import { squaredDistances } from './distances';
import { addMultiple, plusProduct, total } from './vector';

// Rows, centres and sums are stored one after another, `width` values each, and `width` is a multiple of 4.

// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
function distance(a: usize, b: usize, bytes: usize): f64 {
  let even = f64x2.splat(0);
  let odd = even;
  for (let i: usize = 0; i < bytes; i += 32) {
    const first = f64x2.sub(v128.load(a + i), v128.load(b + i));
    const second = f64x2.sub(v128.load(a + i, 16), v128.load(b + i, 16));
    even = plusProduct(even, first, first);
    odd = plusProduct(odd, second, second);
  }
  return sqrt(total(f64x2.add(even, odd)));
}

/** Sets each row's upper bound to its distance from its own centre. */
export function tightenBounds(rows: usize, count: usize, width: usize, centres: usize, labels: usize, bounds: usize): void {
  const bytes = width * 8;
  for (let i: usize = 0; i < count; i++)
    store<f64>(bounds + i * 16, distance(rows + i * bytes, centres + usize(load<u32>(labels + i * 4)) * bytes, bytes));
}

/** Loosens the bounds by the centres' drift, and lists the rows whose bounds no longer prove that they stay. */
function listDoubtful(count: usize, labels: usize, bounds: usize, states: usize, list: usize): usize {
  for (let i: usize = 0; i < count; i++) {
    const state = states + usize(load<u32>(labels + i * 4)) * 32;
    const upper = load<f64>(bounds + i * 16) + load<f64>(state);
    const lower = load<f64>(bounds + i * 16, 8) - load<f64>(state, 8);
    store<f64>(bounds + i * 16, upper);
    store<f64>(bounds + i * 16, lower, 8);
    store<u32>(list, u32(i));
    list += ((usize(upper < lower) | usize(upper < load<f64>(state, 16))) ^ 1) * 4;
  }
  return list;
}

/** Makes the listed rows' upper bounds exact, and keeps in the list those that are still in doubt. */
function keepDoubtful(
  rows: usize, bytes: usize, centres: usize, labels: usize, bounds: usize, states: usize, list: usize, end: usize,
): usize {
  for (let at = list; at < end; at += 4) {
    const i = usize(load<u32>(at));
    const own: usize = load<u32>(labels + i * 4);
    const exact = distance(rows + i * bytes, centres + own * bytes, bytes);
    store<f64>(bounds + i * 16, exact);
    store<u32>(list, u32(i));
    list += ((usize(exact < load<f64>(bounds + i * 16, 8)) | usize(exact < load<f64>(states + own * 32, 16))) ^ 1) * 4;
  }
  return list;
}

/**
 * Gives each row to its nearest centre, skipping those whose bounds prove that they stay (Hamerly, 2010), and
 * returns how many moved. A row's `bounds` are at least its distance to its own centre, and at most that to any
 * other. A centre's `states` are how far it drifted, how far any other did, half its distance to the nearest, and
 * its size. `across` holds the centres by columns, `lanes` to a column. Rows are sifted through
 * `list`, not by branches, so that the processor fetches many at once.
 */
export function reassignRows(
  rows: usize, count: usize, width: usize, centres: usize, labels: usize, bounds: usize,
  k: usize, across: usize, lanes: usize, states: usize, sums: usize, measured: usize, list: usize,
): u32 {
  const bytes = width * 8;
  const end = keepDoubtful(rows, bytes, centres, labels, bounds, states, list, listDoubtful(count, labels, bounds, states, list));
  let moved: u32 = 0;
  for (; list < end; list += 4) {
    const i = usize(load<u32>(list));
    const own: usize = load<u32>(labels + i * 4);
    const state = states + own * 32;
    const bound = bounds + i * 16;
    const row = rows + i * bytes;
    const least = squaredDistances(row, across, width, lanes, measured);
    let nearest: usize = 0;
    for (let c = k; c-- > 0; ) nearest = select<usize>(c, nearest, load<f64>(measured + c * 8) == least);
    let second = f64x2.splat(Infinity);
    const nearestLane = i64x2.splat(nearest);
    for (let c: usize = 0, lane = i64x2(0, 1); c < k; c += 2, lane = i64x2.add(lane, i64x2.splat(2))) {
      // All bits set is NaN, which pmin passes over.
      second = f64x2.pmin(second, v128.or(v128.load(measured + c * 8), i64x2.eq(lane, nearestLane)));
    }
    store<f64>(bound, sqrt(least));
    store<f64>(bound, sqrt(min(f64x2.extract_lane(second, 0), f64x2.extract_lane(second, 1))), 8);
    if (nearest == own) continue;
    store<u32>(labels + i * 4, u32(nearest));
    addMultiple(sums + own * bytes, row, -1, bytes);
    addMultiple(sums + nearest * bytes, row, 1, bytes);
    store<f64>(state, load<f64>(state, 24) - 1, 24);
    store<f64>(states + nearest * 32, load<f64>(states + nearest * 32, 24) + 1, 24);
    moved++;
  }
  return moved;
}
