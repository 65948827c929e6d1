import * as z from 'zod';
import type { Points } from '../../clusters/distances';
import { fitKmeans } from '../../clusters/kmeans';
import { centresOption, givenCentres } from '../../clusters/kmeans/centres';
import { findNearest } from '../../clusters/nearest';
import { iterationOptions, KMEANS_TOLERANCE, spaceOptions } from '../../clusters/options';
import { distinctPoints, renumber, scatterOf } from '../../clusters/partition';
import { openSpace, placeRows, type Space } from '../../clusters/space';
import { columnsOption, seedOption } from '../../core/options';
import { Problem } from '../../core/problem';
import { keyed } from '../../core/records';
import { counted, quotedList, whole } from '../../core/words';
import { defineTask, runOne, type Work } from '../../core/work';
import { sequence } from '../../numeric/indices';
import type { Frame } from '../../table/frame';

const MOST_CLUSTERS = 50;
const iteration = iterationOptions(KMEANS_TOLERANCE);

/** How `clusterwise` finds its clusters. */
export const clusterOptions = {
  k: z
    .int()
    .min(1)
    .max(MOST_CLUSTERS)
    .default(3)
    .meta({ title: 'Clusters', description: 'Each gets a model of its own.' }),
  columns: columnsOption('Cluster by', ['number'], {
    description: 'Any numbers but the target, in the formula or not.',
    placeholder: 'Numeric inputs',
  }).optional(),
  standardize: spaceOptions().standardize,
  centers: centresOption(MOST_CLUSTERS),
  starts: iteration.starts.default(10),
  maxIterations: iteration.maxIterations.default(300),
  tolerance: iteration.tolerance.default(1e-5),
  seed: seedOption,
};

export interface Clusters {
  space: Space;
  centres: Points;
}

const tableOf = ({ inputs, rowCount }: Frame) => ({ columns: inputs, rowNumbers: sequence(rowCount) });

const centresTask = defineTask('clusterwise.centres', (unit: { points: Points; labels: Int32Array; k: number }) =>
  scatterOf(unit.points, unit.labels, unit.k),
);

/** k-means on the training rows. The clusters are numbered by first appearance. */
export async function findClusters(frame: Frame, options: z.output<z.ZodObject<typeof clusterOptions>>, work: Work) {
  const { centers, standardize, maxIterations, tolerance, seed, starts } = options;
  const columns = options.columns ?? frame.inputs.filter(({ type }) => type === 'number').map(({ name }) => name);
  if (columns.length === 0)
    throw new Problem('No input is a number, so there is nothing to cluster by. Choose columns under “Cluster by”.');
  const [silent, fitting] = work.split([0, 1]);
  const { space, points, notes } = await openSpace(tableOf(frame), { columns, standardize }, silent);
  const k = centers?.length || options.k;
  const room = distinctPoints(points, k);
  if (room < k) {
    throw new Problem(
      `The training rows have only ${counted(room, 'different value')} of ${quotedList(columns)}. Ask for ${whole(room)} clusters or fewer.`,
    );
  }
  const init = centers?.length ? givenCentres(space, centers) : 'kmeans++';
  const { labels } = await fitKmeans(points, { k, init, maxIterations, tolerance, seed }, starts, fitting);
  const found = { points, labels, k: renumber(labels).length };
  const { centres } = await runOne(silent, centresTask, found, 10 * points.count * columns.length);
  const inOwnUnits = (cluster: number) =>
    keyed(
      space.axes.map(({ name }) => name),
      (_, j) => space.axes[j].centre + space.axes[j].scale * centres.coordinates[j][cluster],
    );
  return { clusters: { space, centres }, centers: Array.from(sequence(found.k), inOwnUnits), notes };
}

/** Each row's nearest centre, from 0. */
export const clustersOf = async ({ space, centres }: Clusters, frame: Frame, work: Work) =>
  (await findNearest(placeRows(space, tableOf(frame)).points, centres, work)).exemplars;
