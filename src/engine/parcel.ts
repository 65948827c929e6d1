import { transfer } from 'comlink';
import { isFlatList, isShared, type NumberArray } from '../core/memory';
import { breathe } from './runner';

/** Posting copies an array in one go, and more slowly than `slice` does. From this size on that is felt. */
const LARGE_BYTES = 1 << 20;

const hasParts = (value: unknown): value is Record<string, unknown> =>
  Array.isArray(value)
    ? !isFlatList(value)
    : value instanceof Object && Object.getPrototypeOf(value) === Object.prototype;

function largeArraysIn(value: unknown, found = new Set<NumberArray>(), seen = new Set<object>()) {
  if (ArrayBuffer.isView(value)) {
    if (value.byteLength >= LARGE_BYTES && !isShared(value)) found.add(value as NumberArray);
  } else if (hasParts(value) && !seen.has(value)) {
    seen.add(value);
    for (const part of Object.values(value)) largeArraysIn(part, found, seen);
  }
  return found;
}

/** A part that is reached along several paths stays one part. */
function withCopies(value: unknown, copies: Map<unknown, unknown>): unknown {
  if (hasParts(value) && !copies.has(value)) {
    const copy = Array.isArray(value)
      ? value.map((part) => withCopies(part, copies))
      : Object.fromEntries(Object.entries(value).map(([key, part]) => [key, withCopies(part, copies)]));
    copies.set(value, copy);
  }
  return copies.get(value) ?? value;
}

/** Plain data made ready to post. Its large arrays are copied one at a time, with room between for other requests. */
export async function parcelOf(value: unknown): Promise<unknown> {
  const copies = new Map<unknown, NumberArray>();
  for (const array of largeArraysIn(value)) {
    await breathe();
    copies.set(array, array.slice());
  }
  if (copies.size === 0) return value;
  const buffers = Array.from(copies.values(), ({ buffer }) => buffer as ArrayBuffer);
  return transfer(withCopies(value, copies) as object, buffers);
}
