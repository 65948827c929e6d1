import type { Running } from '../../core/work';
import { blocksOf, countBelow } from '../../numeric/indices';
import { randomStream } from '../../numeric/random';
import { sortedPresent } from '../../numeric/sort';
import { extent } from '../../numeric/summary';

/** Values take the bins below this one. */
export const GAP_BIN = 255;
/** The bins made by halving rows. The rest go where values lie far apart, as in a long tail. */
const BINS_BY_ROWS = 192;
const MOST_SORTED = 200_000;
/** Settles ties that rounding would otherwise settle differently in other units. */
export const TIE_TOLERANCE = 1 + 1e-9;

/** At least `low` and below `high`, even where they are neighbouring doubles. */
function midway(low: number, high: number): number {
  const middle = low + (high / 2 - low / 2) * TIE_TOLERANCE;
  return middle < high ? middle : low;
}

/** Adds values to `seen` until they outnumber the bins. The last two need no looking up, which suits dummies. */
function collect(values: Float64Array, seen: Set<number>): void {
  for (let i = 0, last = NaN, other = NaN; i < values.length; i++) {
    const value = values[i];
    if (value === last || value === other || Number.isNaN(value)) continue;
    if (seen.add(value).size > GAP_BIN) return;
    other = last;
    last = value;
  }
}

/** The distinct values, ascending, if there is a bin for each. */
function* fewValues(values: Float64Array): Running<Float64Array | undefined> {
  const seen = new Set<number>();
  for (const [start, end] of blocksOf(values.length, MOST_SORTED)) {
    collect(values.subarray(start, end), seen);
    if (seen.size > GAP_BIN) return undefined;
    yield;
  }
  return Float64Array.from(seen).sort();
}

/** A long column is represented by its extremes and one random value from each stretch of rows. */
function sampleOf(values: Float64Array): Float64Array {
  if (values.length <= MOST_SORTED) return values;
  const present = new Float64Array(values.length);
  let count = 0;
  for (let i = 0; i < values.length; i++) if (!Number.isNaN(values[i])) present[count++] = values[i];
  if (count <= MOST_SORTED) return values;
  const random = randomStream(0);
  const sample = new Float64Array(MOST_SORTED + 2);
  for (let i = 0; i < MOST_SORTED; i++) sample[i] = present[Math.floor(((i + random.uniform()) * count) / MOST_SORTED)];
  sample.set(extent(values), MOST_SORTED);
  return sample;
}

/** Where bins start, found by cutting the fullest bin again and again, and then the widest. Ties stay together. */
function binStarts(sorted: Float64Array): number[] {
  const starts = [0, sorted.length];
  while (starts.length <= GAP_BIN) {
    const byRows = starts.length <= BINS_BY_ROWS;
    let neediest = -1;
    let greatest = 0;
    for (let bin = 0; bin + 1 < starts.length; bin++) {
      const rows = starts[bin + 1] - starts[bin];
      const width = sorted[starts[bin + 1] - 1] - sorted[starts[bin]];
      const need = byRows ? rows : width * Math.sqrt(rows);
      if (width > 0 && need > greatest * TIE_TOLERANCE) [neediest, greatest] = [bin, need];
    }
    if (neediest < 0) break;
    const bin = sorted.subarray(starts[neediest], starts[neediest + 1]);
    let cut = countBelow(bin, byRows ? bin[bin.length >> 1] : midway(bin[0], bin[bin.length - 1]));
    if (cut === 0) while (bin[cut] === bin[0]) cut++;
    starts.splice(neediest + 1, 0, starts[neediest] + cut);
  }
  return starts.slice(1, -1);
}

/** Ascending boundaries between a column's bins. A value's bin is the number of them that lie below it. */
export function* binEdgesOf(values: Float64Array): Running<Float64Array> {
  const few = yield* fewValues(values);
  if (few) return few.subarray(1).map((value, i) => midway(few[i], value));
  const sample = sampleOf(values);
  yield;
  const sorted = sortedPresent(sample);
  return Float64Array.from(binStarts(sorted), (start) => midway(sorted[start - 1], sorted[start]));
}
