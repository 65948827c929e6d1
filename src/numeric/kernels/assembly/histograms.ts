// A histogram is a weight and a sum for each bin, side by side. A quad is one row's bins of four inputs, a byte each.

// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
function addTo(place: usize, pair: v128): void {
  v128.store(place, f64x2.add(v128.load(place), pair));
}

/** Adds each listed row's pair to its bin in four histograms, which together stay in the nearest cache. */
export function addToBins(quads: usize, rows: usize, pairs: usize, count: usize, a: usize, b: usize, c: usize, d: usize): void {
  for (const end = rows + count * 4; rows < end; rows += 4, pairs += 16) {
    const quad = usize(load<u32>(quads + usize(load<u32>(rows)) * 4));
    const pair = v128.load(pairs);
    addTo(a + ((quad << 4) & 0xff0), pair);
    addTo(b + ((quad >> 4) & 0xff0), pair);
    addTo(c + ((quad >> 12) & 0xff0), pair);
    addTo(d + ((quad >> 20) & 0xff0), pair);
  }
}

/** Keeps in `rows` those whose bin is at most `cut` or is `also`, moves the others to `rest`, and counts the first. */
export function divideRows(bins: usize, rows: usize, count: usize, rest: usize, cut: u32, also: u32): usize {
  let kept = rows;
  for (let at = rows, end = rows + count * 4; at < end; at += 4) {
    const row = load<u32>(at);
    const bin = u32(load<u8>(bins + usize(row) * 4));
    const step = (usize(bin <= cut) | usize(bin == also)) << 2;
    store<u32>(kept, row);
    store<u32>(rest, row);
    kept += step;
    rest += 4 - step;
  }
  return (kept - rows) / 4;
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
