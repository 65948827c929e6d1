import type { ClusteringResult } from '../../analyses/cluster/report';
import { NOISE } from '../../clusters/partition';
import { counted, whole } from '../../core/words';
import { figure, ONLY_DRAWN, type Figure, type Mark, type PointsMark } from '../figure';
import { clusterColours, largest, MOST_COLOURED } from './wording';

const MOST_LABELLED = 60;

const ONLY_DRAWN_BESIDE_HIDDEN = 'While a cluster is hidden, a box selects only the points that are drawn.';

const TITLES = {
  columns: 'The clusters',
  components: 'The clusters on principal components',
  scaling: 'The clusters on a map of the distances',
};

/** The items in their clusters' colours, with the centres. `extra` is drawn under the points. */
export function cloudFigure(result: ClusteringResult, extra: { marks: Mark[]; caption: string } | undefined): Figure {
  const { cloud, noun } = result.view!;
  const { kind, clusters, isCore, labels, rowNumbers } = cloud;
  const [across, up] = cloud.axes;
  const nameOf = (cluster: number) => result.names[cluster] ?? 'Noise';
  const named = largest(result, MOST_COLOURED);
  const colourOf = clusterColours(result);
  const markOf = (style: Partial<PointsMark>, has: (point: number) => boolean): PointsMark => {
    const own = <Item>(items: Item[]) => items.filter((_, point) => has(point));
    return {
      type: 'points',
      x: own(across.values),
      y: up ? own(up.values) : own(clusters).map(nameOf),
      rows: rowNumbers.some(Boolean) ? own(rowNumbers) : undefined,
      labels: labels && own(labels),
      named: labels && up && labels.length <= MOST_LABELLED,
      ...style,
    };
  };
  const marks = [
    ...named.flatMap((c) => [
      markOf({ name: nameOf(c), colour: colourOf(c) }, (i) => clusters[i] === c && isCore?.[i] !== 0),
      markOf({ name: nameOf(c), colour: colourOf(c), symbol: 'ring' }, (i) => clusters[i] === c && isCore?.[i] === 0),
    ]),
    markOf(
      { name: 'Smaller clusters', colour: 'accent' },
      (i) => clusters[i] !== NOISE && !named.includes(clusters[i]),
    ),
    markOf({ name: 'Noise', colour: 'muted' }, (i) => clusters[i] === NOISE),
  ].filter(({ x }) => x.length > 0);
  // A dense cluster may be a ring, whose mean lies outside it, and a lone item is its own centre.
  const centres = (isCore ? [] : named).flatMap((c): PointsMark[] => {
    const [x, y] = [across.centres[c], up ? up.centres[c] : nameOf(c)];
    if (x === null || y === null || result.sizes[c] === 1) return [];
    return [
      { type: 'points', x: [x], y: [y], colour: colourOf(c), symbol: 'centre', labels: [`Mean of ${nameOf(c)}`] },
    ];
  });
  const captions = [
    isCore ? `Dots are core ${noun}s, and rings are border ${noun}s.` : 'A diamond marks each cluster’s mean.',
    extra?.caption,
    kind !== 'columns' && 'Clusters that overlap here may part in a direction that is not drawn.',
    clusters.length < result.rows && `${whole(clusters.length)} of ${counted(result.rows, noun)} are drawn.`,
    clusters.length < result.rows && (across.column && up?.column ? ONLY_DRAWN_BESIDE_HIDDEN : ONLY_DRAWN),
  ];
  return figure(
    TITLES[kind],
    {
      x: { title: across.title, column: across.column },
      y: up ? { title: up.title, column: up.column } : { title: '', scale: 'category' },
      marks: [...(extra?.marks ?? []), ...marks, ...centres],
      equalAxes: kind !== 'columns' && up !== undefined,
    },
    { key: ['Clusters'], caption: captions.filter(Boolean).join(' '), height: up ? 460 : undefined },
  );
}
