import * as z from 'zod';
import { tex, type Guide } from '../core/guide';
import { defineLearner } from './learner';
import { penalized, penalizedOptions } from './regression/penalized';

const guide: Guide = {
  does: 'It is linear or logistic regression with a charge for each coefficient’s size. The weakest become exactly zero, so it chooses inputs as it fits.',
  formula: [tex`\min_b \; L(b) + \lambda \sum_j |b_j|`],
  where: tex`$L$ is half the mean squared error, or the mean log loss. The slopes $b_j$ are those of standardized columns. Unless you set $\lambda$, the one with the least corrected AIC is kept, or where the classes nearly separate the one with the least log loss over five folds.`,
  use: 'Where you expect a few of many inputs to matter, and want a short model.',
  avoid:
    'To prove that an input does not matter. Of correlated inputs it tends to keep one, and another sample may keep another.',
  read: 'The inputs left with a coefficient are those chosen. A higher penalty keeps fewer, and shrinks those that stay.',
  sources: [
    'Tibshirani (1996). Regression shrinkage and selection via the lasso.',
    'Friedman, Hastie and Tibshirani (2010). Regularization paths for generalized linear models via coordinate descent.',
  ],
};

/**
 * The penalty is in the target's units, and one as large as its standard deviation keeps no input. So these are round
 * steps down from the next power of ten, or for classes from 1.
 */
function usualPenalties(spread?: number): number[] {
  const top = spread ? Number(Math.min(spread, 1e99).toExponential().split('e')[1]) + 1 : 0;
  return [4, 3, 2, 1].flatMap((down) => [1, 3].map((digit) => Number(`${digit}e${top - down}`)));
}

export const lasso = defineLearner({
  keywords: 'L1 regularization',
  ...penalized,
  guide,
  space: ({ spread }) => ({ lambda: [null, ...usualPenalties(spread?.())] }),
  options: z.strictObject({ kind: z.literal('lasso'), ...penalizedOptions }).meta({
    title: 'Lasso',
    description: 'Shrinks the coefficients and sets the weakest to zero, so that it also chooses the inputs.',
  }),
});
