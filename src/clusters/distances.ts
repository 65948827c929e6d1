import { finish, type Running } from '../core/work';
import { blocksOf, takeNumbers } from '../numeric/indices';
import { kernelSpace } from '../numeric/kernels';
import { pow } from '../numeric/portable';
import { fillTiles, tiledLength } from '../numeric/tiles';

export type DistanceMetric =
  | { kind: 'euclidean' | 'manhattan' | 'cosine' | 'jaccard' }
  | { kind: 'minkowski'; p: number }
  | { kind: 'gower'; isCategory: boolean[] };

/** Rows in a space: one array for each axis. Only Gower's distance allows NaN. For the cosine distance a row has length 1 or 0, and for Jaccard's it holds ones and zeros. */
export interface Points {
  count: number;
  coordinates: Float64Array[];
  metric: DistanceMetric;
}

/** A condensed distance matrix: every pair, in the order of R's `dist`: (0, 1), (0, 2), ..., (1, 2), ... */
export interface CondensedDistances {
  count: number;
  between: Float64Array;
}

/** Anything that says how far apart its items are. */
export type Distances = Points | CondensedDistances;

export const hasCoordinates = (distances: Distances): distances is Points => 'coordinates' in distances;

export const isEuclidean = (distances: Distances): distances is Points & { metric: { kind: 'euclidean' } } =>
  hasCoordinates(distances) && distances.metric.kind === 'euclidean';

/** Whether the distance is a norm of the coordinates' differences, so that means and projections of them make sense. */
export const isNormed = (distances: Distances): distances is Points =>
  hasCoordinates(distances) && ['euclidean', 'manhattan', 'minkowski'].includes(distances.metric.kind);

export const pairCount = (count: number) => (count * (count - 1)) / 2;

/** Where the pair i < j stands in `between`. */
export const pairIndex = (count: number, i: number, j: number) => (i * (2 * count - i - 3)) / 2 + j - 1;

/** The distances from one item to those in [start, end), at their own indices. The next call reuses the array. */
export type DistancesFrom = (from: number, start?: number, end?: number) => Float64Array;

function minkowski(to: Float64Array[], p: number, point: Float64Array, row: number): number {
  let largest = 0;
  for (let j = 0; j < to.length; j++) largest = Math.max(largest, Math.abs(point[j] - to[j][row]));
  if (largest === 0) return 0;
  let sum = 0;
  for (let j = 0; j < to.length; j++) sum += pow(Math.abs(point[j] - to[j][row]) / largest, p);
  return largest * pow(sum, 1 / p);
}

/** The most that each axis adds to a distance. Levels are whole numbers, so any two that differ are 1 apart. */
export const gowerCapsOf = ({ coordinates, metric }: Points) =>
  coordinates.map((_, j) => (metric.kind === 'gower' && metric.isCategory[j] ? 1 : Infinity));

/** Each point's squared length, which for the cosine and Jaccard distances is a whole number. */
function squaredLengthsOf({ count, coordinates }: Points): Float64Array {
  const lengths = new Float64Array(count);
  for (const values of coordinates) for (let i = 0; i < count; i++) lengths[i] += values[i] * values[i];
  return lengths.map(Math.round);
}

/** Turns Euclidean distances into cosine ones, or Manhattan distances into Jaccard's, in place. */
function conversionFor(sources: Points, targets: Points, out: Float64Array) {
  const { kind } = targets.metric;
  if (kind !== 'cosine' && kind !== 'jaccard') return undefined;
  const [own, others] = [sources, targets].map(squaredLengthsOf);
  return (from: number, start: number, end: number) => {
    if (kind === 'cosine')
      for (let i = start; i < end; i++) out[i] = own[from] === others[i] ? (out[i] * out[i]) / 2 : 1;
    else for (let i = start; i < end; i++) out[i] &&= (2 * out[i]) / (own[from] + others[i] + out[i]);
  };
}

/** Measures from the points of `sources` to those of `targets`, which lie in the same space. */
export function distancesBetween(sources: Points, targets: Points): DistancesFrom {
  const { count, coordinates, metric } = targets;
  const width = coordinates.length;
  const isTiled = metric.kind !== 'minkowski';
  const { kernels, arrays } = kernelSpace(width, tiledLength(count, 1), isTiled ? tiledLength(count, width) : 0, width);
  const [point, padded, tiles, caps] = arrays;
  const out = padded.subarray(0, count);
  if (isTiled) fillTiles(tiles, coordinates);
  caps.set(gowerCapsOf(targets));
  const kernel =
    metric.kind === 'euclidean' || metric.kind === 'cosine' ? kernels.euclideanFrom : kernels.manhattanFrom;
  const convert = conversionFor(sources, targets, out);
  const [pointAt, outAt, tilesAt, capsAt] = arrays.map(({ byteOffset }) => byteOffset);
  let last = -1;
  return (from, start = 0, end = count) => {
    if (from !== last) for (let j = 0; j < width; j++) point[j] = sources.coordinates[j][from];
    last = from;
    if (metric.kind === 'minkowski')
      for (let i = start; i < end; i++) out[i] = minkowski(coordinates, metric.p, point, i);
    else if (metric.kind === 'gower') kernels.gowerFrom(pointAt, tilesAt, width, start, end, outAt, capsAt);
    else kernel(pointAt, tilesAt, width, start, end, outAt);
    convert?.(from, start, end);
    return out;
  };
}

export function distancesFrom(distances: Distances): DistancesFrom {
  if (hasCoordinates(distances)) return distancesBetween(distances, distances);
  const { count, between } = distances;
  const out = new Float64Array(count);
  return (from, start = 0, end = count) => {
    for (let i = start; i < Math.min(from, end); i++) out[i] = between[pairIndex(count, i, from)];
    out[from] = 0;
    const offset = pairIndex(count, from, 0);
    for (let i = Math.max(start, from + 1); i < end; i++) out[i] = between[offset + i];
    return out;
  };
}

/** Rough nanoseconds to read a distance that is kept. */
export const LOOKUP_COST = 3;

/** Rough nanoseconds for one distance. */
export function pairCost(distances: Distances): number {
  if (!hasCoordinates(distances)) return LOOKUP_COST;
  const perAxis = { euclidean: 0.25, manhattan: 0.25, cosine: 0.3, jaccard: 0.3, gower: 0.6, minkowski: 60 }[
    distances.metric.kind
  ];
  return 1.5 + perAxis * distances.coordinates.length;
}

/** Every pair's distance, in an array of its own. */
export function* allPairs(distances: Distances): Running<CondensedDistances> {
  const { count } = distances;
  const between = new Float64Array(pairCount(count));
  const distanceFrom = distancesFrom(distances);
  for (let i = 0; i < count - 1; i++) {
    const start = pairIndex(count, i, i + 1);
    between.set(distanceFrom(i, i + 1).subarray(i + 1), start);
    yield start / between.length;
  }
  return { count, between };
}

/** The given items, in the given order. */
export function* takingItems<Kind extends Distances>(distances: Kind, items: Int32Array): Running<Kind> {
  const count = items.length;
  if (hasCoordinates(distances)) {
    const coordinates: Float64Array[] = [];
    for (const values of distances.coordinates) {
      coordinates.push(takeNumbers(values, items));
      yield;
    }
    return { ...distances, count, coordinates };
  }
  const distanceFrom = distancesFrom(distances);
  const between = new Float64Array(pairCount(count));
  for (let i = 0; i < count - 1; i++) {
    between.set(takeNumbers(distanceFrom(items[i]), items.subarray(i + 1)), pairIndex(count, i, i + 1));
    yield;
  }
  return { ...distances, count, between };
}

export const takeItems = <Kind extends Distances>(distances: Kind, items: Int32Array) =>
  finish(takingItems(distances, items));

/** Writes the points one after another, `stride` values each. */
export function fillRows(rows: Float64Array, { count, coordinates }: Points, stride = coordinates.length) {
  for (const [start, end] of blocksOf(count, 512)) {
    for (let j = 0; j < coordinates.length; j++) {
      const values = coordinates[j];
      for (let i = start; i < end; i++) rows[i * stride + j] = values[i];
    }
  }
  return rows;
}
