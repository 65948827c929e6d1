import { codesByGroup, numbersByGroup, startsOf } from './groups';

// One figure for each group, in passes over all the rows. Each skips NaN, and gives NaN for a group with nothing else.

/** Each row's group, from 0 to `count - 1`. */
export interface Groups {
  groupOf: Int32Array;
  count: number;
}

/** For each group, the sum of its values less its `centres` entry, and then their number: side by side for the cache. */
function sumsAndCounts(values: Float64Array, { groupOf, count }: Groups, centres?: Float64Array): Float64Array {
  const pairs = new Float64Array(2 * count);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value)) continue;
    const group = groupOf[row];
    pairs[2 * group] += centres ? value - centres[group] : value;
    pairs[2 * group + 1]++;
  }
  return pairs;
}

function fromPairs(pairs: Float64Array, figure: (sum: number, count: number, group: number) => number): Float64Array {
  const figures = new Float64Array(pairs.length / 2);
  for (let group = 0; group < figures.length; group++)
    figures[group] = figure(pairs[2 * group], pairs[2 * group + 1], group);
  return figures;
}

export const groupCounts = (values: Float64Array, groups: Groups) =>
  fromPairs(sumsAndCounts(values, groups), (_sum, count) => count);

export const groupSums = (values: Float64Array, groups: Groups) =>
  fromPairs(sumsAndCounts(values, groups), (sum, count) => (count ? sum : NaN));

/** Refined by a second pass, so that a constant's mean is that constant. */
export function groupMeans(values: Float64Array, groups: Groups): Float64Array {
  const rough = fromPairs(sumsAndCounts(values, groups), (sum, count) => sum / count);
  return fromPairs(sumsAndCounts(values, groups, rough), (rest, count, group) => rough[group] + rest / count);
}

function squaredDeviations(values: Float64Array, groupOf: Int32Array, means: Float64Array): Float64Array {
  const squares = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const deviation = values[row] - means[groupOf[row]];
    squares[row] = deviation * deviation;
  }
  return squares;
}

/** Divides by n - 1. */
export function groupDeviations(values: Float64Array, groups: Groups): Float64Array {
  const squares = squaredDeviations(values, groups.groupOf, groupMeans(values, groups));
  return fromPairs(sumsAndCounts(squares, groups), (sum, count) => (count > 1 ? Math.sqrt(sum / (count - 1)) : NaN));
}

/** The greatest values for the sign 1, and the least for -1. */
export function groupExtremes(values: Float64Array, { groupOf, count }: Groups, sign: 1 | -1): Float64Array {
  const extremes = new Float64Array(count).fill(-sign * Infinity);
  for (let row = 0; row < values.length; row++)
    if (sign * values[row] > sign * extremes[groupOf[row]]) extremes[groupOf[row]] = values[row];
  return extremes.map((value) => (Number.isFinite(value) ? value : NaN));
}

/** Hoare's quickselect: reorders `start` to `end` so that no greater value is before `place` and no lesser one after. */
export function selectInPlace(values: Float64Array, start: number, end: number, place: number): number {
  // The pivot's place wanders, so that no order of the values is slow.
  for (let low = start, high = end - 1, turn = 0.5; low < high; turn = turn > 0.382 ? turn - 0.382 : turn + 0.618) {
    const pivot = values[low + ((turn * (high - low)) | 0)];
    let i = low;
    let j = high;
    while (i <= j) {
      while (values[i] < pivot) i++;
      while (values[j] > pivot) j--;
      if (i > j) break;
      const value = values[i];
      values[i++] = values[j];
      values[j--] = value;
    }
    if (place <= j) high = j;
    else if (place >= i) low = i;
    else break;
  }
  return values[place];
}

/** It reorders the values from `start` to `end`. */
function medianIn(values: Float64Array, start: number, given: number): number {
  let end = start;
  for (let i = start; i < given; i++) if (!Number.isNaN(values[i])) values[end++] = values[i];
  if (end === start) return NaN;
  const middle = (start + end) >>> 1;
  const high = selectInPlace(values, start, end, middle);
  if ((end - start) % 2) return high;
  let low = values[start];
  for (let i = start + 1; i < middle; i++) if (values[i] > low) low = values[i];
  return low === high ? low : 0.5 * low + 0.5 * high;
}

export function groupMedians(values: Float64Array, { groupOf, count }: Groups): Float64Array {
  const starts = startsOf(groupOf, count);
  const grouped = numbersByGroup(values, groupOf, starts);
  const medians = new Float64Array(count);
  for (let group = 0; group < count; group++) medians[group] = medianIn(grouped, starts[group], starts[group + 1]);
  return medians;
}

/** How many different `kinds` each group has, besides the kind `skipped`. */
export function groupDistinctCounts(kinds: Groups, skipped: number, { groupOf, count }: Groups): Float64Array {
  const starts = startsOf(groupOf, count);
  const grouped = codesByGroup(kinds.groupOf, groupOf, starts);
  const lastSeenIn = new Int32Array(kinds.count).fill(-1);
  const counts = new Float64Array(count);
  for (let group = 0; group < count; group++) {
    let distinct = 0;
    for (let at = starts[group]; at < starts[group + 1]; at++) {
      const kind = grouped[at];
      distinct += Number(lastSeenIn[kind] !== group && kind !== skipped);
      lastSeenIn[kind] = group;
    }
    counts[group] = distinct;
  }
  return counts;
}

/** The medians of groups whose `sizes` are known, in one walk through values that ascend and have no gaps. */
export function groupMediansOfSorted(sorted: Float64Array, groupOf: Int32Array, sizes: Int32Array): Float64Array {
  const medians = new Float64Array(sizes.length).fill(NaN);
  // Twice the distance to the middle, which is 0 at the middle value, or 1 and then -1 at the middle two.
  const toMiddle = sizes.map((size) => size + 1);
  for (let i = 0; i < sorted.length; i++) {
    const group = groupOf[i];
    const distance = (toMiddle[group] -= 2);
    if (distance === 0 || distance === 1) medians[group] = sorted[i];
    else if (distance === -1 && medians[group] !== sorted[i]) medians[group] = 0.5 * medians[group] + 0.5 * sorted[i];
  }
  return medians;
}
