import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { clusterCount } from '../../analyses/cluster/count';
import type { Criteria } from '../../analyses/cluster/count/criteria';
import { columnHeading, orBecause } from '../explore/wording';
import type { Figure } from '../figure';
import type { Presenter, TableBlock, TableColumn } from '../presentation';
import { choosableCurve, takeAction } from './curve';
import { presentHierarchical } from './hierarchical';
import { presentKmeans } from './kmeans';
import { presentKmedoids } from './kmedoids';
import { presentMixture } from './mixture';
import { CLUSTERING_AIC, CLUSTERING_BIC, EXPLAINED, MEAN_DISTANCE, SILHOUETTE, WITHIN } from './wording';

type Result = ResultOf<typeof clusterCount>;
type Key = Exclude<keyof Criteria, 'isFlat'>;

const PRESENTERS = {
  kmeans: presentKmeans,
  kmedoids: presentKmedoids,
  hierarchical: presentHierarchical,
  mixture: presentMixture,
};

const COLUMNS: Record<Key, TableColumn> = {
  totalWithinSS: WITHIN,
  explainedShare: EXPLAINED,
  meanDistance: MEAN_DISTANCE,
  silhouette: SILHOUETTE,
  calinskiHarabasz: columnHeading(
    'Calinski-Harabasz',
    'number',
    'The variance between clusters over that within them. Higher is better.',
  ),
  aic: CLUSTERING_AIC,
  bic: CLUSTERING_BIC,
};

const WINS = {
  silhouette: 'The mean silhouette is highest',
  calinskiHarabasz: 'The Calinski-Harabasz index is highest',
  bic: 'BIC is lowest',
};

function criteriaBlocks({ criteria, taken, best }: Result, isMixture: boolean): (Figure | TableBlock)[] {
  const counts = Object.keys(criteria).map(Number);
  const valuesOf = (key: Key) => counts.map((k) => criteria[k][key] ?? null);
  const keys = (Object.keys(COLUMNS) as Key[]).filter((key) => valuesOf(key).some((value) => value !== null));
  const panel = (title: string, ...own: Key[]) => {
    if (!keys.includes(own[0])) return [];
    const series = own.map((key, i) => ({
      values: valuesOf(key),
      ...(own.length > 1 && { name: COLUMNS[key].title, colour: i ? ('muted' as const) : ('contrast' as const) }),
    }));
    return [
      { ...choosableCurve(own.length > 1 ? 'BIC and AIC' : COLUMNS[own[0]].title, counts, series, taken), title },
    ];
  };
  const panels = [
    ...panel('Look for an elbow', keys.includes('meanDistance') ? 'meanDistance' : 'totalWithinSS'),
    ...panel('Higher is better', 'silhouette'),
    ...panel('Higher is better', 'calinskiHarabasz'),
    ...panel('Lower is better', 'bic', 'aic'),
  ];
  const spheres = keys.includes('bic') && !isMixture ? ' AIC and BIC treat the clusters as spheres of one width.' : '';
  const figure: Figure = {
    type: 'figure',
    title: 'Criteria by number of clusters',
    caption: `The dashed line is the number taken. Click a point to take another.${spheres}`,
    panels,
    across: Math.min(2, panels.length),
    ownAxes: true,
  };
  const table: TableBlock = {
    type: 'table',
    title: 'Criteria',
    columns: [columnHeading('Clusters', 'text'), ...keys.map((key) => COLUMNS[key])],
    rows: counts.map((k) => ({
      cells: [
        k === best ? `${k} (best)` : String(k),
        ...keys.map((key) =>
          orBecause(
            criteria[k][key],
            k === 1 ? 'It needs at least two clusters.' : 'No spread is left within the clusters.',
          ),
        ),
      ],
      tone: k === taken ? 'strong' : undefined,
      action: takeAction(k),
    })),
  };
  return panels.length ? [figure, table] : [];
}

export const presentClusterCount: Presenter<OptionsOf<typeof clusterCount>, Result> = (result, options) => {
  const { best, by, chosen, view, criteria } = result;
  const counts = Object.keys(criteria);
  const own = PRESENTERS[options.method]({ ...chosen, view } as never, options as never);
  const verdict =
    best === null
      ? 'No criterion here can rank these numbers of clusters.'
      : `${WINS[by]} at k = ${best}, of the ${counts[0]} to ${counts.at(-1)} tried.`;
  return {
    summary: [verdict, ...own.summary],
    blocks: [
      {
        type: 'tabs',
        label: 'Criteria or clusters',
        tabs: [
          { title: 'Criteria', blocks: criteriaBlocks(result, options.method === 'mixture') },
          { title: 'The clusters taken', blocks: own.blocks },
        ].filter(({ blocks }) => blocks.length),
      },
    ],
  };
};
