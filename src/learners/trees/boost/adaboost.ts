import { sequence } from '../../../numeric/indices';
import { kernelSpace, type KernelSpace } from '../../../numeric/kernels';
import { expm1, log } from '../../../numeric/portable';
import { mean } from '../../../numeric/summary';
import { growTree } from '../grow';
import { weightedSampleOf, weightedBootstrap } from '../samples';
import { classesIn, classOfLeaf } from '../target';
import { findLeaves } from '../leaves';
import type { PackedTree } from '../tree';
import { planOf, type Booster, type BoostingData, type StopReason, type BoostingRound } from './booster';
import { driftGuard } from './drift';

/**
 * The rows' AdaBoost weights, here called masses to tell them from the trees' weights, add up to this, so that as whole
 * numbers they lose next to nothing.
 */
const TOTAL_WEIGHT = 2 ** 40;
/** Rounding would drown the gain of a lighter leaf. */
const LEAST_LEAF = 1e-8 * TOTAL_WEIGHT;
/** How far a tree without errors outvotes all those before it. */
const PERFECT_LEAD = 10;

function normalise(masses: Float64Array): void {
  const scale = TOTAL_WEIGHT / masses.length / mean(masses);
  for (let row = 0; row < masses.length; row++) masses[row] *= scale;
}

/** The step that both kinds of AdaBoost share: a tree's weight from its rows' losses, and new masses for the rows. */
class AdaBoostStep {
  readonly masses: Float64Array;
  /** From 0 to 1, by row. */
  readonly losses: Float64Array;
  private readonly kernels: KernelSpace['kernels'];
  private readonly learningRate: number;
  private readonly rivals: number;
  private totalWeight = 0;

  /** A tree must beat a guess among `rivals` + 1 answers. */
  constructor({ target: { values }, classWeights, learningRate }: BoostingData, rivals: number) {
    const { kernels, arrays } = kernelSpace(values.length, values.length);
    this.kernels = kernels;
    [this.masses, this.losses] = arrays;
    this.masses.set(values.map((value) => classWeights?.[value] ?? 1));
    this.learningRate = learningRate;
    this.rivals = rivals;
    normalise(this.masses);
  }

  adapt(tree: PackedTree, gains: Float64Array, keepsFirst: boolean): BoostingRound {
    const { kernels, masses, losses, totalWeight } = this;
    // The kernels' steps may pass the end, into the zeros that align the next array.
    const error = kernels.dot(masses.byteOffset, losses.byteOffset, masses.byteLength) / TOTAL_WEIGHT;
    const odds = ((1 - error) * this.rivals) / error;
    if (error === 0) return this.accept(tree, gains, totalWeight + PERFECT_LEAD, 'perfect');
    if (odds < 1 + 1e-9) {
      if (keepsFirst && totalWeight === 0) return this.accept(tree, gains, 1, 'weak');
      return { trees: [], importance: gains.fill(0), ending: 'weak' };
    }
    const weight = this.learningRate * log(odds);
    kernels.reweigh(masses.byteOffset, losses.byteOffset, weight, masses.byteLength);
    normalise(masses);
    return this.accept(tree, gains, weight);
  }

  /** Each tree's importances count as shares, times its weight. */
  private accept(tree: PackedTree, gains: Float64Array, weight: number, ending?: StopReason): BoostingRound {
    const total = gains.reduce((sum, gain) => sum + gain, 0);
    this.totalWeight += weight;
    return { trees: [{ ...tree, weight }], importance: gains.map((gain) => gain && (weight * gain) / total), ending };
  }
}

/** SAMME (Zhu, Zou, Rosset and Hastie 2009). For two classes it is AdaBoost.M1. */
export function samme(data: BoostingData): Booster {
  const { target } = data;
  const { classCount, origin, values } = target;
  const plan = planOf(data, LEAST_LEAF, true);
  const present = classesIn(target);
  const adaBoost = new AdaBoostStep(data, present.length - 1);
  const { masses, losses } = adaBoost;
  const weights = new Float32Array(values.length);
  return {
    rule: { kind: 'votes', classCount, origin, present },
    masses,
    *next(rng) {
      for (let row = 0; row < values.length; row++) weights[row] = Math.max(1, Math.round(masses[row]));
      const { tree, leafOf, gains } = yield* growTree(plan, { rows: sequence(values.length), weights }, rng);
      for (let row = 0; row < values.length; row++)
        losses[row] = Number(classOfLeaf(target, tree.leaves, leafOf[row]) !== values[row]);
      return adaBoost.adapt(tree, gains, false);
    },
  };
}

/** Each takes an error as a share of the largest. */
const LOSSES = {
  linear: (share: number) => share,
  square: (share: number) => share * share,
  exponential: (share: number) => -expm1(-share),
};

export type AdaptiveLoss = keyof typeof LOSSES;

function fillLosses(
  values: Float64Array,
  { leaves }: PackedTree,
  leafOf: Int32Array,
  loss: AdaptiveLoss,
  losses: Float64Array,
) {
  const lossOf = LOSSES[loss];
  let largest = 0;
  for (let row = 0; row < values.length; row++) {
    losses[row] = Math.abs(values[row] - leaves[leafOf[row]]);
    if (losses[row] > largest) largest = losses[row];
  }
  if (largest > 0) for (let row = 0; row < values.length; row++) losses[row] = lossOf(losses[row] / largest);
}

/** AdaBoost.R2 (Drucker 1997). A median needs one tree, so the first is kept however poor. */
export function adaBoostR2(data: BoostingData, loss: AdaptiveLoss): Booster {
  const { classCount, origin, values } = data.target;
  const plan = planOf(data, 1);
  const adaBoost = new AdaBoostStep(data, 1);
  const leafOf = new Int32Array(values.length);
  const rule = { kind: 'median', classCount, origin } as const;
  const guarded = driftGuard(data, rule);
  return {
    rule,
    *next(rng) {
      const sample = weightedSampleOf(weightedBootstrap(adaBoost.masses, TOTAL_WEIGHT, rng));
      const { tree, gains } = yield* growTree(plan, sample, rng, leafOf);
      yield* findLeaves(tree, data.binned, sample.unseen, leafOf);
      fillLosses(values, tree, leafOf, loss, adaBoost.losses);
      return yield* guarded(adaBoost.adapt(tree, gains, true));
    },
  };
}
