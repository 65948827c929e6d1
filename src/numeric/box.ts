import { countUpTo } from './histogram';
import { countBelow } from './indices';
import { quantile } from './summary';

/**
 * Tukey's box plot of at least one ascending value, on type 7 quartiles. Whiskers end at the last values within 1.5
 * box lengths. Of more than `most` outliers, those that would cover one another are counted but not listed.
 */
export function boxPlot(sorted: Float64Array, rowAt: (rank: number) => number, most = 200) {
  const [q1, median, q3] = [0.25, 0.5, 0.75].map((share) => quantile(sorted, share));
  // Rounding can swap the quartiles of values that differ in their last bit.
  const reach = 1.5 * Math.abs(q3 - q1);
  const start = countBelow(sorted, q1 - reach);
  const end = countUpTo(sorted, q3 + reach);
  const last = sorted.length - 1;
  const count = start + sorted.length - end;
  const apart = count > most ? (sorted[last] - sorted[0]) / most : -1;
  const ranks: number[] = [];
  for (let rank = 0, drawn = -Infinity; rank <= last; rank++) {
    if ((rank >= start && rank < end) || (sorted[rank] - drawn <= apart && rank < last)) continue;
    ranks.push(rank);
    drawn = sorted[rank];
  }
  return {
    box: { low: Math.min(q1, sorted[start]), q1, median, q3, high: Math.max(q3, sorted[end - 1]) },
    outliers: { count, values: ranks.map((rank) => sorted[rank]), rows: ranks.map(rowAt) },
  };
}

export type BoxPlot = ReturnType<typeof boxPlot>;
