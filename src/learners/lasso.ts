import * as z from 'zod';
import { defineLearner } from './learner';
import { penalized, penalizedOptions } from './regression/penalized';

export const lasso = defineLearner({
  ...penalized,
  options: z.strictObject({ kind: z.literal('lasso'), ...penalizedOptions }).meta({
    title: 'Lasso',
    description: 'Shrinks the coefficients and sets the weakest to zero, so that it also chooses the inputs.',
  }),
});
