import { sequence } from '../../../numeric/indices';
import type { Member } from '../combiner';
import { growTree } from '../grow';
import { weightedSampleOf, subsample } from '../samples';
import { AdditiveScores, type SumRule } from '../sums';
import { classesIn } from '../target';
import { findLeaves } from '../leaves';
import { planOf, type Booster, type BoostingData } from './booster';
import { LOSSES } from './losses';

export interface GradientSettings {
  loss: keyof typeof LOSSES;
  minLeaf: number;
  rowShare: number;
}

// Together they keep sums of weights exact.
const WEIGHT_STEPS = 1024;
const GREATEST_WEIGHT = 1e5;

/** A row of the lightest class weighs 1, and any other counts as so many copies of itself. */
function weightsOf({ target, classWeights }: BoostingData): Float32Array {
  if (!classWeights) return new Float32Array(target.values.length).fill(1);
  const used = classesIn(target).map((code) => classWeights[code]);
  const unit = Math.max(Math.min(...used), Math.max(...used) / GREATEST_WEIGHT);
  const copies = classWeights.map((weight) => Math.round(Math.max(1, weight / unit) * WEIGHT_STEPS) / WEIGHT_STEPS);
  return Float32Array.from(target.values, (code) => copies[code]);
}

/** Gives each leaf the step for its rows, which lie together in `rows`. */
function setLeaves(leaves: Float64Array, leafOf: Int32Array, rows: Int32Array, step: (rows: Int32Array) => number) {
  for (let start = 0, end = 0; start < rows.length; start = end) {
    const leaf = leafOf[rows[start]];
    while (end < rows.length && leafOf[rows[end]] === leaf) end++;
    leaves[leaf] = step(rows.subarray(start, end));
  }
}

/**
 * Friedman's (2001, 2002) TreeBoost: least-squares trees on the pseudo-residuals, with a line search of its own in each
 * leaf.
 */
export function gradientBooster(data: BoostingData, { loss, minLeaf, rowShare }: GradientSettings): Booster {
  const { binned, learningRate } = data;
  const { rowCount, inputCount } = binned;
  const { classCount, origin } = data.target;
  const weights = weightsOf(data);
  const { pseudoResiduals, ...scoring } = LOSSES[loss](data.target, weights);
  const rule: SumRule = { kind: 'sum', classCount, origin, ...scoring };
  const sums = new AdditiveScores(rule, rowCount);
  const slopes = { classCount: 0, origin: 0, values: new Float64Array(rowCount), largest: 0 };
  const order = new Int32Array(rowCount);
  const leafOf = new Int32Array(rowCount);
  const everyRow = { rows: sequence(rowCount), weights, unseen: new Int32Array() };
  const drawnCount = Math.ceil(rowShare * rowCount);
  const shrinkage = loss === 'squared' && drawnCount === rowCount ? learningRate : undefined;
  const plan = { ...planOf({ ...data, target: slopes }, minLeaf), shrinkage };
  return {
    rule,
    fitted: () => sums.prediction(),
    *next(rng) {
      const sample = drawnCount < rowCount ? weightedSampleOf(subsample(weights, drawnCount, rng)) : everyRow;
      const trees: Member[] = [];
      const importance = new Float64Array(inputCount);
      for (const descent of pseudoResiduals(sums)) {
        slopes.largest = descent.slopes(slopes.values);
        const rows = order.subarray(0, sample.rows.length);
        rows.set(sample.rows);
        const { tree, gains } = yield* growTree(plan, { rows, weights }, rng, leafOf);
        if (descent.step) setLeaves(tree.leaves, leafOf, rows, descent.step);
        yield* findLeaves(tree, binned, sample.unseen, leafOf);
        trees.push({ ...tree, weight: learningRate });
        sums.add(trees.at(-1)!, leafOf);
        gains.forEach((gain, input) => (importance[input] += gain));
        yield;
      }
      return { trees, importance };
    },
  };
}
