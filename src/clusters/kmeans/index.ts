import type { Work } from '../../core/work';
import type { Points } from '../distances';
import { defineRestarts } from '../restarts';
import { kmeansRunner, type KmeansSettings, type KmeansRun } from './starts';
import { hartiganRefiner } from './hartigan';

/** Lloyd's algorithm stops short only where clusters are small enough for one row to shift a mean. */
const MOST_HARTIGAN_ROWS = 2000;

const bestStart = defineRestarts(
  'kmeans',
  ({ points, ...settings }: KmeansSettings & { points: Points }) => {
    const run = kmeansRunner(points, settings);
    const transfers =
      typeof settings.init === 'string' && points.count <= MOST_HARTIGAN_ROWS && hartiganRefiner(points, settings.k);
    return function* (start) {
      const fit = yield* run(start);
      if (transfers && fit.converged) fit.inertia = yield* transfers(fit.labels);
      return fit;
    };
  },
  (fit: KmeansRun, than) => fit.inertia < than.inertia * (1 - 1e-12),
);

/** Rough nanoseconds for one start. */
export const kmeansCost = ({ count, coordinates }: Points, k: number) =>
  count * (200 + 3 * (k + 4) * coordinates.length);

/** The best of `starts` runs, or the one run from given centres. */
export function fitKmeans(points: Points, settings: KmeansSettings, starts: number, work: Work) {
  const runs = typeof settings.init === 'string' ? starts : 1;
  return bestStart({ points, ...settings }, runs, runs * kmeansCost(points, settings.k), work);
}
