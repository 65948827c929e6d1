import { extent, mean } from '../numeric/summary';
import { sumOf } from '../numeric/vectors';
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

/** How many different points there are, counted no further than `most`. */
export function distinctPoints({ count, coordinates }: Points, most: number): number {
  const found: number[] = [];
  const isSame = (a: number, b: number) =>
    coordinates.every((values) => values[a] === values[b] || Object.is(values[a], values[b]));
  for (let i = 0; i < count && found.length < most; i++) if (!found.some((other) => isSame(other, i))) found.push(i);
  return found.length;
}
