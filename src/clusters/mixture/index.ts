import type { Work } from '../../core/work';
import { moments } from '../../numeric/summary';
import type { Points } from '../distances';
import { kmeansCost } from '../kmeans';
import { kmeansRunner, type KmeansSettings } from '../kmeans/starts';
import { defineRestarts } from '../restarts';
import { componentOf, isDegenerate, type Covariance, type Mixture } from './components';
import { noteLikeliest, expectationSteps } from './e-step';

export interface MixtureSettings {
  k: number;
  covariance: Covariance;
  starts: number;
  maxIterations: number;
  /** The least gain in mean log likelihood that is worth another iteration. */
  tolerance: number;
  seed: number;
}

export interface MixtureFit extends Mixture {
  logLikelihood: number;
  labels: Int32Array;
  /** Each row's probability of belonging to its likeliest component. */
  certainty: Float64Array;
  iterations: number;
  converged: boolean;
  hasFlatComponent: boolean;
  /** The number of the start that gave it. */
  start: number;
}

export interface EmState extends Pick<MixtureFit, 'components' | 'labels' | 'certainty' | 'logLikelihood'> {
  kind: 'em';
}

/** EM (Dempster, Laird and Rubin, 1977), each start from a k-means partition of its own. */
export function emRunner(
  { points, k, covariance: shape, maxIterations, tolerance, seed }: MixtureSettings & { points: Points },
  opening: Pick<KmeansSettings, 'init' | 'maxIterations'> = { init: 'kmeans++', maxIterations: 100 },
) {
  const { count, coordinates } = points;
  const variances = coordinates.map(moments).map(({ sd }) => sd * sd || 1);
  const kmeans = kmeansRunner(points, { k, ...opening, tolerance: 1e-4, seed });
  const sweep = expectationSteps(points, k);
  const maximize = (sums: Parameters<typeof componentOf>[1][], means: Float64Array[]): Mixture => ({
    shape,
    components: sums.map((own, c) => ({ ...componentOf(means[c], own, shape, variances), weight: own.weight / count })),
  });

  return function* (start: number) {
    const { labels } = yield* kmeans(start);
    // The first sweep only gathers each k-means cluster's moments, about one of its rows.
    let means: Float64Array[] = Array.from({ length: k }, (_, c) => {
      const row = labels.indexOf(c);
      return Float64Array.from(coordinates, (values) => values[row]);
    });
    const covariance = new Float64Array(variances.length * variances.length);
    variances.forEach((variance, j) => (covariance[j * variances.length + j] = variance));
    let mixture: Mixture = { shape, components: means.map((mean) => ({ weight: 1, mean, covariance })) };
    let swept = yield* sweep(mixture, true, (shares, height, first, end) => {
      shares.fill(0);
      for (let row = first; row < end; row++) shares[labels[row] * height + row - first] = 1;
    });

    const certainty = new Float64Array(count);
    const visit = noteLikeliest(labels, certainty);
    let [logLikelihood, iterations, converged] = [-Infinity, 0, false];
    const state = (): EmState => ({
      kind: 'em',
      components: mixture.components,
      labels: labels.slice(),
      certainty: certainty.slice(),
      logLikelihood,
    });
    while (!converged && iterations < maxIterations) {
      mixture = maximize(swept.moments, means);
      means = mixture.components.map(({ mean }) => mean);
      swept = yield* sweep(mixture, true, visit);
      converged = swept.logLikelihood - logLikelihood <= tolerance * count;
      logLikelihood = swept.logLikelihood;
      yield { share: ++iterations / maxIterations, state };
    }
    const hasFlatComponent = mixture.components.some((component) => isDegenerate(component, shape, variances));
    return { ...mixture, logLikelihood, labels, certainty, iterations, converged, hasFlatComponent, start };
  };
}

const bestStart = defineRestarts('mixture', emRunner, (fit: MixtureFit, than) =>
  fit.hasFlatComponent === than.hasFlatComponent ? fit.logLikelihood > than.logLikelihood : than.hasFlatComponent,
);

/** Rough nanoseconds. */
export function mixtureCost(points: Points, { k, covariance, starts, maxIterations }: MixtureSettings): number {
  const width = points.coordinates.length;
  const perRow = 10 + width + (covariance === 'full' ? (width * width) / 5 : 0);
  const iteration = k * (points.count * perRow + width * width * (covariance === 'full' ? width : 3));
  return starts * (kmeansCost(points, k) + Math.min(40, maxIterations) * iteration);
}

export const fitMixture = (points: Points, settings: MixtureSettings, work: Work) =>
  bestStart({ points, ...settings }, settings.starts, mixtureCost(points, settings), work);
