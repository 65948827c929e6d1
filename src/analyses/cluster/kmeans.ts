import * as z from 'zod';
import { takeItems, type Points } from '../../clusters/distances';
import { fitKmeans, kmeansCost } from '../../clusters/kmeans';
import { centresOption, givenCentres } from '../../clusters/kmeans/centres';
import { iterationOptions, KMEANS_TOLERANCE, spaceOptions } from '../../clusters/options';
import { renumber } from '../../clusters/partition';
import { treePlan } from '../../clusters/tree';
import { cutTree } from '../../clusters/tree/tree';
import { choiceOption } from '../../core/options';
import { counted } from '../../core/words';
import type { Work } from '../../core/work';
import { sequence } from '../../numeric/indices';
import { clusteringBy } from './clustering';
import { defineMethod, scatterIn, unconvergedNotes } from './method';
import { kOption, linkageOption, MOST_CLUSTERS, reportOptions } from './options';
import { checkRoom, type ClusterItems } from './items';
import { CLUSTERINGS_BY_GOWER, suggestCoordinates } from './suggest';
import { treeFor } from './tree';

const iteration = iterationOptions(KMEANS_TOLERANCE);
const { columns, standardize } = spaceOptions();

const options = z
  .strictObject({
    kind: z.literal('kmeans'),
    columns,
    k: kOption,
    standardize,
    init: choiceOption(
      'Start from',
      { 'kmeans++': 'Spread-out rows (k-means++)', random: 'Random rows', tree: 'A dendrogram’s cut' },
      { description: 'Where the centres begin, unless they are given.' },
    ).default('kmeans++'),
    linkage: linkageOption({ when: { init: ['tree'] } }),
    ...reportOptions,
    centers: centresOption(MOST_CLUSTERS),
    starts: iteration.starts.default(10),
    maxIterations: iteration.maxIterations.default(300),
    tolerance: iteration.tolerance.default(1e-5),
  })
  .meta({ title: 'k-means', description: 'Find groups: compact ones, around their means' });

type Options = z.output<typeof options>;

async function treeCentres(subject: ClusterItems, { k, linkage, seed }: Options, work: Work) {
  const { tree, items, notes } = await treeFor(subject, linkage, seed, work);
  const { centres } = await scatterIn(
    takeItems(subject.distances as Points, items),
    { labels: cutTree(tree, k), k },
    work,
  );
  return { init: centres, notes };
}

async function fit(subject: ClusterItems, given: Options, work: Work) {
  const { centers, maxIterations, tolerance, seed, starts } = given;
  const k = centers?.length || given.k;
  checkRoom(subject, k);
  const [starting, fitting] = work.split([given.init === 'tree' ? 10 : 0, 1]);
  const { init, notes } = centers?.length
    ? {
        init: givenCentres(subject.space!, centers),
        notes: k === given.k ? [] : [`The given centres make ${counted(k, 'cluster')}.`],
      }
    : given.init === 'tree'
      ? await treeCentres(subject, given, starting)
      : { init: given.init, notes: [] };
  const means = await fitKmeans(
    subject.distances as Points,
    { k, init, maxIterations, tolerance, seed },
    starts,
    fitting,
  );
  renumber(means.labels);
  return { ...means, k, notes: [...notes, ...unconvergedNotes(means)] };
}

export const kmeansMethod = defineMethod({
  options,
  cost({ distances }, { k, starts, init, linkage, centers }) {
    const once = kmeansCost(distances as Points, centers?.length || k);
    return centers?.length ? once : init === 'tree' ? once + treePlan(distances, linkage).cost : once * starts;
  },
  units: (_, { starts, init, centers }) => (centers?.length || init === 'tree' ? 1 : starts),
  fit,
  async details(means, { distances }, _options, { work }) {
    const { within, totalWithin, total } = await scatterIn(distances as Points, means, work);
    return {
      withinSS: [...within],
      totalWithinSS: totalWithin,
      totalSS: total,
      explainedShare: 1 - totalWithin / total,
      iterations: means.iterations,
      notes: [],
    };
  },
  rule: async (means, points, work) => ({
    exemplars: (await scatterIn(points, means, work)).centres,
    labels: sequence(means.k),
  }),
});

export const kmeans = clusteringBy(kmeansMethod, {
  keywords: 'cluster analysis segments',
  describe: ({ k, centers }) => `k-means, ${counted(centers?.length || k, 'cluster')}`,
  suggest: (table, focus) => ({
    kind: 'kmeans' as const,
    columns: suggestCoordinates(table, 'k-means', CLUSTERINGS_BY_GOWER, focus),
  }),
});
