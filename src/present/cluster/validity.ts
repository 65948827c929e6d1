import type { ClusteringResult } from '../../analyses/cluster/report';
import { percent, whole } from '../../core/words';
import { columnHeading, orBecause, stat } from '../explore/wording';
import { figure, type Bars } from '../figure';
import type { Block } from '../presentation';
import { clusterColours, largest, MOST_COLOURED } from './wording';

const MOST_LISTED = 200;

export function silhouetteBlocks(result: ClusteringResult): Block[] {
  const { silhouettes, noun } = result.view!;
  if (!silhouettes || !result.silhouette) return [];
  const { clusters, widths, labels, total } = silhouettes;
  const { mean, negativeShare } = result.silhouette;
  const named = largest(result, MOST_COLOURED);
  const colourOf = clusterColours(result);
  const step = total / widths.length;
  const marks = [...new Set(clusters)].map((c): Bars => {
    const own = [...clusters.keys()].filter((bar) => clusters[bar] === c);
    return {
      type: 'bars',
      name: named.includes(c) ? result.names[c] : undefined,
      colour: colourOf(c),
      at: own.map((bar) => (bar + 1) * step),
      width: step,
      lengths: own.map((bar) => widths[bar]),
      labels: own.map((bar) => labels[bar]),
    };
  });
  const misfits = negativeShare
    ? `Those below zero (${percent(negativeShare)}) are nearer on average to another cluster.`
    : 'None is below zero, where it would be nearer on average to another cluster.';
  return [
    figure(
      'Silhouettes',
      {
        x: { title: `${noun[0].toUpperCase()}${noun.slice(1)}s, by cluster and fit`, whole: true },
        y: { title: 'Silhouette', range: [Math.min(0, ...widths) - 0.02, 1] },
        marks: [...marks, { type: 'rule', axis: 'y', at: mean }],
      },
      {
        caption: `Each bar is one ${noun}${step > 1 ? `, from an even sample of ${whole(widths.length)}` : ''}, and the dashed line is the mean. ${misfits}`,
      },
    ),
  ];
}

const MEASURES = [
  [
    'adjustedRand',
    columnHeading(
      'Adjusted Rand',
      'number',
      'Agreement on which pairs of rows belong together: 1 is perfect, and 0 is what chance gives.',
    ),
  ],
  ['rand', columnHeading('Rand', 'number', 'The share of pairs of rows that both put together or both keep apart.')],
  [
    'nmi',
    columnHeading(
      'NMI',
      'number',
      'Normalized mutual information: how much the clusters tell of the classes, from 0 to 1.',
    ),
  ],
  [
    'pairF1',
    columnHeading(
      'Pair F1',
      'number',
      'The balance of precision and recall among pairs of rows that are put together.',
    ),
  ],
  [
    'purity',
    columnHeading(
      'Purity',
      'percent',
      'The share of rows that are of their cluster’s commonest class. More clusters always raise it.',
    ),
  ],
] as const;

export function agreementBlocks({ agreement, names, view }: ClusteringResult, truth: string | undefined): Block[] {
  if (!agreement) return [];
  const reason = 'Both groupings put all rows together, or all apart.';
  return [
    { type: 'stats', stats: MEASURES.map(([key, column]) => stat(column, orBecause(agreement[key], reason))) },
    {
      type: 'table',
      title: `Clusters against ${truth}`,
      caption: agreement.table.length > MOST_LISTED ? `The first ${MOST_LISTED} clusters are listed.` : undefined,
      columns: [
        columnHeading('Cluster'),
        ...agreement.classes.map((name) =>
          columnHeading(name, 'count', 'How many rows of this class are in each cluster.'),
        ),
      ],
      rows: agreement.table.slice(0, MOST_LISTED).map((counts, c) => ({
        cells: [names[c] ?? 'Noise', ...counts],
        selects: [undefined, ...view!.classMembers![c].map((rows) => (rows.length ? rows : undefined))],
      })),
    },
  ];
}
