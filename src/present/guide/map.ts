import { tex, type Guide } from '../../core/guide';

export const pcaGuide: Guide = {
  does: 'It turns the columns into new, uncorrelated axes. The first runs where the rows vary most, and each next one takes the most of what is left.',
  formula: [
    tex`S \, v_j = \lambda_j v_j \qquad z_{ij} = x_i^\top v_j`,
    tex`\text{share}_j = \frac{\lambda_j}{\sum_l \lambda_l}`,
  ],
  where: tex`$S$ holds the correlations, or without standardizing the covariances. Component $j$ has the loadings $v_j$ and the variance $\lambda_j$; $z_{ij}$ is the score of the centred and scaled row $x_i$.`,
  use: 'To draw many correlated numbers in two dimensions, or to replace them with a few.',
  avoid: 'For categories or curved patterns. What varies most need not be what predicts a target.',
  read: 'Name a component by its largest loadings; its sign is arbitrary. In the biplot, arrows that point the same way are correlated columns, as far as the two components hold most of the variance.',
  sources: [
    'Pearson (1901). On lines and planes of closest fit to systems of points in space.',
    'Hotelling (1933). Analysis of a complex of statistical variables into principal components.',
  ],
};

export const mdsGuide: Guide = {
  does: 'It places items on a map so that their distances there match the given ones. The classical method solves this by eigenvectors. The metric method then lowers the stress step by step, and the non-metric one keeps only the distances’ order.',
  formula: [
    tex`\text{stress} = \sqrt{\frac{\sum (d - \delta)^2}{\sum \delta^2}}`,
    tex`\text{stress}_\text{non-metric} = \sqrt{\frac{\sum (d - \hat d)^2}{\sum d^2}}`,
  ],
  where: tex`The sums run over all pairs. $\delta$ is a given distance, $d$ its length on the map, and $\hat d$ the nearest lengths that keep the given order.`,
  use: 'For a table of distances, similarities or rankings, such as how people see brands. Choose non-metric for ratings.',
  avoid: 'With very few items for the dimensions, where any data fits well.',
  read: 'Only nearness counts: the map may be turned or mirrored. Kruskal called a non-metric stress of 0.05 good, 0.1 fair and 0.2 poor.',
  sources: [
    'Torgerson (1952). Multidimensional scaling: I. Theory and method.',
    'Kruskal (1964). Multidimensional scaling by optimizing goodness of fit to a nonmetric hypothesis.',
  ],
};

const TRUSTWORTHINESS = tex`T = 1 - \frac{2}{n k (2n - 3k - 1)} \sum_i \sum_{j \in M_i} \max(0, r_{ij} - k)`;
const TRUST_SYMBOLS = tex`In the trustworthiness $T$, $M_i$ holds the $k = 10$ nearest to row $i$ on the map, and $r_{ij}$ is their rank by distance in the data.`;
const ONLY_NEARNESS =
  'Trust which rows lie together, as far as the trustworthiness is near 1. The axes mean nothing, and the sizes of groups and the gaps between them little.';
const VENNA = 'Venna and Kaski (2001). Neighborhood preservation in nonlinear projection methods.';

export const tsneGuide: Guide = {
  does: 'It gives each pair of rows a chance of being neighbours, and moves points on a plane until their chances there match. Neighbours pull together, and all points push apart.',
  formula: [
    tex`q_{ij} \propto \frac{1}{1 + \lVert y_i - y_j \rVert^2} \qquad \text{divergence} = \sum_{i \ne j} p_{ij} \log \frac{p_{ij}}{q_{ij}}`,
    TRUSTWORTHINESS,
  ],
  where: tex`$y_i$ is a row’s place. $p_{ij}$ comes from a bell curve around each row, wide enough to cover as many rows as the perplexity. ${TRUST_SYMBOLS}`,
  use: 'To see groups and curved shapes among many numbers, which principal components lay over one another.',
  avoid: 'To measure distances, or to prove that there are clusters: a low perplexity makes clumps out of noise.',
  read: `${ONLY_NEARNESS} Believe a pattern that stays at another perplexity.`,
  sources: [
    'van der Maaten and Hinton (2008). Visualizing data using t-SNE.',
    'van der Maaten (2014). Accelerating t-SNE using tree-based algorithms.',
    VENNA,
  ],
};

export const umapGuide: Guide = {
  does: 'It links each row to its nearest neighbours, and lays that graph out on a plane. Linked points pull together, and each is pushed from a few others drawn at random.',
  formula: [
    tex`w_{j|i} = e^{-(d_{ij} - \rho_i) / \sigma_i} \qquad q_{ij} = \frac{1}{1 + a \lVert y_i - y_j \rVert^{2b}}`,
    TRUSTWORTHINESS,
  ],
  where: tex`A link’s weight $w$ falls with the distance $d$ beyond the nearest neighbour’s, $\rho_i$. The places $y$ move to bring $q$ near those weights, and the least distance sets $a$ and $b$. ${TRUST_SYMBOLS}`,
  use: 'As t-SNE, and first where rows are many. Its groups are tighter and further apart.',
  avoid: 'To measure distances or densities, or to prove that there are clusters: it can tear one group in two.',
  read: `${ONLY_NEARNESS} Believe a pattern that stays with more neighbours and another seed.`,
  sources: [
    'McInnes, Healy and Melville (2018). UMAP: uniform manifold approximation and projection for dimension reduction.',
    VENNA,
  ],
};

export const correspondenceGuide: Guide = {
  does: 'It draws the levels of two categories on one map, from how far their cross-table lies from what independence would give.',
  formula: [
    tex`s_{ij} = \frac{p_{ij} - r_i c_j}{\sqrt{r_i c_j}} \qquad S = U \Sigma V^\top`,
    tex`f_{ik} = \frac{u_{ik} \, \sigma_k}{\sqrt{r_i}} \qquad g_{jk} = \frac{v_{jk} \, \sigma_k}{\sqrt{c_j}}`,
  ],
  where: tex`$p_{ij}$ is a cell’s share of all cases, and $r_i$ and $c_j$ those of its row and column. $f$ and $g$ are their coordinates, and $\sigma_k^2$ is the inertia of axis $k$.`,
  use: 'For a large cross-table, such as brands by what people say of them.',
  avoid: 'With rare levels, which land far out by chance. Merge them first.',
  read: 'The centre is the average. Compare a row with a column by their directions from it, not by the distance between them. A level of low quality lies mostly off the map.',
  sources: ['Greenacre (1984). Theory and applications of correspondence analysis.'],
};
