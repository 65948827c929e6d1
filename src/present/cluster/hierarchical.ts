import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { hierarchical } from '../../analyses/cluster/hierarchical';
import { MOST_CLUSTERS } from '../../analyses/cluster/options';
import { counted } from '../../core/words';
import { columnHeading, orBecause, stat } from '../explore/wording';
import { figure } from '../figure';
import type { Presenter } from '../presentation';
import { presentClustering } from './clustering';
import { choosableCurve } from './curve';
import { clusterColours, sizesText } from './wording';

const COPHENETIC = columnHeading(
  'Cophenetic correlation',
  'correlation',
  'How well the heights at which rows meet in the tree follow their real distances. 1 is perfect.',
);

function heightsFigure(heights: number[], k: number) {
  const last = heights.slice(-Math.max(20, k + 5)).reverse();
  const counts = last.map((_, i) => i + 1);
  return figure(
    'Height by number of clusters',
    choosableCurve('Height of the last merge', counts, [{ values: last }], k),
    { caption: 'A cut just after a steep drop parts groups that lie far apart. Click a point to take its number.' },
  );
}

export const presentHierarchical: Presenter<OptionsOf<typeof hierarchical>, ResultOf<typeof hierarchical>> = (
  result,
  options,
) => {
  const { k, sizes, heights, copheneticCorrelation } = result;
  const { noun, own } = result.view!;
  const drawable = new Set(result.profile.filter(({ type }) => type !== 'category').map(({ column }) => column)).size;
  const { length: drawn } = own!.heat;
  const cropped =
    drawn && drawn < drawable ? ` The heat map has room for the first ${drawn} of ${drawable} columns.` : '';
  const selects = own!.rowNumbers.some(Boolean) ? ' Click a branch to select its rows.' : '';
  const colourOf = clusterColours(result);
  return presentClustering(result, options, {
    opening: `The cut makes ${counted(k, 'cluster')}, ${sizesText(sizes, noun)}.`,
    stats: options.silhouette
      ? [stat(COPHENETIC, orBecause(copheneticCorrelation, 'All the distances or heights are equal.'))]
      : [],
    picture: {
      type: 'dendrogram',
      colours: sizes.map((_, c) => colourOf(c)),
      title: 'Dendrogram',
      caption: `Drag the dashed line to cut the tree.${selects}${cropped}`,
      ...own!,
      noun,
      heights,
      k,
      mostClusters: Math.min(MOST_CLUSTERS, 1 + heights.filter((height) => height > 0).length),
    },
    tabs: [{ title: 'Heights', blocks: [heightsFigure(heights, k)] }],
  });
};
