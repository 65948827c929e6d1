import { sumOf } from '../numeric/vectors';

/**
 * Isotonic regression of series of `count` values, by the pool-adjacent-violators algorithm (PAVA). The fit is the
 * slope of the convex hull of the running sums, and no point above a chord can be a corner of that hull. So the last
 * fit's pools serve as chords, which spares nearly all the pooling when a series is like the one before.
 */
export function isotonicRegression(count: number) {
  let ends = new Int32Array(count + 1);
  let earlier = new Int32Array(count + 1);
  const sums = new Float64Array(count + 1);
  let pools = 1;
  ends[1] = count;

  function pool(sum: number, end: number) {
    while (pools && sums[pools] * (end - ends[pools]) >= sum * (ends[pools] - ends[pools - 1])) sum += sums[pools--];
    sums[++pools] = sum;
    ends[pools] = end;
  }

  /** Nothing follows the loop, for the reason that `copyBack` gives. */
  function poolUnderChord(values: Float64Array, start: number, end: number, mean: number) {
    for (let i = start, excess = 0, sum = 0; i < end; i++) {
      sum += values[i];
      excess += values[i] - mean;
      if (excess >= 0 && i < end - 1) continue;
      pool(sum, i + 1);
      sum = 0;
    }
  }

  return (values: Float64Array, fitted: Float64Array) => {
    const chords = pools;
    [ends, earlier, pools] = [earlier, ends, 0];
    for (let chord = 0; chord < chords; chord++) {
      const start = earlier[chord];
      const end = earlier[chord + 1];
      poolUnderChord(values, start, end, sumOf(values, start, end) / (end - start));
    }
    for (let k = 1; k <= pools; k++) fitted.fill(sums[k] / (ends[k] - ends[k - 1]), ends[k - 1], ends[k]);
  };
}
