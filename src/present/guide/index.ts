import { analysisFor, type AnalysisOptions } from '../../analyses/registry';
import type { Algorithm } from '../../analyses/watch/options';
import type { Guide } from '../../core/guide';
import { titleOf } from '../../core/kinds';
import { learnerFor } from '../../learners/registry';
import { anomaliesGuide } from './anomalies';
import {
  clusterCountGuide,
  dbscanGuide,
  distancesGuide,
  hierarchicalGuide,
  kmeansGuide,
  kmedoidsGuide,
  mixtureGuide,
} from './cluster';
import * as explore from './explore';
import { forecastGuide, seasonsGuide } from './forecast';
import { correspondenceGuide, mdsGuide, pcaGuide, tsneGuide, umapGuide } from './map';
import { compareGuide, modelGuide, rankInputsGuide, shapleyGuide, tuningGuide } from './model';
import { associationsGuide, wordsGuide } from './patterns';
import { watchGuide } from './watch';

const GUIDES: Record<AnalysisOptions['kind'], Guide> = {
  profile: explore.profileGuide,
  rows: explore.rowsGuide,
  distribution: explore.distributionGuide,
  scatter: explore.scatterGuide,
  'scatter-matrix': explore.scatterMatrixGuide,
  'scatter-3d': explore.scatter3dGuide,
  trend: explore.trendGuide,
  chart: explore.chartGuide,
  correlation: explore.correlationGuide,
  groups: explore.groupsGuide,
  'pivot-table': explore.pivotTableGuide,
  descriptives: explore.descriptivesGuide,
  'mean-test': explore.meanTestGuide,
  kmeans: kmeansGuide,
  kmedoids: kmedoidsGuide,
  hierarchical: hierarchicalGuide,
  mixture: mixtureGuide,
  dbscan: dbscanGuide,
  'cluster-count': clusterCountGuide,
  distances: distancesGuide,
  anomalies: anomaliesGuide,
  pca: pcaGuide,
  correspondence: correspondenceGuide,
  mds: mdsGuide,
  tsne: tsneGuide,
  umap: umapGuide,
  model: modelGuide,
  compare: compareGuide,
  'rank-inputs': rankInputsGuide,
  forecast: forecastGuide,
  seasons: seasonsGuide,
  associations: associationsGuide,
  words: wordsGuide,
  watch: watchGuide,
};

export interface Topic {
  title: string;
  guide: Guide;
}

/** A learner, with the members of a vote or of a clusterwise model. */
interface Chosen {
  kind: string;
  tune?: unknown;
  learner?: Chosen;
  learners?: Record<string, Chosen>;
}

export const TUNING: Topic = { title: 'Tuning', guide: tuningGuide };
export const SHAPLEY: Topic = { title: 'Shapley values', guide: shapleyGuide };

export const analysisTopic = (kind: AnalysisOptions['kind']): Topic => ({
  title: titleOf(analysisFor({ kind })),
  guide: GUIDES[kind],
});

export function learnerTopic(kind: string): Topic {
  const learner = learnerFor({ kind });
  return { title: titleOf(learner), guide: learner.guide };
}

const withMembers = (chosen: Chosen): Chosen[] => [
  chosen,
  ...(chosen.learner ? [chosen.learner] : Object.values(chosen.learners ?? {})).flatMap(withMembers),
];

function learnerTopics(learners: Chosen[]): Topic[] {
  const all = learners.flatMap(withMembers);
  const kinds = new Set(all.map(({ kind }) => kind));
  return [...Array.from(kinds, learnerTopic), ...(all.some(({ tune }) => tune) ? [TUNING] : [])];
}

/** The method behind each algorithm that can be watched. */
const WATCHED_TOPICS: Record<Algorithm, Topic> = {
  kmeans: analysisTopic('kmeans'),
  mixture: analysisTopic('mixture'),
  hierarchical: analysisTopic('hierarchical'),
  dbscan: analysisTopic('dbscan'),
  mds: analysisTopic('mds'),
  tsne: analysisTopic('tsne'),
  tree: learnerTopic('cart'),
  depth: learnerTopic('cart'),
  polynomial: learnerTopic('linear'),
  adaboost: learnerTopic('adaboost'),
  svm: learnerTopic('svm'),
  network: learnerTopic('network'),
  apriori: analysisTopic('associations'),
};

/** The methods behind a result, the most telling first. */
export function topicsOf(options: AnalysisOptions): Topic[] {
  const own = analysisTopic(options.kind);
  if (options.kind === 'model')
    return [...learnerTopics([options.learner]), own, ...(options.explain ? [SHAPLEY] : [])];
  if (options.kind === 'watch') return [WATCHED_TOPICS[options.algorithm], own];
  if (options.kind === 'compare')
    return [own, ...learnerTopics([...Object.values(options.learners), { kind: 'baseline' }])];
  return options.kind === 'cluster-count' ? [own, analysisTopic(options.method)] : [own];
}

/** The labelled paragraphs that follow a guide's formula. */
export const adviceOf = ({ use, avoid, read }: Guide) => [
  { label: 'When to use it', text: use },
  { label: 'When not to', text: avoid },
  { label: 'How to read it', text: read },
];
