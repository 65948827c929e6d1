import { indicesWhere, takeNumbers } from './indices';

const DIGIT_BITS = 11;
const DIGIT_MASK = (1 << DIGIT_BITS) - 1;
const FEW = 256;

/** A stable radix sort of `order` by 32-bit `keys`, which travel with it. Returns both, sorted. */
function sortByKeys(order: Int32Array, keys: Uint32Array): [Int32Array, Uint32Array] {
  let nextOrder: Int32Array = new Int32Array(order.length);
  let nextKeys: Uint32Array = new Uint32Array(order.length);
  const starts = new Int32Array(DIGIT_MASK + 1);
  for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
    starts.fill(0);
    for (let i = 0; i < keys.length; i++) starts[(keys[i] >>> shift) & DIGIT_MASK]++;
    if (starts[(keys[0] >>> shift) & DIGIT_MASK] === keys.length) continue;
    for (let digit = 0, start = 0; digit <= DIGIT_MASK; digit++) {
      const count = starts[digit];
      starts[digit] = start;
      start += count;
    }
    for (let i = 0; i < keys.length; i++) {
      const to = starts[(keys[i] >>> shift) & DIGIT_MASK]++;
      nextKeys[to] = keys[i];
      nextOrder[to] = order[i];
    }
    [order, nextOrder, keys, nextKeys] = [nextOrder, order, nextKeys, keys];
  }
  return [order, keys];
}

const bits = new DataView(new ArrayBuffer(8));

/** Half of each value's bits, changed so that they sort as the values do. */
function sortKeys(values: Float64Array, order: Int32Array, half: 'high' | 'low'): Uint32Array {
  const keys = new Uint32Array(order.length);
  for (let i = 0; i < order.length; i++) {
    bits.setFloat64(0, values[order[i]] + 0); // Adding zero turns -0 into 0.
    const high = bits.getInt32(0);
    keys[i] = half === 'high' ? high ^ ((high >> 31) | 0x80000000) : bits.getInt32(4) ^ (high >> 31);
  }
  return keys;
}

function insertionSort(values: Float64Array, order: Int32Array, start: number, end: number): void {
  for (let i = start + 1; i < end; i++) {
    const index = order[i];
    let j = i;
    for (; j > start && values[order[j - 1]] > values[index]; j--) order[j] = order[j - 1];
    order[j] = index;
  }
}

/** The indices of the values that are not NaN, by ascending value and then by index. Linear time. */
export function ascendingOrder(values: Float64Array): Int32Array {
  const present = indicesWhere(values.length, (i) => !Number.isNaN(values[i]));
  if (present.length <= FEW) {
    insertionSort(values, present, 0, present.length);
    return present;
  }
  const [order, keys] = sortByKeys(present, sortKeys(values, present, 'high'));
  // The high halves settle most of the order. What is left are runs that differ only in their low halves.
  for (let start = 0, end = 1; start < order.length; start = end++) {
    while (end < order.length && keys[end] === keys[start]) end++;
    if (end - start <= FEW) insertionSort(values, order, start, end);
    else {
      const run = order.slice(start, end);
      order.set(sortByKeys(run, sortKeys(values, run, 'low'))[0], start);
    }
  }
  return order;
}

/** The values that are not NaN, ascending. */
export const sortedPresent = (values: Float64Array) => takeNumbers(values, ascendingOrder(values));
