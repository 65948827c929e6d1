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
