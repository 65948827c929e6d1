import * as z from 'zod';
import { baggedLearner } from './trees/bagged';
import { bagOptions, bagTreesOption } from './trees/options';

const options = z
  .strictObject({ kind: z.literal('bagging'), trees: bagTreesOption, ...bagOptions })
  .meta({ title: 'Bagging', description: 'The mean of many trees, each grown on a random sample of the rows.' });

/** Breiman's (1996) bagged trees. */
export const bagging = baggedLearner(
  options,
  ({ inputs }) => inputs,
  () => ({ maxDepth: [3, 5, 8, 12, null], minLeaf: [1, 3, 10, 30] }),
);
