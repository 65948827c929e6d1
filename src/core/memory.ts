export type NumberArray = Float64Array | Float32Array | Int32Array | Uint32Array | Uint16Array | Uint8Array;

export const canShare = typeof SharedArrayBuffer !== 'undefined';
const lasting = new WeakSet<ArrayBufferLike>();

/**
 * Memory that workers read without a copy, where the page is allowed any. The garbage collector does not feel its
 * weight, so it is for what lives long, such as a file's columns, and never for scratch space.
 */
export function lastingBuffer(bytes: number): ArrayBufferLike {
  const buffer = canShare ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes);
  lasting.add(buffer);
  return buffer;
}

/** For an array from a worker's `lastingBuffer`, which arrives as a plain copy where memory is not shared. */
export const markLasting = (array: ArrayBufferView) => void lasting.add(array.buffer);

export const isShared = (array: ArrayBufferView) => !(array.buffer instanceof ArrayBuffer);
export const isLasting = (array: ArrayBufferView) => isShared(array) || lasting.has(array.buffer);

/** A range for a worker. Posting a plain subarray would copy the whole buffer behind it. */
export function rangeToPost<T extends NumberArray>(array: T, start: number, end: number): T {
  return (isShared(array) ? array.subarray(start, end) : array.slice(start, end)) as T;
}

// A list of numbers or strings can be long and holds no buffer, so it is never walked.
export const isFlatList = (value: unknown): value is unknown[] =>
  Array.isArray(value) && (typeof value[0] === 'number' || typeof value[0] === 'string');

/** The typed arrays in a piece of plain data that posting would copy. */
export function ownArraysIn(value: unknown, found = new Set<NumberArray>(), seen = new Set<object>()) {
  if (ArrayBuffer.isView(value)) {
    if (!isShared(value)) found.add(value as NumberArray);
  } else if (typeof value === 'object' && value !== null && !isFlatList(value) && !seen.has(value)) {
    seen.add(value);
    for (const part of Object.values(value)) ownArraysIn(part, found, seen);
  }
  return found;
}

/**
 * Roughly the memory that a piece of plain data holds, without the arrays that are `isFree`: by default those that a
 * worker need not copy. A part that is reached along several paths counts once.
 */
export function bytesIn(value: unknown, isFree = isShared, seen = new Set<object>()): number {
  if (typeof value !== 'object' || value === null || seen.has(value)) return 16;
  seen.add(value);
  if (ArrayBuffer.isView(value)) return isFree(value) ? 0 : value.byteLength;
  if (isFlatList(value)) return 16 * value.length;
  return Object.values(value).reduce((sum: number, item) => sum + bytesIn(item, isFree, seen), 32);
}

export const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());
