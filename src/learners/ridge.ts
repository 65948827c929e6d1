import * as z from 'zod';
import { defineLearner } from './learner';
import { penalized, penalizedOptions } from './regression/penalized';

export const ridge = defineLearner({
  ...penalized,
  options: z.strictObject({ kind: z.literal('ridge'), ...penalizedOptions }).meta({
    title: 'Ridge regression',
    description: 'Shrinks every coefficient towards zero, which steadies a model of many or correlated inputs.',
  }),
});
