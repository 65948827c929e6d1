import * as z from 'zod';
import { dbscanCost, dbscanTask } from '../../clusters/density/dbscan';
import { isEuclidean, takeItems } from '../../clusters/distances';
import { NOISE } from '../../clusters/partition';
import { Problem } from '../../core/problem';
import { counted, rounded, whole } from '../../core/words';
import { runOne, type Work } from '../../core/work';
import { sizesOf } from '../../numeric/groups';
import { indicesWhere, takeCodes } from '../../numeric/indices';
import { sumOf } from '../../numeric/vectors';
import { clusteringBy } from './clustering';
import { defineMethod } from './method';
import { anyDistanceOptions, reportOptions } from './options';
import type { ClusterItems } from './items';
import { suggestItems } from './suggest';

/** A sample is less dense than its table, so past this many nanoseconds the work is refused instead. */
const MOST_COST = 6e11;

const { columns, ...measuring } = anyDistanceOptions();

const options = z
  .strictObject({
    kind: z.literal('dbscan'),
    columns,
    eps: z.number().positive().max(1e300).optional().meta({
      title: 'Radius (eps)',
      description: 'Rows this near to each other are neighbours.',
      placeholder: 'At the knee of the curve',
    }),
    minPoints: z.int().min(1).max(1000).default(5).meta({
      title: 'Rows within the radius',
      description: 'A row with this many neighbours, itself included, is a core row.',
    }),
    ...measuring,
    ...reportOptions,
  })
  .meta({ title: 'DBSCAN', description: 'Find groups: dense ones of any shape, and the noise between' });

async function fit({ distances, noun }: ClusterItems, { eps, minPoints }: z.output<typeof options>, work: Work) {
  const { count } = distances;
  if (minPoints > count)
    throw new Problem(
      `No ${noun} can have ${whole(minPoints)} neighbours among ${counted(count, noun)}. Ask for fewer within the radius.`,
    );
  const cost = dbscanCost(distances, minPoints);
  if (cost > MOST_COST) {
    const most = rounded(Number((count * Math.sqrt(MOST_COST / cost)).toPrecision(2)));
    const change = isEuclidean(distances) ? 'fewer columns' : 'Euclidean distance, fewer columns';
    throw new Problem(
      `With these columns and distance DBSCAN takes about ${most} rows, not ${whole(count)}. Use ${change}, or fewer rows.`,
    );
  }
  return { ...(await runOne(work, dbscanTask, { distances, eps, minPoints }, cost)), notes: [] };
}

const dbscanMethod = defineMethod({
  options,
  cost: ({ distances }, { minPoints }) => {
    const cost = dbscanCost(distances, minPoints);
    return cost > MOST_COST ? 0 : cost;
  },
  fit,
  async details({ labels, k, isCore, eps, suggested, curve }, _subject, _options, { plane }) {
    const coreLabels = new Int32Array(labels.length);
    for (let item = 0; item < labels.length; item++) coreLabels[item] = isCore[item] ? labels[item] : NOISE;
    return {
      eps,
      suggestedEps: suggested,
      noise: labels.length - sumOf(sizesOf(labels, k)),
      coreSizes: [...sizesOf(coreLabels, k)],
      view: plane && { curve: [...curve] },
    };
  },
  async rule({ labels, isCore, eps }, points) {
    const cores = indicesWhere(labels.length, (item) => isCore[item]);
    return { exemplars: takeItems(points, cores), labels: takeCodes(labels, cores), within: eps };
  },
});

export const dbscan = clusteringBy(dbscanMethod, {
  describe: ({ eps }) => (eps === undefined ? 'DBSCAN' : `DBSCAN, radius ${rounded(eps)}`),
  suggest: (table, focus) => ({ kind: 'dbscan' as const, ...suggestItems(table, 'DBSCAN', focus) }),
});
