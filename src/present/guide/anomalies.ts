import { tex, type Guide } from '../../core/guide';

export const anomaliesGuide: Guide = {
  does: 'It gives each row a score for how unlike the others it is. An isolation forest cuts the rows at random, and counts the cuts that leave a row alone. The local outlier factor compares the crowding around a row with that around its neighbours. Mahalanobis distance measures from the mean, allowing for correlations.',
  formula: [
    tex`s_\text{isolation} = 2^{-\bar h / c}`,
    tex`s_\text{LOF} = \frac{1}{|N|} \sum_{j \in N} \frac{\rho_j}{\rho}`,
    tex`s_\text{Mahalanobis} = \sqrt{(x - \bar x)^\top S^{-1} (x - \bar x)}`,
  ],
  where: tex`$\bar h$ is the row’s mean depth in the trees, and $c$ that of a usual row. $N$ holds its neighbours, and the density $\rho$ is one over the mean reachability distance to them. $S$ holds the covariances.`,
  use: 'To find errors, fraud or rare cases where no column says which they are. Begin with the forest. Choose the factor where groups differ in spread, and the distance for one cloud of correlated numbers.',
  avoid:
    'Where enough anomalies are known to train a model on them. Columns that have nothing to do with the matter hide odd rows, and a skewed column is best logged first.',
  read: 'Some row always comes first, so look at whether its score stands apart from the rest, and at its reasons. Odd does not mean wrong.',
  sources: [
    'Liu, Ting and Zhou (2008). Isolation forest.',
    'Breunig, Kriegel, Ng and Sander (2000). LOF: identifying density-based local outliers.',
    'Mahalanobis (1936). On the generalised distance in statistics.',
  ],
};
