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
