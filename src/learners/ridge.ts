import * as z from 'zod';
import { tex, type Guide } from '../core/guide';
import { defineLearner } from './learner';
import { penalized, penalizedOptions } from './regression/penalized';

const guide: Guide = {
  does: 'It is linear or logistic regression with a charge for large coefficients, which shrinks them all towards zero. That trades a little bias for less variance.',
  formula: [tex`\min_b \; L(b) + \frac{\lambda}{2} \sum_j b_j^2`],
  where: tex`$L$ is half the mean squared error, or the mean log loss. The slopes $b_j$ are those of standardized columns. Unless you set $\lambda$, the one with the least corrected AIC is kept, or where the classes nearly separate the one with the least log loss over five folds.`,
  use: 'With many inputs, or correlated ones, or more columns than rows.',
  avoid: 'Where you need p-values, or a short list of inputs: it drops none.',
  read: 'Coefficients are shown in the columns’ own units. They understate effects on purpose, and correlated inputs share theirs.',
  sources: ['Hoerl and Kennard (1970). Ridge regression: biased estimation for nonorthogonal problems.'],
};

export const ridge = defineLearner({
  keywords: 'L2 regularization',
  ...penalized,
  guide,
  space: () => ({ lambda: [null, 0.0001, 0.001, 0.01, 0.1, 1, 10, 100] }),
  options: z.strictObject({ kind: z.literal('ridge'), ...penalizedOptions }).meta({
    title: 'Ridge regression',
    description: 'Shrinks every coefficient towards zero, which steadies a model of many or correlated inputs.',
  }),
});
