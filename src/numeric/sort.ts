import { takeNumbers } from './indices';

// Each loop has a function to itself. Most sorts run in a fresh worker, where small functions are compiled soonest.

const DIGIT_BITS = 11;
const DIGITS = 1 << DIGIT_BITS;
const MOST_FOR_INSERTION = 256;

const starts = new Int32Array(DIGITS);

function countDigits(keys: Int32Array, shift: number): void {
  for (let i = 0; i < keys.length; i++) starts[(keys[i] >>> shift) & (DIGITS - 1)]++;
}

function turnCountsToStarts(): void {
  for (let digit = 0, start = 0; digit < DIGITS; digit++) {
    const count = starts[digit];
    starts[digit] = start;
    start += count;
  }
}

function scatterByDigit(
  order: Int32Array,
  keys: Int32Array,
  shift: number,
  nextOrder: Int32Array,
  nextKeys: Int32Array,
): void {
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    const to = starts[(key >>> shift) & (DIGITS - 1)]++;
    nextKeys[to] = key;
    nextOrder[to] = order[i];
  }
}

/** A stable radix sort of `order` by `keys`, read as unsigned, which travel with it. Returns both, sorted. */
function radixSort(order: Int32Array, keys: Int32Array): [Int32Array, Int32Array] {
  let nextOrder: Int32Array = new Int32Array(order.length);
  let nextKeys: Int32Array = new Int32Array(order.length);
  for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
    starts.fill(0);
    countDigits(keys, shift);
    if (starts[(keys[0] >>> shift) & (DIGITS - 1)] === keys.length) continue;
    turnCountsToStarts();
    scatterByDigit(order, keys, shift, nextOrder, nextKeys);
    [order, nextOrder, keys, nextKeys] = [nextOrder, order, nextKeys, keys];
  }
  return [order, keys];
}

const bits = new DataView(new ArrayBuffer(8));

/** Half of each value's bits, changed so that they sort as the values do. */
function sortKeys(values: Float64Array, order: Int32Array, half: 'high' | 'low'): Int32Array {
  const keys = new Int32Array(order.length);
  const [offset, sign] = half === 'high' ? [0, 1 << 31] : [4, 0];
  for (let i = 0; i < order.length; i++) {
    bits.setFloat64(0, values[order[i]] + 0); // Adding zero turns -0 into 0.
    keys[i] = bits.getInt32(offset) ^ ((bits.getInt32(0) >> 31) | sign);
  }
  return keys;
}

/** Sorts a short range of the indices `order` by their values, keeping the order of equals. */
export function insertionSort(values: Float64Array, order: Int32Array, start: number, end: number): void {
  for (let i = start + 1; i < end; i++) {
    const index = order[i];
    let j = i;
    for (; j > start && values[order[j - 1]] > values[index]; j--) order[j] = order[j - 1];
    order[j] = index;
  }
}

/** Sorts the short runs of equal keys, and lists where the long ones start and end. */
function settleRuns(values: Float64Array, order: Int32Array, keys: Int32Array, long: number[][]): void {
  for (let start = 0, end = 1; start < order.length; start = end++) {
    while (end < order.length && keys[end] === keys[start]) end++;
    if (end - start > MOST_FOR_INSERTION) long.push([start, end]);
    else if (end - start > 1) insertionSort(values, order, start, end);
  }
}

function listPresent(values: Float64Array, into: Int32Array): number {
  let count = 0;
  for (let i = 0; i < values.length; i++) if (!Number.isNaN(values[i])) into[count++] = i;
  return count;
}

/** The indices of the values that are not NaN, by ascending value and then by index. Linear time. */
export function ascendingOrder(values: Float64Array): Int32Array {
  const room = new Int32Array(values.length);
  const count = listPresent(values, room);
  const present = count < room.length ? room.slice(0, count) : room;
  if (count <= MOST_FOR_INSERTION) {
    insertionSort(values, present, 0, count);
    return present;
  }
  const [order, keys] = radixSort(present, sortKeys(values, present, 'high'));
  // The high halves settle most of the order. What is left are runs that differ only in their low halves.
  const long: number[][] = [];
  settleRuns(values, order, keys, long);
  for (const [start, end] of long) {
    const run = order.slice(start, end);
    order.set(radixSort(run, sortKeys(values, run, 'low'))[0], start);
  }
  return order;
}

/** The values that are not NaN, ascending. */
export const sortedPresent = (values: Float64Array) => takeNumbers(values, ascendingOrder(values));
