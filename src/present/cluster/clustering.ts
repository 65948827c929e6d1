import type { ClusteringResult } from '../../analyses/cluster/report';
import { listed, percent, quoted, rounded, whole } from '../../core/words';
import { columnHeading, orBecause, stat } from '../explore/wording';
import type { Mark } from '../figure';
import type { Action, Block, Datum, Presentation, StatsBlock, TableBlock, TableColumn } from '../presentation';
import { cloudFigure } from './cloud';
import { agreementBlocks, silhouetteBlocks } from './validity';
import { profileBlocks } from './profile';
import { clusterColours, largest, MOST_COLOURED, SILHOUETTE, silhouetteSentence, whatSetsApart } from './wording';

const MOST_LISTED = 500;

/** What one method adds to the presentation that all share. */
interface Particulars {
  opening: string;
  stats: StatsBlock['stats'];
  /** Shown first. The cloud of points then moves into a tab. */
  picture?: Block;
  overlay?: { marks: Mark[]; caption: string };
  /** What it measures of each cluster. */
  columns?: (TableColumn & { cells: Datum[] })[];
  tabs?: { title: string; blocks: Block[] }[];
  actions?: Action[];
}

type Columns = NonNullable<Particulars['columns']>;

/** A row for each cluster, with its colour and a name that selects its rows. */
function clusterTable(title: string, result: ClusteringResult, columns: Columns): TableBlock {
  const { members } = result.view!;
  const colourOf = clusterColours(result);
  const shown = largest(result, MOST_LISTED);
  // The few that the pictures tell apart must not be lost among the rest.
  if (result.k > MOST_COLOURED) shown.sort((a, b) => result.sizes[b] - result.sizes[a]);
  return {
    type: 'table',
    title,
    caption: result.k > MOST_LISTED ? `These are the ${MOST_LISTED} largest of ${whole(result.k)}.` : undefined,
    columns: [
      columnHeading('Cluster'),
      ...columns.map(({ title: name, format, explain }) => columnHeading(name, format, explain)),
    ],
    rows: shown.map((c) => ({
      cells: [result.names[c], ...columns.map(({ cells }) => cells[c])],
      selects: [members[c].length ? members[c] : undefined],
      colour: colourOf(c),
    })),
  };
}

function overview(result: ClusteringResult): TableBlock {
  const { k, rows, sizes, profile, items } = result;
  const { members, noun } = result.view!;
  const itemsIn = (c: number) =>
    listed(
      Object.keys(items!).filter((name) => items![name] === c + 1),
      30,
    );
  const described = new Set(largest(result, MOST_LISTED));
  const table = clusterTable('Clusters', result, [
    { ...columnHeading('Size', 'count', `How many ${noun}s it has.`), cells: sizes },
    {
      ...columnHeading('Share', 'percent', `Its share of the clustered ${noun}s.`),
      cells: sizes.map((size) => size / rows),
    },
    {
      ...(items
        ? columnHeading('Members')
        : columnHeading(
            'What sets it apart',
            'text',
            'Where its mean differs most from that of all rows, in standard deviations.',
          )),
      cells: sizes.map((_, c) => (described.has(c) ? (items ? itemsIn(c) : whatSetsApart(profile, c)) : null)),
    },
  ]);
  const noise = sizes.reduce((rest, size) => rest - size, rows);
  if (noise)
    table.rows.splice(k > MOST_COLOURED ? 0 : k, 0, {
      cells: ['Noise', noise, noise / rows, items ? itemsIn(-1) : 'Too few neighbours to join a cluster.'],
      tone: 'faint',
      colour: 'muted',
      selects: [members[k].length ? members[k] : undefined],
    });
  return table;
}

function fitBlocks(result: ClusteringResult, own: Columns = []): Block[] {
  const widths = result.silhouette?.byCluster.map((width) => orBecause(width, 'None of its rows is in the sample.'));
  const columns = [...own, ...(widths ? [{ ...SILHOUETTE, cells: widths }] : [])];
  return columns.length && result.k
    ? [...silhouetteBlocks(result), clusterTable('Fit by cluster', result, columns)]
    : [];
}

export const attachAction = (id: string, output: string, into: string): Action => ({
  label: `Add ${output} to the table`,
  steps: [{ kind: 'attach', analysis: id, output, into: `${id.replaceAll('-', '_')}_${into}` }],
});

export function presentClustering(
  result: ClusteringResult,
  { id, truth }: { id: string; truth?: string },
  own: Particulars,
): Presentation {
  const { silhouette, agreement, k, profile } = result;
  const hasRows = result.view!.members.some((rows) => rows.length);
  const cloud = cloudFigure(result, own.overlay);
  const tabs = [
    { title: 'Profile', blocks: k && profile.length ? profileBlocks(result) : [] },
    { title: 'Map', blocks: own.picture ? [cloud] : [] },
    { title: 'Fit', blocks: fitBlocks(result, own.columns) },
    { title: 'Known classes', blocks: agreementBlocks(result, truth) },
    ...(own.tabs ?? []),
  ].filter(({ blocks }) => blocks.length);
  const stats = [...own.stats, ...(silhouette ? [stat(SILHOUETTE, silhouette.mean)] : [])];
  const actions = [...(hasRows && k ? [attachAction(id, 'clusters', 'cluster')] : []), ...(own.actions ?? [])];
  const summary = [own.opening];
  if (silhouette) summary.push(silhouetteSentence(silhouette.mean));
  if (agreement && agreement.adjustedRand !== null)
    summary.push(
      `${percent(agreement.purity!, 0)} of the rows have their cluster’s commonest ${quoted(truth!)} (adjusted Rand index ${rounded(agreement.adjustedRand, 2, 2)}).`,
    );
  return {
    summary,
    blocks: [
      own.picture ?? cloud,
      ...(stats.length ? [{ type: 'stats' as const, stats }] : []),
      overview(result),
      ...(actions.length ? [{ type: 'actions' as const, actions }] : []),
      { type: 'tabs', label: 'More on the clusters', tabs },
    ],
  };
}
