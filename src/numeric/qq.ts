import { evenlySpaced } from './density';
import { normalCdf, normalDensity, normalQuantile } from './distributions';
import { correlation, moments, orNull, quantile, saturated } from './summary';

/** A point is drawn once it is this share of either axis away from the last one. */
const APART = 1 / 300;
const ALL_DRAWN = 500;

/** Normal quantiles at (i - offset) / (count + 1 - 2 offset). The default offset is that of R's `ppoints`. */
export function normalScores(count: number, offset = count <= 10 ? 3 / 8 : 1 / 2): Float64Array {
  const scores = new Float64Array(count);
  for (let i = 0; i < count >> 1; i++) {
    scores[i] = normalQuantile((i + 1 - offset) / (count + 1 - 2 * offset));
    scores[count - 1 - i] = -scores[i];
  }
  return scores;
}

/** The line through the quartiles, with a pointwise 95% band from the standard error of an order statistic. */
function referenceBand(sorted: Float64Array, reach: number) {
  const [q1, q3] = [quantile(sorted, 0.25), quantile(sorted, 0.75)];
  const { mean, sd } = q1 < q3 ? { mean: (q1 + q3) / 2, sd: (q3 - q1) / (2 * normalQuantile(0.75)) } : moments(sorted);
  const x = evenlySpaced(-reach, reach, 41);
  const line = x.map((z) => saturated(mean + (sd || 0) * z));
  const margins = x.map((z) => {
    const error = Math.sqrt((normalCdf(z) * normalCdf(-z)) / sorted.length) / normalDensity(z);
    return normalQuantile(0.975) * (sd || 0) * error;
  });
  return {
    x,
    line,
    low: line.map((y, i) => saturated(y - margins[i])),
    high: line.map((y, i) => saturated(y + margins[i])),
  };
}

/** The data of a normal QQ plot of at least one ascending value. `rowAt` gives the row number of the value at a rank. */
export function normalQq(sorted: Float64Array, rowAt: (rank: number) => number) {
  const last = sorted.length - 1;
  const scores = normalScores(sorted.length);
  const [across, up] = [scores, sorted].map((values) => (values[last] - values[0]) * APART);
  const ranks = [0];
  for (let rank = 1, drawn = 0; rank <= last; rank++) {
    const isApart = scores[rank] - scores[drawn] > across || sorted[rank] - sorted[drawn] > up;
    if (isApart || rank === last || last < ALL_DRAWN) ranks.push((drawn = rank));
  }
  return {
    total: sorted.length,
    /** Of all the points, drawn or not. */
    correlation: orNull(correlation(scores, sorted)),
    scores: ranks.map((rank) => scores[rank]),
    values: ranks.map((rank) => sorted[rank]),
    rows: ranks.map(rowAt),
    band: referenceBand(sorted, scores[last]),
  };
}

export type Qq = ReturnType<typeof normalQq>;
