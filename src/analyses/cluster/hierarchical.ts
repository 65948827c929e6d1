import * as z from 'zod';
import { isEuclidean, takeItems } from '../../clusters/distances';
import { copheneticPlan, copheneticTask } from '../../clusters/tree/cophenetic';
import { cutTree } from '../../clusters/tree/tree';
import { choiceOption } from '../../core/options';
import { counted, whole } from '../../core/words';
import { runOne, type Work } from '../../core/work';
import { takeCodes } from '../../numeric/indices';
import { orNull } from '../../numeric/summary';
import { matrixOptions } from '../matrix';
import { clusteringBy } from './clustering';
import { dendrogramOf } from './dendrogram';
import { defineMethod } from './method';
import { anyDistanceOptions, kOption, LINKAGE_LABELS, linkageOption, reportOptions } from './options';
import { checkRoom, type ClusterItems } from './items';
import { suggestsEuclidean, suggestItems } from './suggest';
import { propagateLabels, treeCost, treeFor } from './tree';

const { labels: inputLabels, title, description } = matrixOptions.input.unwrap().meta()!;
type Input = z.output<typeof matrixOptions.input>;

const { columns, ...measuring } = anyDistanceOptions();

const options = z
  .strictObject({
    kind: z.literal('hierarchical'),
    columns,
    k: kOption,
    linkage: linkageOption(),
    ...measuring,
    input: choiceOption(
      title!,
      { ...(inputLabels as Record<Input, string>), correlations: 'Columns to group by correlation' },
      { description },
    ).default('columns'),
    ignoreSign: z
      .boolean()
      .default(true)
      .meta({
        title: 'Ignore the sign',
        description: 'Columns that move in opposite directions count as alike: the distance is 1 − |r|, not 1 − r.',
        when: { input: ['correlations'] },
      }),
    heatmap: z
      .boolean()
      .default(false)
      .meta({
        title: 'Heat map',
        description: 'Shows each row’s values beside the dendrogram.',
        when: { input: ['columns'] },
      }),
    ...reportOptions,
  })
  .meta({ title: 'Hierarchical clustering', description: 'Find groups within groups, on a dendrogram' });

async function fit(subject: ClusterItems, { k, linkage, seed }: z.output<typeof options>, work: Work) {
  checkRoom(subject, k);
  const [linking, spreading] = work.split([5, 1]);
  const { tree, items, notes: treeNotes } = await treeFor(subject, linkage, seed, linking);
  const notes = [...treeNotes];
  let labels = cutTree(tree, k);
  if (items.length < subject.distances.count) {
    labels = await propagateLabels(subject, items, labels, [items.length, seed], spreading);
    notes.push('Each row outside the sample joins the cluster of its nearest row in it.');
  }
  if ((linkage === 'ward' || linkage === 'centroid') && !isEuclidean(subject.distances))
    notes.push(
      `${LINKAGE_LABELS[linkage]} linkage treats these distances as if they were Euclidean. Average linkage needs no such assumption.`,
    );
  const [undone, made] = [k - 1, k].map((back) => tree.heights[tree.heights.length - back]);
  if (Math.abs(undone - made) <= 1e-12 * made)
    notes.push(`The cut falls between merges of equal height, so other sets of ${whole(k)} clusters fit as well.`);
  return { labels, k, notes, tree, items };
}

export const hierarchicalMethod = defineMethod({
  options,
  cost: (subject, { linkage, seed }) => treeCost(subject, linkage, seed),
  fit,
  async details({ tree, items, labels }, subject, { silhouette, linkage, seed, heatmap }, { work, plane }) {
    const { distances, noun } = subject;
    const { size, cost } = copheneticPlan(distances, items.length);
    const cophenetic = (ownWork: Work) =>
      runOne(ownWork, copheneticTask, { distances: takeItems(distances, items), tree, size, seed }, cost);
    return {
      heights: [...tree.heights],
      copheneticCorrelation: silhouette
        ? orNull(await subject.cached(['cophenetic', linkage, seed], work, cophenetic))
        : undefined,
      notes:
        silhouette && size < items.length
          ? [`The cophenetic correlation is that of a sample of ${counted(size, noun)}.`]
          : [],
      view: plane && dendrogramOf(subject, tree, items, labels, heatmap),
    };
  },
  rule: async ({ items, labels }, points) => ({
    exemplars: takeItems(points, items),
    labels: takeCodes(labels, items),
  }),
});

export const hierarchical = clusteringBy(hierarchicalMethod, {
  keywords: 'dendrogram agglomerative Ward linkage',
  describe: ({ linkage, input, k }) =>
    `${LINKAGE_LABELS[linkage]} linkage${input === 'correlations' ? ' of columns' : ''}, ${counted(k, 'cluster')}`,
  suggest(table, focus) {
    const items = suggestItems(table, 'A dendrogram', focus);
    return {
      kind: 'hierarchical' as const,
      ...items,
      ...(!suggestsEuclidean(items) && { linkage: 'average' as const }),
    };
  },
});
