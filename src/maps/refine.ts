import { allPairs, type Distances, type CondensedDistances } from '../clusters/distances';
import type { Running } from '../core/work';
import { randomStream } from '../numeric/random';
import { sumOfSquares } from '../numeric/vectors';
import { signAxis } from './axes';
import { lbfgs } from './lbfgs';
import { principalComponents, projectRows } from './pca';
import { metricStress, ordinalStress } from './stress';

export interface Refined {
  axes: Float64Array[];
  /** The non-metric fit's disparities: the nearest lengths to the map's that keep the given order. */
  disparities?: CondensedDistances;
  iterations: number;
  converged: boolean;
}

function scale(values: Float64Array, factor: number): Float64Array {
  for (let i = 0; i < values.length; i++) values[i] *= factor;
  return values;
}

/**
 * Minimizes the stress from a starting map, by L-BFGS. The result is centred, and turned so that its first axis has the
 * most spread.
 */
export function* minimizeStress(
  distances: Distances,
  start: Float64Array[],
  { method, maxIterations }: { method: 'metric' | 'nonmetric'; maxIterations: number },
): Running<Refined> {
  const given = yield* allPairs(distances);
  const { count, between } = given;
  const unit = Math.sqrt(sumOfSquares(between) / between.length);
  if (unit === 0) return { axes: start, iterations: 0, converged: true };
  scale(between, 1 / unit);
  const width = start.length + (start.length % 2);
  const stress = (method === 'metric' ? metricStress : ordinalStress)(given, width);
  const pack = (axes: Float64Array[], nudge: () => number, factor = 1) => {
    const packed = new Float64Array(count * width);
    axes.forEach((axis, k) => axis.forEach((value, i) => (packed[i * width + k] = value * factor + nudge())));
    return packed;
  };
  yield;

  // Points that start on one spot would never part, unless the start is perfect and they need not.
  const random = randomStream(1);
  const exact = pack(start, () => 0, 1 / unit);
  const isPerfect = stress.loss(exact).value < 1e-20;
  const nudged = isPerfect ? exact : pack(start, () => 1e-5 * (random.uniform() - 0.5), 1 / unit);
  // This first step is SMACOF's. Large maps stop sooner: their last digits cost the most, and move no point visibly.
  const settings = { step: between.length / (2 * count), tolerance: 2e-10 * between.length, maxIterations };
  const { at, iterations, converged } = yield* lbfgs(stress.loss, nudged, settings);

  const found = start.map((axis, k) => axis.map((_, i) => at[i * width + k]));
  const components = yield* principalComponents(found);
  const turned = projectRows(components, found, found.length);
  // Ranks fix no size, so a non-metric map takes that of the given distances.
  const size = method === 'metric' ? unit : unit / Math.sqrt(2 * components.totalVariance);
  const axes = found.map((_, k) => (turned[k] ? signAxis(scale(turned[k], size)) : new Float64Array(count)));
  const disparities = method === 'nonmetric' ? stress.targetsAt(pack(axes, () => 0)) : undefined;
  return { axes, disparities, iterations, converged };
}
