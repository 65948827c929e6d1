import { transfer } from 'comlink';
import { mapArrays, ownArraysIn, type NumberArray } from '../core/memory';
import { yieldToEventLoop } from './runner';

/** Posting copies an array in one go, and more slowly than `slice` does. From this size on that is felt. */
const LARGE_BYTES = 1 << 20;

const buffersOf = (arrays: Iterable<NumberArray>) => [
  ...new Set(Array.from(arrays, ({ buffer }) => buffer as ArrayBuffer)),
];

/** Plain data made ready to post. Its large arrays are copied one at a time, with room between for other requests. */
export async function copiedForPosting(value: unknown): Promise<unknown> {
  const copies = new Map<unknown, NumberArray>();
  for (const array of ownArraysIn(value)) {
    if (array.byteLength < LARGE_BYTES) continue;
    await yieldToEventLoop();
    copies.set(array, array.slice());
  }
  if (copies.size === 0) return value;
  const buffers = buffersOf(copies.values());
  return transfer(mapArrays(value, (array) => copies.get(array) ?? array) as object, buffers);
}

/** Plain data made ready to post, whose arrays are then gone from here. */
export const transferred = (value: unknown) => transfer(value as object, buffersOf(ownArraysIn(value)));
