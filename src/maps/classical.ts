import {
  hasCoordinates,
  isEuclidean,
  distancesFrom,
  takeItems,
  type Distances,
  type Points,
} from '../clusters/distances';
import { Problem } from '../core/problem';
import type { Running } from '../core/work';
import { extent } from '../numeric/summary';
import { symmetricMatrix } from '../numeric/symmetric';
import { signAxis, signOf } from './axes';
import { principalComponents, projectRows } from './pca';
import type { Placement } from './place';

/** An eigenvalue under this share of the first is rounding. */
const NO_SPREAD = 1e-11;

export interface Classical {
  /** The leading ones, descending. */
  eigenvalues: number[];
  /** The sum of them all. */
  trace: number;
  /** One for each eigenvalue, and all zeros where that is not positive. */
  axes: Float64Array[];
  /** For rows with coordinates: how to add others to the map of the first `dimensions` axes. */
  placement?: Placement;
}

/** In place, up to the diagonal at `row`. */
function minusHalfSquares(values: Float64Array, row: number, factor: number): Float64Array {
  for (let j = 0; j < row; j++) values[j] = -0.5 * (values[j] * factor) * (values[j] * factor);
  values[row] = 0;
  return values;
}

/** The centred inner products that the distances imply, in units of a typical distance so that none overflows. */
function* innerProducts(distances: Distances, width: number) {
  const { count } = distances;
  const distanceFrom = distancesFrom(distances);
  const unit = extent(distanceFrom(0))[1] || 1;
  const matrix = symmetricMatrix(count, width);
  for (let i = 0; i < count; i++) {
    matrix.setRow(i, minusHalfSquares(distanceFrom(i, 0, i), i, 1 / unit));
    yield;
  }
  const ones = new Float64Array(count).fill(1);
  const [sums] = matrix.times([ones]);
  const trace = -sums.reduce((a, b) => a + b) / count;
  if (!Number.isFinite(trace * unit * unit) || (trace > 0 && trace * unit * unit < 1e-290))
    throw new Problem('The distances are too large or too small to square. Change their units.');
  matrix.subtractRankTwo(
    ones,
    sums.map((sum) => (sum + trace / 2) / count),
  );
  const meanSquares = sums.map((sum) => (-2 * sum * unit * unit) / count);
  return { matrix, unit, trace: trace * unit * unit, meanSquares };
}

const cleaned = (values: number[], count: number, factor: number) =>
  Array.from({ length: count }, (_, k) => (Math.abs(values[k]) > NO_SPREAD * values[0] ? values[k] * factor : 0));

/** The classical map of straight-line distances is the principal components, so it needs no pairs. */
function* scaleByComponents({ count, coordinates }: Points, found: number, dimensions: number): Running<Classical> {
  const components = yield* principalComponents(coordinates);
  const eigenvalues = cleaned(components.variances, found, count - 1);
  components.loadings = components.loadings.filter((_, k) => eigenvalues[k] > 0);
  const scores = projectRows(components, coordinates, found);
  components.loadings = scores.map(signOf).map((sign, k) => components.loadings[k].map((weight) => sign * weight));
  return {
    eigenvalues,
    trace: components.totalVariance * (count - 1),
    axes: eigenvalues.map((_, k) => signAxis(scores[k] ?? new Float64Array(count))),
    placement: { by: 'projection', components, dimensions },
  };
}

/** Torgerson's scaling, as R's `cmdscale`. It finds `found` axes, of which the map has `dimensions`. */
export function* classicalScaling(distances: Distances, dimensions: number, found = dimensions): Running<Classical> {
  if (isEuclidean(distances)) return yield* scaleByComponents(distances, found, dimensions);
  const { matrix, unit, trace, meanSquares } = yield* innerProducts(distances, Math.min(found, distances.count));
  const { values, vectors } = yield* matrix.leading(dimensions);
  const eigenvalues = cleaned(values, found, unit * unit);
  const axes = eigenvalues.map((value, k) =>
    value > 0 ? signAxis(vectors[k].map((entry) => entry * Math.sqrt(value))) : new Float64Array(distances.count),
  );
  const placement: Placement | undefined = hasCoordinates(distances)
    ? { by: 'interpolation', anchors: distances, axes: axes.slice(0, dimensions), eigenvalues, meanSquares }
    : undefined;
  return { eigenvalues, trace, axes, placement };
}

/** The sum of the positive eigenvalues over the trace. It is 1 for Euclidean distances, and more for others. */
function* exactExcess(distances: Distances): Running<number> {
  const eigenvalues = yield* (yield* innerProducts(distances, 1)).matrix.eigenvalues();
  const positive = eigenvalues.reduce((sum, value) => sum + Math.max(0, value), 0);
  return positive / eigenvalues.reduce((a, b) => a + b) || 1;
}

const fourthRoot = (value: number) => Math.sqrt(Math.sqrt(value));

/**
 * The same for `count` points, from a random sample of them. A sample has less of it, so the rise from its quarters
 * to its whole is carried on. For Manhattan and Minkowski distances the shortfall goes about as size^(-1/4).
 */
export function* positiveExcess(sample: Distances, count: number): Running<number> {
  const excess = yield* exactExcess(sample);
  if (sample.count === count) return excess;
  let ofQuarters = 0;
  for (let first = 0; first < 4; first++) {
    const quarter = new Int32Array(sample.count >> 2).map((_, i) => first + 4 * i);
    ofQuarters += (yield* exactExcess(takeItems(sample, quarter))) / 4;
  }
  return excess + (Math.max(0, excess - ofQuarters) * (1 - fourthRoot(sample.count / count))) / (Math.SQRT2 - 1);
}
