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
const isFlatList = (value: unknown): value is unknown[] =>
  Array.isArray(value) && (typeof value[0] === 'number' || typeof value[0] === 'string');

/** The typed arrays in a piece of plain data, and roughly the bytes of all else. A part counts once, however it is reached. */
function inventoryOf(data: unknown) {
  const arrays: NumberArray[] = [];
  const seen = new Set<object>();
  function bytesBeside(value: unknown): number {
    if (typeof value !== 'object' || value === null || seen.has(value)) return 16;
    seen.add(value);
    if (isFlatList(value)) return 16 * value.length;
    if (!ArrayBuffer.isView(value))
      return Object.values(value).reduce((sum: number, part) => sum + bytesBeside(part), 32);
    arrays.push(value as NumberArray);
    return 0;
  }
  return { otherBytes: bytesBeside(data), arrays };
}

/** The typed arrays in a piece of plain data that posting would copy. */
export const ownArraysIn = (data: unknown) => inventoryOf(data).arrays.filter((array) => !isShared(array));

/** Roughly the memory that plain data holds, without the arrays that are `isFree`: by default those that a worker need not copy. */
export function bytesIn(data: unknown, isFree = isShared): number {
  const { arrays, otherBytes } = inventoryOf(data);
  return arrays.reduce((sum, array) => sum + (isFree(array) ? 0 : array.byteLength), otherBytes);
}

const hasParts = (value: unknown): value is Record<string, unknown> =>
  Array.isArray(value)
    ? !isFlatList(value)
    : value instanceof Object && Object.getPrototypeOf(value) === Object.prototype;

/** A copy of plain data with each typed array replaced. A part that is reached along several paths stays one part. */
export function mapArrays(data: unknown, replace: (array: NumberArray) => unknown): unknown {
  const copies = new Map<unknown, unknown>();
  function copyOf(value: unknown): unknown {
    if (ArrayBuffer.isView(value)) return replace(value as NumberArray);
    if (!hasParts(value)) return value;
    if (!copies.has(value)) {
      const copy = Array.isArray(value)
        ? value.map(copyOf)
        : Object.fromEntries(Object.entries(value).map(([key, part]) => [key, copyOf(part)]));
      copies.set(value, copy);
    }
    return copies.get(value);
  }
  return copyOf(data);
}

export const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());
