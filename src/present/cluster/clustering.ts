import type { Clustering } from '../../analyses/cluster/report';
import { listed, percent, quoted, rounded, whole } from '../../core/words';
import { heading, orBecause, stat } from '../explore/wording';
import type { Mark } from '../figure';
import type {
  Action,
  Block,
  Datum,
  Presentation,
  StatsBlock,
  TableBlock,
  TableColumn,
  TableRow,
} from '../presentation';
import { cloudFigure } from './cloud';
import { agreementBlocks, silhouetteBlocks } from './judge';
import { profileBlocks } from './profile';
import { largest, MOST_COLOURED, SILHOUETTE, silhouetteSentence, whatSetsApart } from './wording';

const MOST_LISTED = 500;

/** What one method adds to the presentation that all share. */
export interface Particulars {
  opening: string;
  stats: StatsBlock['stats'];
  /** Shown first. The cloud of points then moves into a tab. */
  picture?: Block;
  overlay?: { marks: Mark[]; caption: string };
  /** More columns for the table of clusters. */
  columns?: (TableColumn & { cells: Datum[] })[];
  tabs?: { title: string; blocks: Block[] }[];
  actions?: Action[];
}

function clusterTable(result: Clustering, columns: NonNullable<Particulars['columns']>): TableBlock {
  const { k, rows, names, sizes, silhouette, profile, items } = result;
  const { members, noun } = result.view!;
  const itemsIn = (c: number) => Object.keys(items!).filter((name) => items![name] === c + 1);
  const describe = (c: number) =>
    items ? listed(itemsIn(c), 30) : c < 0 ? 'Too few neighbours to join a cluster.' : whatSetsApart(profile, c);
  const selects = (at: number) => [members[at].length ? members[at] : undefined];
  const coloured = largest(result, MOST_COLOURED);
  const body = largest(result, MOST_LISTED).map((c): TableRow => ({
    cells: [
      names[c],
      sizes[c],
      sizes[c] / rows,
      ...columns.map(({ cells }) => cells[c]),
      ...(silhouette ? [orBecause(silhouette.byCluster[c], 'None of its rows is in the sample.')] : []),
      describe(c),
    ],
    selects: selects(c),
    colour: coloured.includes(c) ? c : undefined,
  }));
  const noise = sizes.reduce((rest, size) => rest - size, rows);
  const blanks = [...columns, ...(silhouette ? [SILHOUETTE] : [])].map(() => '');
  if (noise)
    body.push({
      cells: ['Noise', noise, noise / rows, ...blanks, describe(-1)],
      tone: 'faint',
      colour: 'muted',
      selects: selects(k),
    });
  return {
    type: 'table',
    title: 'Clusters',
    caption: k > MOST_LISTED ? `These are the ${MOST_LISTED} largest of ${whole(k)}.` : undefined,
    columns: [
      heading('Cluster'),
      heading('Size', 'count', `How many ${noun}s it has.`),
      heading('Share', 'percent', `Its share of the clustered ${noun}s.`),
      ...columns.map(({ title, format, explain }) => heading(title, format, explain)),
      ...(silhouette ? [SILHOUETTE] : []),
      items
        ? heading('Members')
        : heading(
            'What sets it apart',
            'text',
            'Where its mean differs most from that of all rows, in standard deviations.',
          ),
    ],
    rows: body,
  };
}

export const attachAction = (id: string, output: string, into: string): Action => ({
  label: `Add ${output} to the table`,
  steps: [{ kind: 'attach', analysis: id, output, into: `${id.replaceAll('-', '_')}_${into}` }],
});

export function presentClustering(
  result: Clustering,
  { id, truth }: { id: string; truth?: string },
  own: Particulars,
): Presentation {
  const { silhouette, agreement, k, profile } = result;
  const hasRows = result.view!.members.some((rows) => rows.length);
  const cloud = cloudFigure(result, own.overlay);
  const tabs = [
    { title: 'Profile', blocks: k && profile.length ? profileBlocks(result) : [] },
    { title: 'Map', blocks: own.picture ? [cloud] : [] },
    { title: 'Silhouettes', blocks: silhouetteBlocks(result) },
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
      ...(stats.length ? [{ type: 'stats' as const, stats }] : []),
      own.picture ?? cloud,
      clusterTable(result, own.columns ?? []),
      ...(actions.length ? [{ type: 'actions' as const, actions }] : []),
      { type: 'tabs', label: 'More on the clusters', tabs },
    ],
  };
}
