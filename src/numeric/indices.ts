/** 0, 1, ..., count - 1. */
export function sequence(count: number, first = 0): Int32Array {
  const indices = new Int32Array(count);
  for (let i = 0; i < count; i++) indices[i] = first + i;
  return indices;
}

/** The indices below `count` that pass the test, ascending. */
export function indicesWhere(count: number, test: (index: number) => boolean | number): Int32Array {
  const indices = new Int32Array(count);
  let found = 0;
  for (let i = 0; i < count; i++) if (test(i)) indices[found++] = i;
  return found === count ? indices : indices.slice(0, found);
}

export function takeNumbers(values: Float64Array, indices: Int32Array): Float64Array {
  const taken = new Float64Array(indices.length);
  for (let i = 0; i < indices.length; i++) taken[i] = values[indices[i]];
  return taken;
}

export function takeCodes(codes: Int32Array, indices: Int32Array): Int32Array {
  const taken = new Int32Array(indices.length);
  for (let i = 0; i < indices.length; i++) taken[i] = codes[indices[i]];
  return taken;
}

/** How many items of an ascending list are less than `value`. */
export function countBelow(sorted: ArrayLike<number>, value: number): number {
  let low = 0;
  // Without a branch on the comparison, which no processor could predict.
  for (let left = sorted.length; left > 0; left >>>= 1) {
    low += ((left + 1) >>> 1) & -+(sorted[low + ((left - 1) >>> 1)] < value);
  }
  return low;
}

/** [start, end) ranges of at most `size` that cover `count` items. */
export const blocksOf = (count: number, size: number) =>
  Array.from({ length: Math.ceil(count / size) }, (_, i) => [i * size, Math.min(count, (i + 1) * size)] as const);

/** As many ranges as `blocksOf` gives, of nearly equal size, so that no worker waits for another. */
export const evenBlocksOf = (count: number, size: number) =>
  blocksOf(count, Math.ceil(count / Math.ceil(count / size)) || 1);

/** Where each of the ascending `wanted` stands in the ascending `sorted`, or -1 where it is absent. */
export function placesIn(sorted: Int32Array, wanted: Int32Array): Int32Array {
  const places = new Int32Array(wanted.length);
  for (let i = 0, place = 0; i < wanted.length; i++) {
    while (place < sorted.length && sorted[place] < wanted[i]) place++;
    places[i] = sorted[place] === wanted[i] ? place : -1;
  }
  return places;
}

/**
 * Fills `rows` from `start` to `end` with the head of `spare`. Like other long loops, it has a function to itself:
 * Node 20 compiles a running loop without the code after it (on-stack replacement), then deoptimizes on every call.
 */
export function copyBack(spare: Int32Array, rows: Int32Array, start: number, end: number): void {
  if (end - start > 64) rows.set(spare.subarray(0, end - start), start);
  else for (let i = start; i < end; i++) rows[i] = spare[i - start];
}

/** The reverse of `takeNumbers`: `count` numbers, with the values at `indices` and NaN elsewhere. */
export function putNumbers(values: Float64Array, indices: Int32Array, count: number): Float64Array {
  const all = new Float64Array(count).fill(NaN);
  for (let i = 0; i < indices.length; i++) all[indices[i]] = values[i];
  return all;
}
