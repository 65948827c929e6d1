import { tex, type Guide } from '../../core/guide';

export const kmeansGuide: Guide = {
  does: 'It gives each row to the nearest centre, moves each centre to the mean of its rows, and repeats until they settle. Of several starts it keeps the tightest result.',
  formula: [tex`\min \sum_{c=1}^{k} \sum_{i \in C_c} \lVert x_i - \mu_c \rVert^2`],
  where: tex`Cluster $C_c$ has the mean $\mu_c$. Columns are standardized by default, so that units do not decide.`,
  use: 'For compact groups of similar spread, in numbers, on a table of any length.',
  avoid: 'For long or curved groups, categories, or data with outliers. It returns clusters even where there are none.',
  read: 'Name each cluster by the columns in which it is far from the overall mean. A mean silhouette above 0.5 shows clear groups, and one below 0.25 hardly any.',
  sources: [
    'Lloyd (1982). Least squares quantization in PCM.',
    'Arthur and Vassilvitskii (2007). k-means++: the advantages of careful seeding.',
  ],
};

export const kmedoidsGuide: Guide = {
  does: 'It picks a few real rows, the medoids, and gives every row to the nearest. It swaps a medoid for another row as long as that lowers the mean distance.',
  formula: [tex`\min_{m_1, \dots, m_k} \; \frac{1}{n} \sum_i \min_c \, d(x_i, m_c)`],
  where: 'The $m_c$ are rows of the table, and $d$ is any distance.',
  use: 'With outliers, with categories (by Gower’s distance), or where each group needs a real example.',
  avoid: 'For long or curved groups. On very long tables it picks the medoids from a sample.',
  read: 'Each medoid is its cluster’s most typical row. A row with a negative silhouette lies nearer to another cluster than to its own.',
  sources: [
    'Kaufman and Rousseeuw (1990). Finding Groups in Data.',
    'Schubert and Rousseeuw (2021). Fast and eager k-medoids clustering.',
  ],
};

export const hierarchicalGuide: Guide = {
  does: 'It starts with each row alone, and merges the two closest clusters until one is left. The linkage says what closest means. The divisive method works the other way, by splitting.',
  formula: [
    tex`h_\text{Ward} = \sqrt{\frac{2 \, n_A n_B}{n_A + n_B}} \; \lVert \mu_A - \mu_B \rVert`,
    tex`h_\text{average} = \frac{1}{n_A n_B} \sum_{a \in A} \sum_{b \in B} d(a, b)`,
  ],
  where: tex`$h$ is the height at which clusters $A$ and $B$ merge, with sizes $n$ and means $\mu$. Single linkage takes the least distance $d$ between them, and complete linkage the greatest.`,
  use: 'To see groups within groups, or where you do not know how many there are.',
  avoid: 'On very long tables, which are sampled. A merge is never undone, and single linkage tends to make chains.',
  read: 'Cut the dendrogram where its branches are long. Only the height at which two leaves join says how alike they are; lying side by side does not.',
  sources: [
    'Ward (1963). Hierarchical grouping to optimize an objective function.',
    'Kaufman and Rousseeuw (1990). Finding Groups in Data.',
  ],
};

export const mixtureGuide: Guide = {
  does: 'It takes the rows as drawn from several normal clouds. EM alternates two steps: share each row among the clouds by how likely it is in each, then fit each cloud to its shares.',
  formula: [
    tex`f(x) = \sum_{c=1}^{k} \pi_c \, N(x \mid \mu_c, \Sigma_c)`,
    tex`P(c \mid x) = \frac{\pi_c \, N(x \mid \mu_c, \Sigma_c)}{f(x)}`,
  ],
  where: tex`Cloud $c$ has the weight $\pi_c$, the mean $\mu_c$ and the covariance $\Sigma_c$; $N$ is the normal density.`,
  use: 'For groups that overlap, or differ in size and tilt, and where you want each row’s probabilities.',
  avoid: 'For columns with few values, onto which a cloud can collapse, or with many columns and few rows.',
  read: 'A row belongs to its likeliest cloud, and is in doubt where no probability is near 1. Between fits of the same columns, the lower BIC is better.',
  sources: ['Dempster, Laird and Rubin (1977). Maximum likelihood from incomplete data via the EM algorithm.'],
};

export const dbscanGuide: Guide = {
  does: 'It calls a row with enough close neighbours a core row, and joins core rows within reach of each other into clusters. Any other row joins the nearest core row in reach, or is noise.',
  formula: [tex`x \text{ is core if } \; \bigl|\{\, i : d(x, x_i) \le \varepsilon \,\}\bigr| \ge m`],
  where: tex`$\varepsilon$ is the radius, and $m$ the fewest rows within it, the row itself included.`,
  use: 'For groups of any shape in a few columns, and to find rows that belong to none.',
  avoid: 'Where groups differ much in density, or with many columns: no one radius then fits.',
  read: 'The knee of the k-distance plot suggests the radius. If nearly all is noise, raise it; if all is one cluster, lower it.',
  sources: [
    'Ester, Kriegel, Sander and Xu (1996). A density-based algorithm for discovering clusters in large spatial databases with noise.',
  ],
};

export const clusterCountGuide: Guide = {
  does: 'It clusters the rows once for each number of clusters, and scores every result. The silhouette picks the best, or BIC for mixtures.',
  formula: [
    tex`s_i = \frac{b_i - a_i}{\max(a_i, b_i)}`,
    tex`\mathit{CH} = \frac{\mathit{SS}_\text{between} / (k - 1)}{\mathit{SS}_\text{within} / (n - k)}`,
    tex`\mathit{BIC} = q \ln n - 2 \ln L`,
  ],
  where: tex`Row $i$ lies at the mean distance $a_i$ from the rest of its cluster, and $b_i$ from the next nearest. There are $n$ rows, $k$ clusters and $q$ parameters. $\mathit{SS}$ is a sum of squares, and $L$ the likelihood.`,
  use: 'Before you settle on a number of clusters.',
  avoid: 'To prove that there are groups at all. The silhouette cannot score a single cluster.',
  read: 'Look for a peak in the silhouette and in Calinski-Harabasz, a low in BIC, and an elbow in the sum of squares. Where they disagree, take the number whose clusters you can name.',
  sources: [
    'Rousseeuw (1987). Silhouettes: a graphical aid to the interpretation and validation of cluster analysis.',
    'Caliński and Harabasz (1974). A dendrite method for cluster analysis.',
    'Schwarz (1978). Estimating the dimension of a model.',
  ],
};

export const distancesGuide: Guide = {
  does: 'It measures how far apart each pair of rows is. Clusters and maps are built on these distances.',
  formula: [
    tex`d_\text{Minkowski} = \Bigl(\sum_j |x_j - y_j|^p\Bigr)^{1/p}`,
    tex`d_\text{Mahalanobis} = \sqrt{(x - y)^\top S^{-1} (x - y)}`,
    tex`d_\text{cosine} = 1 - \frac{x^\top y}{\lVert x \rVert \, \lVert y \rVert} \qquad d_\text{Jaccard} = 1 - \frac{|A \cap B|}{|A \cup B|}`,
    tex`d_\text{Gower} = \frac{1}{m} \sum_j \frac{|x_j - y_j|}{\text{range}_j}`,
  ],
  where:
    '$p = 2$ is Euclidean, and $p = 1$ Manhattan. $S$ is the covariance matrix. $A$ and $B$ are the columns in which each row is not 0. Gower’s uses the $m$ columns that both rows have, and counts a category as 0 if equal and 1 if not.',
  use: 'To find which of a few items are alike, or to see what a choice of distance does.',
  avoid: 'On columns in different units without standardizing: the largest unit would decide.',
  read: '0 means alike in every column used. Compare distances only within one table.',
  sources: [
    'Gower (1971). A general coefficient of similarity and some of its properties.',
    'Mahalanobis (1936). On the generalised distance in statistics.',
  ],
};
