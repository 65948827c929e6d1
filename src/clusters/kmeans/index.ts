import type { Work } from '../../core/work';
import type { Points } from '../distances';
import { defineRestarts } from '../restarts';
import { startsOn, type MeansSettings, type StartedMeans } from './starts';
import { transfersOn } from './transfer';

/** Lloyd's algorithm stops short only where clusters are small enough for one row to shift a mean. */
const MOST_TRANSFER_ROWS = 2000;

const bestStart = defineRestarts(
  'kmeans',
  ({ points, ...settings }: MeansSettings & { points: Points }) => {
    const run = startsOn(points, settings);
    const transfers =
      typeof settings.init === 'string' && points.count <= MOST_TRANSFER_ROWS && transfersOn(points, settings.k);
    return function* (start) {
      const fit = yield* run(start);
      if (transfers && fit.converged) fit.inertia = yield* transfers(fit.labels);
      return fit;
    };
  },
  (fit: StartedMeans, than) => fit.inertia < than.inertia * (1 - 1e-12),
);

/** Rough nanoseconds for one start. */
export const meansCost = ({ count, coordinates }: Points, k: number) =>
  count * (200 + 3 * (k + 4) * coordinates.length);

/** The best of `starts` runs, or the one run from given centres. */
export function fitMeans(points: Points, settings: MeansSettings, starts: number, work: Work) {
  const runs = typeof settings.init === 'string' ? starts : 1;
  return bestStart({ points, ...settings }, runs, runs * meansCost(points, settings.k), work);
}
