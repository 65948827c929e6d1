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

/** NaN stays NaN and adds nothing. Neumaier's compensation keeps a long series from drifting. */
export function cumulativeSums(values: Float64Array, { rows, starts }: Series): Float64Array {
  const sums = new Float64Array(rows.length);
  for (let series = 0; series + 1 < starts.length; series++) {
    for (let at = starts[series], sum = 0, lost = 0; at < starts[series + 1]; at++) {
      const value = values[rows[at]];
      if (Number.isNaN(value)) {
        sums[rows[at]] = NaN;
        continue;
      }
      const next = sum + value;
      lost += Math.abs(sum) >= Math.abs(value) ? sum - next + value : value - next + sum;
      sum = next;
      sums[rows[at]] = sum + lost;
    }
  }
  return sums;
}

/**
 * The sum of the `size` values that end at each row, over `divisor`, or NaN until there are so many. As in van Herk's
 * filter, a series is cut into blocks of `size`, and a window is the tail of one block plus the head of the next. Nothing
 * is ever subtracted, so a huge value or a NaN touches only the windows that hold it.
 */
export function rollingSums(values: Float64Array, { rows, starts }: Series, size: number, divisor = 1): Float64Array {
  const sums = new Float64Array(rows.length);
  const tails = new Float64Array(Math.min(size, rows.length) + 1);
  for (let series = 0; series + 1 < starts.length; series++) {
    const start = starts[series];
    const end = starts[series + 1];
    for (let block = start; block < end; block += size) {
      const length = Math.min(size, end - block);
      // Each value takes the place of a tail that has had its use.
      for (let i = 0, head = 0; i < length; i++) {
        const row = rows[block + i];
        const value = values[row];
        head += value;
        sums[row] = (i === size - 1 ? head : block === start ? NaN : tails[i + 1] + head) / divisor;
        tails[i] = value;
      }
      for (let i = length - 2; i > 0; i--) tails[i] += tails[i + 1];
    }
  }
  return sums;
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
