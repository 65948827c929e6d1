import { extent, mean } from '../numeric/summary';
import type { Points } from './distances';

// A partition gives each item a label from 0, or NOISE.

export const NOISE = -1;

/** Renumbers the labels in place, by first appearance. Returns the old label of each new one. */
export function renumber(labels: Int32Array): number[] {
  const renumbered = new Int32Array(extent(labels)[1] + 1).fill(NOISE);
  const order: number[] = [];
  for (let i = 0; i < labels.length; i++) {
    const label = labels[i];
    if (label === NOISE) continue;
    if (renumbered[label] === NOISE) renumbered[label] = order.push(label) - 1;
    labels[i] = renumbered[label];
  }
  return order;
}

export function sizesOf(labels: Int32Array, k: number): Int32Array {
  const sizes = new Int32Array(k);
  for (let i = 0; i < labels.length; i++) if (labels[i] !== NOISE) sizes[labels[i]]++;
  return sizes;
}

/** The items other than noise, cluster after cluster, and where each cluster starts, with the end last. */
export function byCluster(labels: Int32Array, k: number) {
  const starts = new Int32Array(k + 1);
  sizesOf(labels, k).forEach((size, c) => (starts[c + 1] = starts[c] + size));
  const items = new Int32Array(starts[k]);
  const next = starts.slice();
  for (let i = 0; i < labels.length; i++) if (labels[i] !== NOISE) items[next[labels[i]]++] = i;
  return { items, starts };
}

/** Each cluster's count, mean and sum of squared deviations of one column, skipping gaps. Sums run from its first value. */
export function momentsBy(values: Float64Array, labels: Int32Array, k: number) {
  const [counts, means, sums, squares] = [0, 1, 2, 3].map(() => new Float64Array(k));
  addDeviations(values, labels, counts, means, sums, squares);
  for (let c = 0; c < k; c++) {
    means[c] += sums[c] / counts[c];
    squares[c] = Math.max(0, squares[c] - sums[c] * (sums[c] / counts[c]));
  }
  return { counts, means, squares };
}

function addDeviations(
  values: Float64Array,
  labels: Int32Array,
  counts: Float64Array,
  origins: Float64Array,
  sums: Float64Array,
  squares: Float64Array,
) {
  for (let i = 0; i < labels.length; i++) {
    const label = labels[i];
    const value = values[i];
    if (label === NOISE || Number.isNaN(value)) continue;
    if (counts[label]++ === 0) origins[label] = value;
    const deviation = value - origins[label];
    sums[label] += deviation;
    squares[label] += deviation * deviation;
  }
}

/** The clusters' means as points, and the sums of squares within each cluster and in all. */
export function* scatterOf({ coordinates, metric }: Points, labels: Int32Array, k: number) {
  const within = new Float64Array(k);
  let between = 0;
  const means: Float64Array[] = [];
  for (const values of coordinates) {
    const { counts, means: own, squares } = momentsBy(values, labels, k);
    const origin = mean(own);
    const grand = origin + own.reduce((sum, value, c) => sum + counts[c] * (value - origin), 0) / sumOf(counts);
    for (let c = 0; c < k; c++) {
      within[c] += squares[c];
      between += counts[c] * (own[c] - grand) * (own[c] - grand);
    }
    means.push(own);
    yield undefined;
  }
  const centres: Points = { count: k, coordinates: means, metric };
  return { centres, within, totalWithin: sumOf(within), total: sumOf(within) + between };
}

export function sumOf(values: ArrayLike<number>, start = 0, end = values.length): number {
  let sum = 0;
  for (let i = start; i < end; i++) sum += values[i];
  return sum;
}

/** How many different points there are, counted no further than `most`. */
export function distinctPoints({ count, coordinates }: Points, most: number): number {
  const found: number[] = [];
  const isSame = (a: number, b: number) =>
    coordinates.every((values) => values[a] === values[b] || Object.is(values[a], values[b]));
  for (let i = 0; i < count && found.length < most; i++) if (!found.some((other) => isSame(other, i))) found.push(i);
  return found.length;
}
