import type { Running } from '../core/work';
import { takeCodes } from './indices';
import { ascendingOrder } from './sort';
import { longestOf, type Series } from './windows';

// Series are sorted one by one, so that each stays in the cache. Their keys, most often times, tend to be spread evenly:
// a bucket sort then leaves little for insertion to do. Where it leaves much, a radix sort takes over.

const MOVES_A_ROW = 8;
const ROWS_BETWEEN_PAUSES = 250_000;

/** Room for the longest series. */
interface Scratch {
  starts: Int32Array;
  keys: Float64Array;
  rows: Int32Array;
}

/** Keeps the order of equal keys. It gives up, with false, after too many moves. */
function insertAll(
  keys: Float64Array,
  rows: Int32Array,
  { keys: fromKeys, rows: fromRows }: Scratch,
  start: number,
  end: number,
): boolean {
  for (let at = start, movesLeft = MOVES_A_ROW * (end - start) + 256; at < end; at++) {
    const key = fromKeys[at - start];
    let to = at;
    for (; to > start && keys[to - 1] > key; to--) {
      keys[to] = keys[to - 1];
      rows[to] = rows[to - 1];
    }
    keys[to] = key;
    rows[to] = fromRows[at - start];
    if ((movesLeft -= at - to) < 0) return false;
  }
  return true;
}

/** Deals a series into the scratch space, bucket after bucket, unless it is in order already. NaN becomes Infinity. */
function dealIntoBuckets(keys: Float64Array, rows: Int32Array, scratch: Scratch, start: number, end: number): boolean {
  let least = Infinity;
  let greatest = -Infinity;
  let falls = 0;
  for (let at = start, previous = -Infinity; at < end; at++) {
    let key = keys[at];
    if (key < least) least = key;
    if (key > greatest) greatest = key;
    if (Number.isNaN(key)) keys[at] = key = Infinity;
    falls += Number(key < previous);
    previous = key;
  }
  if (falls === 0) return false;

  const { starts, keys: dealtKeys, rows: dealtRows } = scratch;
  const last = end - start;
  const scale = (last - 1) / (greatest - least);
  // What is not finite falls into the last bucket.
  starts.fill(0, 0, last + 2);
  for (let at = start; at < end; at++) {
    const place = (keys[at] - least) * scale;
    starts[(place < last ? place | 0 : last) + 1]++;
  }
  for (let bucket = 0; bucket < last; bucket++) starts[bucket + 1] += starts[bucket];
  for (let at = start; at < end; at++) {
    const place = (keys[at] - least) * scale;
    const to = starts[place < last ? place | 0 : last]++;
    dealtKeys[to] = keys[at];
    dealtRows[to] = rows[at];
  }
  return true;
}

/** Sorts the series from `first` until a pause is due, and returns the next. */
function sortSome(keys: Float64Array, { rows, starts }: Series, scratch: Scratch, first: number): number {
  let series = first;
  for (; series + 1 < starts.length && starts[series] - starts[first] < ROWS_BETWEEN_PAUSES; series++) {
    const start = starts[series];
    const end = starts[series + 1];
    if (end - start < 2 || !dealIntoBuckets(keys, rows, scratch, start, end)) continue;
    if (!insertAll(keys, rows, scratch, start, end))
      rows.set(takeCodes(scratch.rows, ascendingOrder(scratch.keys.subarray(0, end - start))), start);
  }
  return series;
}

/** Sorts each series' rows in place, stably and with NaN last, by the keys that stand in the same places. Those are used up. */
export function* sortSeries(keys: Float64Array, series: Series): Running<Series> {
  const room = longestOf(series);
  const scratch = { starts: new Int32Array(room + 2), keys: new Float64Array(room), rows: new Int32Array(room) };
  for (let next = 0; next + 1 < series.starts.length; next = sortSome(keys, series, scratch, next)) yield;
  return series;
}
