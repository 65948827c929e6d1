import type { AnalysisResult, ResultOf } from '../analyses/analysis';
import type { AnalysisKind, AnalysisOf, AnalysisOptions } from '../analyses/registry';
import type { OfKind } from '../core/kinds';
import { presentAnomalies } from './anomalies';
import { withAppearances } from './appearances';
import { presentClusterCount } from './cluster/count';
import { presentDbscan } from './cluster/dbscan';
import { presentMixture } from './cluster/mixture';
import { presentHierarchical } from './cluster/hierarchical';
import { presentKmedoids } from './cluster/kmedoids';
import { presentKmeans } from './cluster/kmeans';
import { presentDistances } from './cluster/distances';
import { presentChart } from './explore/chart';
import { presentCorrelation } from './explore/correlation';
import { presentDescriptives } from './explore/descriptives';
import { presentDistribution } from './explore/distribution';
import { presentGroups } from './explore/groups';
import { presentMeanTest } from './explore/mean-test';
import { presentScatter } from './explore/scatter';
import { presentScatter3d } from './explore/scatter-3d';
import { presentScatterMatrix } from './explore/scatter-matrix';
import { presentTrend } from './explore/trend';
import { presentForecast } from './forecast/forecast';
import { presentSeasons } from './forecast/seasons';
import { presentEmbedding } from './map/embedding';
import { presentCorrespondence } from './map/correspondence';
import { presentMds } from './map/mds';
import { presentPca } from './map/pca';
import { presentCompare } from './model/compare';
import { presentModel } from './model/model';
import { presentRankInputs } from './model/rank-inputs';
import { presentAssociations } from './patterns/associations';
import { presentWords } from './patterns/words';
import { presentPivotTable } from './pivot';
import type { Presentation, Presenter } from './presentation';
import { presentProfile } from './profile';
import { presentRows } from './rows';
import { presentWatch } from './watch';

const PRESENTERS: { [Kind in AnalysisKind]: Presenter<OfKind<AnalysisOptions, Kind>, ResultOf<AnalysisOf<Kind>>> } = {
  chart: presentChart,
  distribution: presentDistribution,
  profile: presentProfile,
  correlation: presentCorrelation,
  groups: presentGroups,
  'pivot-table': presentPivotTable,
  descriptives: presentDescriptives,
  'mean-test': presentMeanTest,
  scatter: presentScatter,
  'scatter-3d': presentScatter3d,
  'scatter-matrix': presentScatterMatrix,
  trend: presentTrend,
  anomalies: presentAnomalies,
  pca: presentPca,
  correspondence: presentCorrespondence,
  mds: presentMds,
  tsne: presentEmbedding,
  umap: presentEmbedding,
  rows: presentRows,
  model: presentModel,
  compare: presentCompare,
  'rank-inputs': presentRankInputs,
  forecast: presentForecast,
  seasons: presentSeasons,
  distances: presentDistances,
  kmeans: presentKmeans,
  kmedoids: presentKmedoids,
  hierarchical: presentHierarchical,
  mixture: presentMixture,
  dbscan: presentDbscan,
  'cluster-count': presentClusterCount,
  associations: presentAssociations,
  words: presentWords,
  watch: presentWatch,
};

export function present(result: AnalysisResult, options: AnalysisOptions): Presentation {
  const presentation = PRESENTERS[options.kind](result as never, options as never);
  const { appearances } = result;
  return appearances
    ? { ...presentation, blocks: withAppearances(presentation.blocks, new Map(appearances)) }
    : presentation;
}
