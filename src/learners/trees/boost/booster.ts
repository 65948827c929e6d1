import type { Running } from '../../../core/work';
import type { CounterRandom } from '../../../numeric/counter-random';
import type { Prediction } from '../../prediction';
import type { Member, Aggregation } from '../combiner';
import type { GrowthPlan } from '../plan';

/** The rows to boost on, and the settings that every method has. */
export interface BoostingData extends Pick<GrowthPlan, 'binned' | 'binCounts' | 'target' | 'maxDepth'> {
  classWeights?: readonly number[];
  learningRate: number;
}

/** Why a method can go no further: its last tree made no error, the next was too poor to use, or its training error rose. */
export type StopReason = 'perfect' | 'weak' | 'drifted';

export interface BoostingRound {
  trees: Member[];
  /** What the round adds to each input's importance. */
  importance: Float64Array;
  ending?: StopReason;
  /** The trees up to this round are the ones to keep, should the method drift. */
  isBest?: boolean;
}

/** A method of boosting, under way. */
export interface Booster {
  rule: Aggregation;
  next(rng: CounterRandom): Running<BoostingRound>;
  /** The training rows' predictions so far, if the method has them anyway. */
  fitted?(): Prediction;
  /** How much each row counts in the next round, if the method weighs rows. */
  masses?: Float64Array;
}

/** Every input is tried at each split. `minLeaf` is in the units of the rows' weights. */
export const planOf = (
  { binned, binCounts, target, maxDepth }: BoostingData,
  minLeaf: number,
  votes = false,
): GrowthPlan => ({
  binned,
  binCounts,
  target,
  maxDepth,
  columnsPerSplit: binned.inputCount,
  minSplit: 0,
  minLeaf,
  votes,
});
