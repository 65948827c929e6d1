import { canShare, lastingBuffer } from '../../../core/memory';
import { blocksOf } from '../../../numeric/indices';
import type { Request } from '../source';

/** Each buffer costs something to post, so a wider table's columns share them. */
const MOST_BUFFERS = 64;
/** The first rows only suggest how many there are. Pages that are never written cost nothing. */
const SPARE = 1.5;

type Data = Float64Array | Int32Array;

/** For each column, memory that all workers share. A block's cells go straight to the place of its first line. */
export type Stores = (Data | undefined)[];

/** `count` rows for each plan, in two buffers. */
function arraysFor(plans: Request['plans'], count: number, bufferOf: (bytes: number) => ArrayBufferLike): Stores {
  const categories = plans.filter((plan) => plan?.type === 'category').length;
  const codes = new Int32Array(bufferOf(4 * count * categories));
  const values = new Float64Array(bufferOf(8 * count * (plans.filter(Boolean).length - categories)));
  let [codesUsed, valuesUsed] = [0, 0];
  return plans.map(
    (plan) =>
      plan &&
      (plan.type === 'category'
        ? codes.subarray(codesUsed, (codesUsed += count))
        : values.subarray(valuesUsed, (valuesUsed += count))),
  );
}

export function storesFor(plans: Request['plans'], likelyRows: number): Stores | undefined {
  if (!canShare) return undefined;
  return blocksOf(plans.length, Math.ceil(plans.length / MOST_BUFFERS)).flatMap(([start, end]) =>
    arraysFor(plans.slice(start, end), Math.ceil(SPARE * likelyRows), lastingBuffer),
  );
}

/** Where a block's `count` rows go in each column: into the stores if they fit, or else into arrays of its own. */
export function placesFor(plans: Request['plans'], count: number, firstLine: number, stores?: Stores): Stores {
  const end = firstLine + count;
  if (stores?.every((store) => !store || store.length >= end))
    return stores.map((store) => store?.subarray(firstLine, end));
  return arraysFor(plans, count, (bytes) => new ArrayBuffer(bytes));
}
