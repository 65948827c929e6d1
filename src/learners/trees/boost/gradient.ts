import type { CounterRandom } from '../../../numeric/counter-random';
import { sequence } from '../../../numeric/indices';
import type { Member } from '../combiner';
import { growTree } from '../grow';
import { weightedSampleOf, subsample } from '../samples';
import { AdditiveScores, type SumRule } from '../sums';
import { classesIn } from '../target';
import { findLeaves } from '../leaves';
import { planOf, type Booster, type BoostingData } from './booster';
import { LOSSES, type PseudoResiduals } from './losses';
import { makeMonotone } from './monotone';
import { CURVATURE_STEPS, limitedStep, newtonStep, toWorkingResponses } from './newton';

export interface GradientSettings {
  loss: keyof typeof LOSSES;
  quantile: number;
  /** Where the loss has a curvature, the splits heed it too, and not only the leaves. */
  isNewton: boolean;
  minLeaf: number;
  rowShare: number;
  columnShare: number;
  leafPenalty: number;
  levelSmoothing: number;
  randomCuts: boolean;
  /** By input: 1 or -1 where the score may only rise or fall with it, and otherwise 0. */
  directions?: readonly number[];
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

function leafWeightsOf(leafCount: number, leafOf: Int32Array, rows: Int32Array, weights: Float32Array) {
  const totals = new Float64Array(leafCount);
  for (const row of rows) totals[leafOf[row]] += weights[row];
  return totals;
}

/**
 * Friedman's (2001, 2002) TreeBoost: least-squares trees on the pseudo-residuals, with a line search of its own in each
 * leaf. Or Newton boosting, whose trees weigh each row by the loss's curvature there.
 */
export function gradientBooster(data: BoostingData, settings: GradientSettings): Booster {
  const { loss, isNewton, minLeaf, rowShare, columnShare, levelSmoothing, randomCuts, directions } = settings;
  const { binned, learningRate } = data;
  const { rowCount, inputCount } = binned;
  const { classCount, origin } = data.target;
  const rowWeights = weightsOf(data);
  const { scoring, stepShare = 1, pseudoResiduals } = LOSSES[loss](data.target, rowWeights, settings.quantile);
  const rule: SumRule = { kind: 'sum', classCount, origin, ...scoring };
  const sums = new AdditiveScores(rule, rowCount);
  const slopes = { classCount: 0, origin: 0, values: new Float64Array(rowCount), largest: 0 };
  const curvatures = new Float64Array(rowCount);
  const weights = isNewton ? new Float32Array(rowCount) : rowWeights;
  const order = new Int32Array(rowCount);
  const leafOf = new Int32Array(rowCount);
  const everyRow = { rows: sequence(rowCount), unseen: new Int32Array() };
  const drawnCount = Math.ceil(rowShare * rowCount);
  const penalty = Math.round(settings.leafPenalty * CURVATURE_STEPS) / CURVATURE_STEPS;
  const leavesAreMeans = loss === 'squared' && penalty === 0 && !directions;
  const plan = {
    ...planOf({ ...data, target: slopes }, minLeaf),
    columnsPerSplit: Math.ceil(columnShare * inputCount),
    countsRows: isNewton,
    shrinkage: leavesAreMeans && drawnCount === rowCount ? learningRate : undefined,
    penalty,
    levelSmoothing,
    randomCuts,
    directions,
  };

  function* treeFor(descent: PseudoResiduals, rows: Int32Array, rng: CounterRandom) {
    slopes.largest = descent.slopes(slopes.values);
    descent.curvatures?.(curvatures);
    if (isNewton) slopes.largest = toWorkingResponses(slopes.values, curvatures, rowWeights, weights);
    const grown = yield* growTree(plan, { rows, weights }, rng, leafOf);
    const { leaves } = grown.tree;
    if (descent.step)
      setLeaves(leaves, leafOf, rows, (own) => descent.step!(own) * (own.length / (own.length + penalty)));
    else if (descent.curvatures) {
      if (!isNewton)
        setLeaves(leaves, leafOf, rows, (own) => newtonStep(own, slopes.values, curvatures, weights, penalty));
      for (let leaf = 0; leaf < leaves.length; leaf++) leaves[leaf] = limitedStep(stepShare * leaves[leaf]);
    }
    if (directions) makeMonotone(grown.tree, leafWeightsOf(leaves.length, leafOf, rows, weights), directions);
    return grown;
  }

  return {
    rule,
    fitted: () => sums.prediction(),
    *next(rng) {
      const sample = drawnCount < rowCount ? weightedSampleOf(subsample(rowWeights, drawnCount, rng)) : everyRow;
      const trees: Member[] = [];
      const importance = new Float64Array(inputCount);
      for (const descent of pseudoResiduals(sums)) {
        const rows = order.subarray(0, sample.rows.length);
        rows.set(sample.rows);
        const { tree, gains } = yield* treeFor(descent, rows, rng);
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
