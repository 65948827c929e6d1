import { quantile } from '../numeric/summary';

interface Smoother {
  /** How many neighbours each fit takes. */
  window: number;
  degree: 0 | 1;
  weights?: Float64Array;
}

const odd = (value: number) => Math.max(3, Math.round(value) | 1);

/** The local fit of evenly spaced values at one place, which may lie just outside them. NaN if nothing has weight. */
function localFit(values: Float64Array, at: number, { window, degree, weights }: Smoother): number {
  const count = values.length;
  const left = Math.max(0, Math.min(at - (window - 1) / 2, count - window));
  const right = Math.min(count, left + window) - 1;
  const radius = Math.max(at - left, right - at) + Math.max(0, Math.floor((window - count) / 2));
  let [total, sumX, sumXX, sumY, sumXY] = [0, 0, 0, 0, 0];
  for (let i = left; i <= right; i++) {
    const x = i - at;
    const far = Math.abs(x) / radius;
    const near = 1 - far * far * far;
    const weight = near * near * near * (weights ? weights[i] : 1);
    total += weight;
    sumX += weight * x;
    sumXX += weight * x * x;
    sumY += weight * values[i];
    sumXY += weight * x * values[i];
  }
  const [meanX, meanY] = [sumX / total, sumY / total];
  const spread = sumXX / total - meanX * meanX;
  if (degree === 0 || !(Math.sqrt(spread) > 0.001 * (count - 1))) return meanY;
  return meanY - (meanX * (sumXY / total - meanX * meanY)) / spread;
}

/** Loess, fitted at every tenth of a window and joined by straight lines. */
export function smoothed(values: Float64Array, smoother: Smoother): Float64Array {
  const smooth = new Float64Array(values.length);
  const [jump, last] = [Math.ceil(smoother.window / 10), values.length - 1];
  for (let at = 0, before = 0; ; before = at, at = Math.min(last, at + jump)) {
    const fit = localFit(values, at, smoother);
    smooth[at] = Number.isNaN(fit) ? values[at] : fit;
    const slope = (smooth[at] - smooth[before]) / (at - before);
    for (let i = before + 1; i < at; i++) smooth[i] = smooth[before] + slope * (i - before);
    if (at === last) return smooth;
  }
}

/** The mean of each run of `size` values. */
export function movingAverage(values: Float64Array, size: number): Float64Array {
  const means = new Float64Array(values.length - size + 1);
  let sum = 0;
  for (let i = 0; i < values.length; i++) {
    sum += i < size ? values[i] : values[i] - values[i - size];
    if (i >= size - 1) means[i - size + 1] = sum / size;
  }
  return means;
}

/** The values at one place in the season. */
export function subseries(values: Float64Array, place: number, period: number): Float64Array {
  const taken = new Float64Array(Math.ceil((values.length - place) / period));
  for (let i = 0; i < taken.length; i++) taken[i] = values[place + i * period];
  return taken;
}

/** Smooths each place in the season across the years, and adds a season at either end. */
function smoothedCycles(values: Float64Array, period: number, window: number, weights?: Float64Array): Float64Array {
  const cycles = new Float64Array(values.length + 2 * period);
  for (let place = 0; place < period; place++) {
    const own = subseries(values, place, period);
    const smoother: Smoother = { window, degree: 0, weights: weights && subseries(weights, place, period) };
    const smooth = smoothed(own, smoother);
    const [before, after] = [localFit(own, -1, smoother), localFit(own, own.length, smoother)];
    cycles[place] = Number.isNaN(before) ? smooth[0] : before;
    for (let i = 0; i < own.length; i++) cycles[place + (i + 1) * period] = smooth[i];
    cycles[place + (own.length + 1) * period] = Number.isNaN(after) ? smooth[own.length - 1] : after;
  }
  return cycles;
}

/** Tukey's bisquare of each remainder over six times their median size. */
export function robustnessWeights(remainder: Float64Array): Float64Array {
  const sizes = remainder.map(Math.abs);
  const limit = 6 * quantile(sizes.toSorted(), 0.5);
  return sizes.map((size) => {
    if (size <= 0.001 * limit) return 1;
    const near = 1 - (size / limit) * (size / limit);
    return size <= 0.999 * limit ? near * near : 0;
  });
}

/** Seasonal-trend decomposition by loess (Cleveland and others, 1990), with the defaults of R's `stl`. */
export function stl(values: Float64Array, period: number, seasonalWindow = 11, robust = false) {
  const trendWindow = odd(Math.ceil((1.5 * period) / (1 - 1.5 / seasonalWindow)));
  let trend: Float64Array = new Float64Array(values.length);
  let [seasonal, remainder] = [trend, trend];
  let weights: Float64Array | undefined;
  for (let pass = 0; pass < (robust ? 16 : 2); pass++) {
    const detrended = values.map((value, t) => value - trend[t]);
    const cycles = smoothedCycles(detrended, period, odd(seasonalWindow), weights);
    const lowPass = smoothed([period, period, 3].reduce(movingAverage, cycles), { window: odd(period), degree: 1 });
    seasonal = lowPass.map((level, t) => cycles[t + period] - level);
    const adjusted = values.map((value, t) => value - seasonal[t]);
    trend = smoothed(adjusted, { window: trendWindow, degree: 1, weights });
    remainder = adjusted.map((value, t) => value - trend[t]);
    if (robust) weights = robustnessWeights(remainder);
  }
  return { trend, seasonal, remainder };
}
