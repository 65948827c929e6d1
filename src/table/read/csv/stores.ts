import { canShare, lastingBuffer } from '../../../core/memory';
import type { Request } from '../source';

/** Each buffer costs something to post, so a wider table does without. */
const MOST_COLUMNS = 200;
/** The first rows only suggest how many there are. Pages that are never written cost nothing. */
const SPARE = 1.5;

type Data = Float64Array | Int32Array;

/** For each column, memory that all workers share. A block's cells go straight to the place of its first line. */
export type Stores = (Data | undefined)[];

export function storesFor(plans: Request['plans'], likelyRows: number): Stores | undefined {
  if (!canShare || plans.length > MOST_COLUMNS) return undefined;
  const rows = Math.ceil(SPARE * likelyRows);
  return plans.map(
    (plan) =>
      plan &&
      (plan.type === 'category' ? new Int32Array(lastingBuffer(4 * rows)) : new Float64Array(lastingBuffer(8 * rows))),
  );
}

/** Where a block's `count` rows go in each column: into the stores if they fit, or else into arrays of its own. */
export function placesFor(plans: Request['plans'], count: number, firstLine: number, stores?: Stores): Stores {
  const end = firstLine + count;
  if (stores?.every((store) => !store || store.length >= end))
    return stores.map((store) => store?.subarray(firstLine, end));
  // All columns share two buffers, because moving thousands of them between workers is slow.
  const categories = plans.filter((plan) => plan?.type === 'category').length;
  const codes = new Int32Array(count * categories);
  const values = new Float64Array(count * (plans.filter(Boolean).length - categories));
  let [codesUsed, valuesUsed] = [0, 0];
  return plans.map(
    (plan) =>
      plan &&
      (plan.type === 'category'
        ? codes.subarray(codesUsed, (codesUsed += count))
        : values.subarray(valuesUsed, (valuesUsed += count))),
  );
}
