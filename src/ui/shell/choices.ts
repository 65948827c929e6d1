import { ANALYSES, type AnalysisOptions } from '../../analyses/registry';
import { ALGORITHMS, type Algorithm } from '../../analyses/watch/options';
import { kindOf, titleOf } from '../../core/kinds';
import { LEARNERS } from '../../learners/registry';

const LEARNER_NAMES = LEARNERS.map(titleOf).join(' ');

/** What else people call the algorithms that can be watched. */
const ALGORITHM_KEYWORDS: Record<Algorithm, string> = {
  kmeans: 'kmeans Lloyd',
  mixture: 'GMM expectation',
  hierarchical: 'dendrogram linkage',
  dbscan: 'density',
  mds: 'MDS stress',
  tree: 'CART',
  adaboost: 'boosting',
  network: 'MLP perceptron',
  polynomial: 'overfitting polynomial',
  depth: 'overfitting tree',
};

export const WATCH_CHOICES = (Object.keys(ALGORITHMS) as Algorithm[]).map((algorithm) => ({
  algorithm,
  title: ALGORITHMS[algorithm],
  keywords: ALGORITHM_KEYWORDS[algorithm],
}));

/** What people search for that neither an analysis's title nor its description says. */
const KEYWORDS: Partial<Record<AnalysisOptions['kind'], string>> = {
  profile: 'summary descriptive statistics missing outliers duplicates',
  distribution: 'histogram bar chart box plot boxplot frequency density QQ normality Shapiro-Wilk',
  scatter: 'scatterplot loess',
  correlation: 'Pearson Spearman heat map heatmap',
  groups: 't-test box plot boxplot crosstab contingency Welch Wilcoxon Mann-Whitney Kruskal-Wallis',
  trend: 'time series line chart',
  'mean-test': 't-test Wilcoxon',
  model: `classification ${LEARNER_NAMES}`,
  compare: `cross-validation ROC AUC lift ${LEARNER_NAMES}`,
  kmeans: 'segments',
  hierarchical: 'Ward linkage',
  mixture: 'EM GMM',
  'cluster-count': 'elbow silhouette',
  pca: 'biplot scree dimension reduction',
  mds: 'perceptual',
  watch: WATCH_CHOICES.map(({ title, keywords }) => `${title} ${keywords}`).join(' '),
};

export const ANALYSIS_CHOICES = ANALYSES.map((analysis) => {
  const kind = kindOf(analysis) as AnalysisOptions['kind'];
  return {
    value: kind,
    title: titleOf(analysis),
    description: analysis.options.meta()?.description,
    keywords: `${kind} ${KEYWORDS[kind] ?? ''}`,
    group: analysis.group,
  };
});
