import { tex, type Guide } from '../../core/guide';

export const watchGuide: Guide = {
  does: 'It runs the same code as the ordinary analysis on a few points, keeps its state after each step, and plays those states back. To show over-fitting it refits a model at each size, and scores it on the half of the points that no fit sees.',
  formula: [tex`\text{test error} = \frac{1}{m} \sum_{i \in \text{test}} L\left(y_i, \hat f(x_i)\right)`],
  where: tex`$\hat f$ is fitted without the $m$ test points. The loss $L$ is 1 for a wrong class, or for a curve the squared miss, whose mean is shown by its root.`,
  use: 'To learn or teach how a method works, and where it fails: try k-means on the rings, or drag its centres into one corner.',
  avoid: 'For results. It sees a small sample, mostly in two columns.',
  read: 'The sentence says what the last step did. Beside the picture is what the algorithm tries to improve. Training error keeps falling as a model grows; where test error turns up, it has begun to learn noise.',
  sources: ['Hastie, Tibshirani and Friedman (2009). The Elements of Statistical Learning, chapter 7.'],
};
