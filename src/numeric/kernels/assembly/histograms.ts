// A histogram is a weight and a sum for each bin, side by side. A row's bins are bytes and lie together, so that a few
// scattered rows take few cache lines.

// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
function addTo(first: usize, bin: u8, pair: v128): void {
  const place = first + (usize(bin) << 4);
  v128.store(place, f64x2.add(v128.load(place), pair));
}

// @ts-ignore
@inline
function addToGroup(
  bins: usize, stride: usize, offsets: usize, rows: usize, pairs: usize, count: usize, histogram: usize, isWide: bool,
): void {
  const a = histogram + load<u32>(offsets);
  const b = histogram + load<u32>(offsets, 4);
  const c = histogram + load<u32>(offsets, 8);
  const d = histogram + load<u32>(offsets, 12);
  const e = histogram + load<u32>(offsets, 16);
  const f = histogram + load<u32>(offsets, 20);
  const g = histogram + load<u32>(offsets, 24);
  const h = histogram + load<u32>(offsets, 28);
  for (const end = rows + count * 4; rows < end; rows += 4, pairs += 16) {
    const row = bins + usize(load<u32>(rows)) * stride;
    const pair = v128.load(pairs);
    addTo(a, load<u8>(row), pair);
    addTo(b, load<u8>(row, 1), pair);
    addTo(c, load<u8>(row, 2), pair);
    addTo(d, load<u8>(row, 3), pair);
    if (!isWide) continue;
    addTo(e, load<u8>(row, 4), pair);
    addTo(f, load<u8>(row, 5), pair);
    addTo(g, load<u8>(row, 6), pair);
    addTo(h, load<u8>(row, 7), pair);
  }
}

/**
 * Adds each listed row's pair to its bins of a group of four or eight inputs, which stay in the nearest cache.
 * `offsets` holds the distance in bytes from the histogram's start to each input's first bin.
 */
export function addToBins(
  bins: usize, stride: usize, offsets: usize, width: usize, rows: usize, pairs: usize, count: usize, histogram: usize,
): void {
  if (width == 8) addToGroup(bins, stride, offsets, rows, pairs, count, histogram, true);
  else addToGroup(bins, stride, offsets, rows, pairs, count, histogram, false);
}

/** Writes each listed row's weight and weighted value, and adds to the weight, sum and squares about `pivot` in `totals`. */
export function gatherPairs(rows: usize, count: usize, weights: usize, values: usize, pivot: f64, pairs: usize, totals: usize): void {
  let total = load<f64>(totals);
  let sum = load<f64>(totals, 8);
  let squares = load<f64>(totals, 16);
  for (const end = rows + count * 4; rows < end; rows += 4, pairs += 16) {
    const row = usize(load<u32>(rows));
    const weight = f64(load<f32>(weights + row * 4));
    const value = load<f64>(values + row * 8);
    const distance = value - pivot;
    store<f64>(pairs, weight);
    store<f64>(pairs, weight * value, 8);
    total += weight;
    sum += weight * distance;
    squares += weight * distance * distance;
  }
  store<f64>(totals, total);
  store<f64>(totals, sum, 8);
  store<f64>(totals, squares, 16);
}

/** Adds `step` times each weight of `part` to the same bin's sum. */
export function raiseBins(histogram: usize, part: usize, step: f64, bytes: usize): void {
  for (let i: usize = 0; i < bytes; i += 16) store<f64>(histogram + i, load<f64>(histogram + i, 8) + step * load<f64>(part + i), 8);
}

/**
 * Finds the occupied bin before which a cut gains most, or -1 if none gains more than `bar`. A later cut must gain
 * `tieFactor` times an earlier one. The left side starts with `left` and `sum`. Its weight and the gain are written to `found`.
 */
export function bestCut(
  bins: usize, count: i32, left: f64, sum: f64, weight: f64, mean: f64, least: f64, bar: f64, tieFactor: f64, found: usize,
): i32 {
  const start = left;
  let best = -1;
  bar /= weight;
  const weights = f64x2.splat(weight);
  const means = f64x2.splat(mean);
  for (let bin = 0; bin < count; bin++, bins += 16) {
    // Most cuts are under the bar, and are passed over two at a time.
    const bars = f64x2.splat(bar);
    let before = f64x2(left, sum);
    for (; bin + 2 < count; bin += 2, bins += 32) {
      const between = f64x2.add(before, v128.load(bins));
      const lefts = v128.shuffle<f64>(before, between, 0, 2);
      const excesses = f64x2.sub(v128.shuffle<f64>(before, between, 1, 3), f64x2.mul(lefts, means));
      const needed = f64x2.mul(f64x2.mul(bars, lefts), f64x2.sub(weights, lefts));
      if (v128.any_true(f64x2.gt(f64x2.mul(excesses, excesses), needed))) break;
      before = f64x2.add(between, v128.load(bins, 16));
    }
    left = f64x2.extract_lane(before, 0);
    sum = f64x2.extract_lane(before, 1);
    const right = weight - left;
    const excess = sum - left * mean;
    const binWeight = load<f64>(bins);
    if (excess * excess > bar * left * right && binWeight > 0 && left > start && left >= least && right >= least) {
      const gain = (excess * excess * weight) / (left * right);
      store<f64>(found, left);
      store<f64>(found, gain, 8);
      bar = (gain * tieFactor) / weight;
      best = bin;
    }
    left += binWeight;
    sum += load<f64>(bins, 8);
  }
  return best;
}
