import * as z from 'zod';
import { tex, type Guide } from '../core/guide';
import { defineLearner } from './learner';
import { penalized, penalizedOptions } from './regression/penalized';

const guide: Guide = {
  does: 'It is linear or logistic regression with a charge for each coefficient’s size. The weakest become exactly zero, so it chooses inputs as it fits.',
  formula: [tex`\min_b \; L(b) + \lambda \sum_j |b_j|`],
  where: tex`$L$ is half the mean squared error, or the mean log loss. The slopes $b_j$ are those of standardized columns. Unless you set $\lambda$, the one with the least corrected AIC is kept.`,
  use: 'Where you expect a few of many inputs to matter, and want a short model.',
  avoid:
    'To prove that an input does not matter. Of correlated inputs it tends to keep one, and another sample may keep another.',
  read: 'The inputs left with a coefficient are those chosen. A higher penalty keeps fewer, and shrinks those that stay.',
  sources: [
    'Tibshirani (1996). Regression shrinkage and selection via the lasso.',
    'Friedman, Hastie and Tibshirani (2010). Regularization paths for generalized linear models via coordinate descent.',
  ],
};

export const lasso = defineLearner({
  ...penalized,
  guide,
  // This penalty is in the target's units, which may be a price's.
  space: () => ({ lambda: [...penalized.space().lambda, 1000, 10_000, 100_000] }),
  options: z.strictObject({ kind: z.literal('lasso'), ...penalizedOptions }).meta({
    title: 'Lasso',
    description: 'Shrinks the coefficients and sets the weakest to zero, so that it also chooses the inputs.',
  }),
});
