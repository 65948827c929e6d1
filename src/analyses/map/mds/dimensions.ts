import { isEuclidean, pairCount, takeItems, type Distances } from '../../../clusters/distances';
import { whole } from '../../../core/words';
import { defineTask, runOne, type Work } from '../../../core/work';
import { positiveExcess, type Classical } from '../../../maps/classical';
import { sampleIndices } from '../../../numeric/random';
import { finishMap } from './fit';
import type { FitOptions } from './options';

/** Up to this many points every eigenvalue is found. Beyond it a sample stands in. */
const [ALL_EIGENVALUES, EIGENVALUE_SAMPLE] = [1000, 600];
/** The most points on which the fit is repeated for each number of dimensions. */
const MOST_COMPARED = { classical: 1000, metric: 200, nonmetric: 200 };

const excessTask = defineTask('mds/excess', (unit: { distances: Distances; count: number }) =>
  positiveExcess(unit.distances, unit.count),
);

/** The sum of the positive eigenvalues over the trace. */
export async function findExcess(all: Distances, seed: number, work: Work) {
  if (isEuclidean(all)) return { excess: 1, notes: [] };
  const isSampled = all.count > ALL_EIGENVALUES;
  const distances = isSampled ? takeItems(all, sampleIndices(all.count, EIGENVALUE_SAMPLE, seed)) : all;
  const excess = await runOne(
    work,
    excessTask,
    { distances, count: all.count },
    pairCount(distances.count) * (50 + distances.count / 4),
  );
  const note =
    'The eigenvalues are exact, but their shares are estimates: ' +
    `the sum of all the positive ones comes from a sample of ${whole(EIGENVALUE_SAMPLE)} points.`;
  return { excess, notes: isSampled ? [note] : [] };
}

/** The stress in one dimension, in two, and so on, and the number of points that it was measured on. */
export async function stressByDimension(distances: Distances, { axes }: Classical, options: FitOptions, work: Work) {
  if (!options.stressByDimension) return { stresses: [], points: distances.count };
  const most = MOST_COMPARED[options.method];
  const parts = work.split(axes.map(() => 1));
  const stresses: number[] = [];
  for (const [k, part] of parts.entries())
    stresses.push((await finishMap(distances, axes.slice(0, k + 1), options, most, part)).stress);
  return { stresses, points: Math.min(most, distances.count) };
}
