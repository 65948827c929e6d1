/** The mean of the values that are not NaN, refined by a second pass, so that a constant's mean is that constant. */
export function mean(values: Float64Array): number {
  let count = 0;
  let sum = 0;
  for (let i = 0; i < values.length; i++) {
    if (Number.isNaN(values[i])) continue;
    count++;
    sum += values[i];
  }
  const rough = sum / count;
  let rest = 0;
  for (let i = 0; i < values.length; i++) if (!Number.isNaN(values[i])) rest += values[i] - rough;
  return rough + rest / count;
}

/** Skips NaN. `sd` divides by n - 1; skewness and kurtosis are moment ratios. What is undefined is NaN. */
export function moments(values: Float64Array) {
  const centre = mean(values);
  let count = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  for (let i = 0; i < values.length; i++) {
    const deviation = values[i] - centre;
    if (Number.isNaN(deviation)) continue;
    const square = deviation * deviation;
    count++;
    second += square;
    third += square * deviation;
    fourth += square * square;
  }
  const spread = second / count;
  return {
    count,
    mean: centre,
    sd: count > 1 ? Math.sqrt(second / (count - 1)) : NaN,
    skewness: third / count / (spread * Math.sqrt(spread)),
    excessKurtosis: fourth / count / (spread * spread) - 3,
  };
}

/** R's type 7 quantile of ascending values. */
export function quantile(sorted: Float64Array, share: number): number {
  if (sorted.length === 0) return NaN;
  const position = (sorted.length - 1) * share;
  const low = sorted[Math.floor(position)];
  const high = sorted[Math.ceil(position)];
  const weight = position - Math.floor(position);
  return low === high ? low : (1 - weight) * low + weight * high;
}

/** How many distinct values an ascending list has, and its commonest: the least of equals. */
export function runsIn(sorted: Float64Array) {
  const runs = { distinct: 0, mode: NaN, modeCount: 0 };
  for (let start = 0, end = 1; start < sorted.length; start = end++) {
    while (end < sorted.length && sorted[end] === sorted[start]) end++;
    runs.distinct++;
    if (end - start > runs.modeCount) [runs.mode, runs.modeCount] = [sorted[start], end - start];
  }
  return runs;
}

/** The least and greatest values that are not NaN. */
export function extent(values: ArrayLike<number>): [number, number] {
  let least = Infinity;
  let greatest = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i] < least) least = values[i];
    if (values[i] > greatest) greatest = values[i];
  }
  return least <= greatest ? [least, greatest] : [NaN, NaN];
}

/** Pearson's r of two series without gaps, from centred sums. NaN where either is constant or overflows. */
export function correlation(x: Float64Array, y: Float64Array): number {
  const [meanX, meanY] = [mean(x), mean(y)];
  let xx = 0;
  let yy = 0;
  let xy = 0;
  for (let i = 0; i < x.length; i++) {
    const dx = x[i] - meanX;
    const dy = y[i] - meanY;
    xx += dx * dx;
    yy += dy * dy;
    xy += dx * dy;
  }
  if (xx + yy === Infinity) return NaN;
  return Math.max(-1, Math.min(1, xy / (Math.sqrt(xx) * Math.sqrt(yy))));
}

/** The index of the greatest value; the first of equals. */
export function indexOfMax(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

/** What has overflowed becomes the largest number of its sign. */
export const saturated = (value: number) => Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, value));

/** Results show what is undefined as null. */
export const orNull = (value: number) => (Number.isFinite(value) ? value : null);

export const sumBy = <Item>(items: readonly Item[], term: (item: Item) => number) =>
  items.reduce((sum, item) => sum + term(item), 0);
