// Figures along series. Each function takes the rows series after series, and gives a result for each row in its place.

export interface Series {
  /** The rows of the first series in their order, then those of the next. */
  rows: Int32Array;
  /** Where each series starts in `rows`, with the end last. */
  starts: Int32Array;
}

/** For each row, the one `distance` places earlier in its series, or -1. A negative distance looks ahead. */
export function shiftedRows({ rows, starts }: Series, distance: number): Int32Array {
  const shifted = new Int32Array(rows.length);
  for (let series = 0; series + 1 < starts.length; series++) {
    const start = starts[series];
    const end = starts[series + 1];
    for (let at = start; at < end; at++)
      shifted[rows[at]] = at - distance >= start && at - distance < end ? rows[at - distance] : -1;
  }
  return shifted;
}

/** For each row, the latest up to it in its series that `isPresent`, or -1. */
export function latestPresentRows({ rows, starts }: Series, isPresent: (row: number) => boolean): Int32Array {
  const latest = new Int32Array(rows.length);
  for (let series = 0; series + 1 < starts.length; series++) {
    for (let at = starts[series], found = -1; at < starts[series + 1]; at++) {
      if (isPresent(rows[at])) found = rows[at];
      latest[rows[at]] = found;
    }
  }
  return latest;
}

export function longestOf({ starts }: Series): number {
  let longest = 0;
  for (let series = 1; series < starts.length; series++)
    longest = Math.max(longest, starts[series] - starts[series - 1]);
  return longest;
}

function fetchValues(values: Float64Array, rows: Int32Array, start: number, end: number, into: Float64Array): void {
  for (let at = start; at < end; at++) into[at - start] = values[rows[at]];
}

function putValues(values: Float64Array, rows: Int32Array, start: number, end: number, into: Float64Array): void {
  for (let at = start; at < end; at++) into[rows[at]] = values[at - start];
}

/**
 * Lets `change` rewrite each series' values, side by side. They are fetched and put back in loops of their own, where
 * the processor can wait for many at once.
 */
function alongSeries(values: Float64Array, series: Series, change: (values: Float64Array, end: number) => void) {
  const { rows, starts } = series;
  const ordered = new Float64Array(longestOf(series));
  const changed = new Float64Array(rows.length);
  for (let at = 1; at < starts.length; at++) {
    fetchValues(values, rows, starts[at - 1], starts[at], ordered);
    change(ordered, starts[at] - starts[at - 1]);
    putValues(ordered, rows, starts[at - 1], starts[at], changed);
  }
  return changed;
}

function accumulate(values: Float64Array, end: number): void {
  for (let at = 0, sum = 0, lost = 0; at < end; at++) {
    const value = values[at];
    if (Number.isNaN(value)) continue;
    const next = sum + value;
    lost += Math.abs(sum) >= Math.abs(value) ? sum - next + value : value - next + sum;
    sum = next;
    values[at] = sum + lost;
  }
}

/** NaN stays NaN and adds nothing. Neumaier's compensation keeps a long series from drifting. */
export const cumulativeSums = (values: Float64Array, series: Series) => alongSeries(values, series, accumulate);

function roll(values: Float64Array, end: number, tails: Float64Array, divisor: number): void {
  const size = tails.length;
  for (let block = 0; block < end; block += size) {
    const length = Math.min(size, end - block);
    // Each value takes the place of a tail that has had its use.
    for (let i = 0, head = 0; i < length; i++) {
      const value = values[block + i];
      head += value;
      values[block + i] = (i === size - 1 ? head : block === 0 ? NaN : tails[i + 1] + head) / divisor;
      tails[i] = value;
    }
    for (let i = length - 2; i > 0; i--) tails[i] += tails[i + 1];
  }
}

/**
 * The sum of the `size` values that end at each row, over `divisor`, or NaN until there are so many. As in van Herk's
 * filter, a series is cut into blocks of `size`, and a window is the tail of one block plus the head of the next. Nothing
 * is ever subtracted, so a huge value or a NaN touches only the windows that hold it.
 */
export function rollingSums(values: Float64Array, series: Series, size: number, divisor = 1): Float64Array {
  const tails = new Float64Array(Math.min(size, values.length + 1));
  return alongSeries(values, series, (ordered, end) => roll(ordered, end, tails, divisor));
}

/** Ranks from 1, where each series has its rows by value with NaN last. Ties share their mean rank, and NaN has none. */
export function meanRanks(values: Float64Array, { rows, starts }: Series): Float64Array {
  const ranks = new Float64Array(rows.length);
  for (let series = 0; series + 1 < starts.length; series++) {
    const last = starts[series + 1];
    for (let start = starts[series], end = start + 1; start < last; start = end++) {
      const value = values[rows[start]];
      while (end < last && values[rows[end]] === value) end++;
      const rank = Number.isNaN(value) ? NaN : (start + end + 1) / 2 - starts[series];
      for (let at = start; at < end; at++) ranks[rows[at]] = rank;
    }
  }
  return ranks;
}
