import * as z from 'zod';
import { tex, type Guide } from '../core/guide';
import { lasso } from './lasso';
import { defineLearner } from './learner';
import { penalized, penalizedOptions } from './regression/penalized';

const guide: Guide = {
  does: 'It is linear or logistic regression with the charges of both the lasso and ridge. It drops weak inputs, and lets correlated ones share their effect.',
  formula: [tex`\min_b \; L(b) + \lambda \sum_j \left(\alpha \, |b_j| + \frac{1 - \alpha}{2 s} \, b_j^2\right)`],
  where: tex`$L$ is half the mean squared error, or the mean log loss, and the slopes $b_j$ are those of standardized columns. $\alpha$ is the mix. As in glmnet, $s$ is the target’s standard deviation, or 1 for classes. Unless you set $\lambda$, it is chosen as the lasso’s is.`,
  use: 'Where the inputs come in correlated groups, or outnumber the rows, and you still want some left out.',
  avoid: 'Where you need p-values, or the shortest list of inputs, which the lasso gives.',
  read: 'The inputs left with a coefficient are those chosen. A mix near 1 keeps fewer, and one near 0 keeps nearly all.',
  sources: ['Zou and Hastie (2005). Regularization and variable selection via the elastic net.'],
};

const { lambda, ...coding } = penalizedOptions;

export const elasticNet = defineLearner({
  keywords: 'glmnet L1 L2 regularization',
  ...penalized,
  guide,
  space: (extent) => ({ mix: [0.1, 0.5, 0.9], ...lasso.space!(extent) }),
  options: z
    .strictObject({
      kind: z.literal('elastic-net'),
      lambda,
      mix: z.number().min(0.01).max(1).default(0.5).meta({
        title: 'Mix (α)',
        description: 'The share of the penalty that is the lasso’s. The rest is ridge’s.',
      }),
      ...coding,
    })
    .meta({
      title: 'Elastic net',
      description: 'Between ridge and the lasso: it drops weak inputs, and keeps correlated ones together.',
    }),
});
