import * as z from 'zod';
import { memberOf, oneOfKinds, type DefinitionOf, type OfKind } from '../core/kinds';
import { ownStepsOption } from '../steps/registry';
import type { Analysis } from './analysis';
import { anomalies } from './anomalies';
import type { AttachableKind } from './attached-fit';
import { clusterCount } from './cluster/count';
import { dbscan } from './cluster/dbscan';
import { distances } from './cluster/distances';
import { hierarchical } from './cluster/hierarchical';
import { kmeans } from './cluster/kmeans';
import { kmedoids } from './cluster/kmedoids';
import { mixture } from './cluster/mixture';
import { chart } from './explore/chart';
import { correlation } from './explore/correlation';
import { descriptives } from './explore/descriptives';
import { distribution } from './explore/distribution';
import { groups } from './explore/groups';
import { meanTest } from './explore/mean-test';
import { pivotTable } from './explore/pivot-table';
import { profile } from './explore/profile';
import { rows } from './explore/rows';
import { scatter } from './explore/scatter';
import { scatterMatrix } from './explore/scatter/matrix';
import { scatter3d } from './explore/scatter/space';
import { trend } from './explore/trend';
import { figuresOption } from './figure-options';
import { forecast } from './forecast/forecast';
import { seasons } from './forecast/seasons';
import { tsne, umap } from './map/embedding';
import { correspondence } from './map/correspondence';
import { mds } from './map/mds';
import { pca } from './map/pca';
import { compare } from './model/compare';
import { model } from './model/model';
import { rankInputs } from './model/rank-inputs';
import { associations } from './patterns/associations';
import { words } from './patterns/words';
import { watch } from './watch';

export const ANALYSES = [
  profile,
  distribution,
  chart,
  scatter,
  correlation,
  groups,
  pivotTable,
  descriptives,
  trend,
  scatterMatrix,
  scatter3d,
  meanTest,
  rows,
  model,
  compare,
  rankInputs,
  forecast,
  seasons,
  kmeans,
  kmedoids,
  hierarchical,
  mixture,
  dbscan,
  clusterCount,
  distances,
  pca,
  correspondence,
  mds,
  tsne,
  umap,
  associations,
  anomalies,
  words,
  watch,
];

/** The user's own words on an analysis or a recipe. No result depends on them. */
export const wordingOptions = {
  title: z.string().optional().meta({ hidden: true }),
  remarks: z.string().optional().meta({ hidden: true }),
};

export type Wording = z.output<z.ZodObject<typeof wordingOptions>>;

export const analysisOptions = oneOfKinds(ANALYSES, {
  id: z.string().min(1).meta({ hidden: true }),
  ...wordingOptions,
  figures: figuresOption,
  table: z
    .string()
    .optional()
    .meta({ title: 'Table', description: 'The table that it is of.', placeholder: 'main', hidden: true }),
  steps: ownStepsOption,
});

/** An analysis as the recipe holds it. */
export type AnalysisOptions = z.output<typeof analysisOptions>;
export type AnalysisKind = AnalysisOptions['kind'];
export type AnalysisOf<Kind extends AnalysisKind> = DefinitionOf<typeof ANALYSES, Kind>;
/** An analysis whose output the `attach` step can add to a table. */
export type AttachableOptions = OfKind<AnalysisOptions, AttachableKind>;

export const analysisFor = ({ kind }: { kind: string }) =>
  memberOf(ANALYSES, kind) as unknown as Analysis<AnalysisOptions>;

function readsMeasurements(options: AnalysisOptions): boolean {
  // These methods ignore an `input` that is left over from another.
  if (options.kind === 'cluster-count' && (options.method === 'kmeans' || options.method === 'mixture')) return true;
  return !('input' in options) || options.input === 'columns';
}

/** Clusters or maps of a matrix, of rankings or of the columns themselves have no place for a new row. */
export const canPredict = (options: AnalysisOptions) =>
  Boolean(analysisFor(options).predictor ?? analysisFor(options).attachment) && readsMeasurements(options);

/** The user's title for an analysis, or else the automatic one. */
export const nameOf = (options: AnalysisOptions) => options.title?.trim() || analysisFor(options).describe(options);
