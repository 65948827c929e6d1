import type { Running } from '../../core/work';
import { sequence } from '../../numeric/indices';
import { randomStream, shuffle } from '../../numeric/random';
import { sumOf } from '../../numeric/vectors';
import { distancesFrom, takeItems, type Points } from '../distances';
import { kmeansPlusPlus } from '../kmeans-plus-plus';
import { Lloyd, type KmeansFit } from './lloyd';

/** A longer table takes its seeds from a weighted sample of about this many rows. */
const SEED_ROWS = 4096;
/** Past this many rows, more draws for each seed cost less than the iterations that a missed cluster brings. */
const LONG_ROWS = 40_000;

export interface KmeansRun extends KmeansFit {
  /** Where the centres began. */
  start: Points;
}

export interface KmeansSettings {
  k: number;
  init: 'kmeans++' | 'random' | Points;
  maxIterations: number;
  /** The centres' total squared movement at which a run has converged, as a share of the axes' mean variance. */
  tolerance: number;
  seed: number;
}

function addSquaredDeviations(values: Float64Array, squares: Float64Array): void {
  const centre = sumOf(values) / values.length;
  for (let i = 0; i < values.length; i++) squares[i] += (values[i] - centre) * (values[i] - centre);
}

/**
 * A lightweight coreset (Bachem, Lucic and Krause, 2018): half of a row's chance is uniform and half goes by its
 * squared distance from the mean, so that small far clusters are not missed.
 */
function lightweightCoreset(squares: Float64Array, total: number, size: number, seed: number) {
  const random = randomStream(seed);
  const [items, weights]: number[][] = [[], []];
  for (let i = 0, due = random.uniform(); i < squares.length; i++) {
    const chance = squares.length <= size ? 1 : Math.min(1, (size / 2) * (1 / squares.length + squares[i] / total));
    if ((due -= chance) >= 0) continue;
    due += chance === 1 ? 1 : 2 * random.uniform();
    items.push(i);
    weights.push(1 / chance);
  }
  return { items: Int32Array.from(items), weights: Float64Array.from(weights) };
}

/** Prepares the points once, and then runs k-means from any numbered start. */
export function kmeansRunner(points: Points, { k, init, maxIterations, tolerance, seed }: KmeansSettings) {
  const squares = new Float64Array(points.count);
  for (const values of points.coordinates) addSquaredDeviations(values, squares);
  const total = sumOf(squares);
  const settled = (tolerance * total) / (points.count * points.coordinates.length);
  const { items, weights } = lightweightCoreset(squares, total, Math.max(SEED_ROWS, 50 * k), seed);
  const sample = takeItems(points, items);
  const distanceFrom = distancesFrom(sample);
  const effort = points.count > LONG_ROWS ? 3 : 1;
  const lloyd = new Lloyd(points, k);

  return function* (start: number): Running<KmeansRun> {
    const random = randomStream(seed, start);
    const centres =
      init === 'kmeans++'
        ? takeItems(sample, Int32Array.from(yield* kmeansPlusPlus(distanceFrom, weights, k, random, effort)))
        : init === 'random'
          ? takeItems(points, shuffle(sequence(points.count), random, k).subarray(0, k))
          : init;
    return { ...(yield* lloyd.run(centres, maxIterations, settled)), start: centres };
  };
}
