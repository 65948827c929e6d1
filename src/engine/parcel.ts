import { transfer } from 'comlink';
import { isFlatList, ownArraysIn, type NumberArray } from '../core/memory';
import { breathe } from './runner';

/** Posting copies an array in one go, and more slowly than `slice` does. From this size on that is felt. */
const LARGE_BYTES = 1 << 20;

const hasParts = (value: unknown): value is Record<string, unknown> =>
  Array.isArray(value)
    ? !isFlatList(value)
    : value instanceof Object && Object.getPrototypeOf(value) === Object.prototype;

const buffersOf = (arrays: Iterable<NumberArray>) => [
  ...new Set(Array.from(arrays, ({ buffer }) => buffer as ArrayBuffer)),
];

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
  for (const array of ownArraysIn(value)) {
    if (array.byteLength < LARGE_BYTES) continue;
    await breathe();
    copies.set(array, array.slice());
  }
  if (copies.size === 0) return value;
  const buffers = buffersOf(copies.values());
  return transfer(withCopies(value, copies) as object, buffers);
}

/** Plain data made ready to post, whose arrays are then gone from here. */
export const moved = (value: unknown) => transfer(value as object, buffersOf(ownArraysIn(value)));
