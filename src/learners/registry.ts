import * as z from 'zod';
import { memberOf, oneOfKinds, titleOf, type DefinitionOf } from '../core/kinds';
import { ownStepsOption } from '../steps/registry';
import { adaboost } from './adaboost';
import { autoOf } from './auto';
import { bagging } from './bagging';
import { baseline } from './baseline';
import { boosting } from './boosting';
import { clusterwiseOf } from './combined/clusterwise';
import type { MemberLearners } from './combined/members';
import { voteOf } from './combined/vote';
import { discriminant } from './discriminant';
import { elasticNet } from './elastic-net';
import { extraTrees } from './extra-trees';
import { forest } from './forest';
import { knn } from './knn';
import type { Learner } from './learner';
import { lasso } from './lasso';
import { linear } from './linear';
import { sharedOptions } from './shared-options';
import { logistic } from './logistic';
import { naiveBayes } from './naive-bayes';
import { network } from './network';
import { ridge } from './ridge';
import { c45 } from './single-trees/c45';
import { cart } from './single-trees/cart';
import { id3 } from './single-trees/id3';
import { quest } from './single-trees/quest';
import { svm } from './svm';

/** Those that `vote` and `clusterwise` can be made of. */
const SINGLE = [
  baseline,
  linear,
  logistic,
  ridge,
  lasso,
  elasticNet,
  discriminant,
  knn,
  naiveBayes,
  cart,
  id3,
  c45,
  quest,
  bagging,
  forest,
  extraTrees,
  adaboost,
  boosting,
  svm,
  network,
];

export const memberOptions = oneOfKinds(SINGLE, {});
const members: MemberLearners = {
  options: memberOptions as never,
  learnerFor: ({ kind }) => memberOf(SINGLE, kind) as never,
};

export const LEARNERS = [autoOf(members), ...SINGLE, voteOf(members), clusterwiseOf(members)];

/** All that a learner is called. */
export const namesOfLearner = (learner: (typeof LEARNERS)[number]) => `${titleOf(learner)} ${learner.keywords ?? ''}`;

const commonOptions = { ...sharedOptions, steps: ownStepsOption };

export const learnerOptions = oneOfKinds(LEARNERS, commonOptions);

/** A learner in a contest, which may bring its own formula for the same target. */
export const entrantOptions = oneOfKinds(LEARNERS, {
  ...commonOptions,
  formula: z.string().optional().meta({ mentions: 'code' }),
});

/** A learner as the recipe holds it. */
export type LearnerOptions = z.output<typeof learnerOptions>;
export type LearnerKind = LearnerOptions['kind'];
export type LearnerOf<Kind extends LearnerKind> = DefinitionOf<typeof LEARNERS, Kind>;
export type Entrant = z.output<typeof entrantOptions>;
/** A learner as it may be written, with defaults left out. */
export type LearnerInput = z.input<typeof learnerOptions>;

export const learnerFor = ({ kind }: { kind: string }) =>
  memberOf(LEARNERS, kind) as unknown as Learner<LearnerOptions>;
