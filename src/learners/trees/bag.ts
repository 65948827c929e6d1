import { LIMITS } from '../../core/limits';
import { bytesIn } from '../../core/memory';
import { defineTask, type Running, type Work } from '../../core/work';
import { CounterRandom } from '../../numeric/counter-random';
import { blocksOf } from '../../numeric/indices';
import { randomStream } from '../../numeric/random';
import type { Member } from './combiner';
import { growTree } from './grow';
import { checkSize } from './limits';
import { permutationImportance } from './permutation';
import type { GrowthPlan } from './plan';
import { bootstrap, weightedSampleOf, balancedBootstrap } from './samples';
import { MeanPrediction } from './averaging';
import { classOfLeaf } from './target';
import { findLeaves } from './leaves';

export interface Bag extends GrowthPlan {
  seed: number;
  /** Whether the training rows are predicted too. */
  reported: boolean;
  permutes: boolean;
  weighsByAccuracy: boolean;
  /** For each class, the chance that a draw of one of its rows is kept. */
  chances?: number[];
}

/** A tree's out-of-bag rows, and the weight of its vote on them. */
interface OutOfBagRows {
  rows: Int32Array;
  weight: number;
}

interface Grown {
  tree: Member;
  importance: Float64Array;
  /** Every training row's leaf. */
  reached?: { leafOf: Int32Array; unseen: OutOfBagRows[] };
}

/** Nanoseconds of growing in one unit of work. */
const UNIT_COST = 2e7;

/** A tree's weight is its accuracy out of bag. For a row's own out-of-bag vote, that row is left out of the accuracy. */
function weighByAccuracy(unseen: Int32Array, isRight: (row: number) => boolean) {
  const [right, wrong] = [unseen.filter(isRight), unseen.filter((row) => !isRight(row))];
  // Laplace smoothing keeps every weight above zero.
  const accuracy = (hits: number, rows: number) => (hits + 1) / (rows + 2);
  return {
    weight: accuracy(right.length, unseen.length),
    unseen: [
      { rows: right, weight: accuracy(right.length - 1, unseen.length - 1) },
      { rows: wrong, weight: accuracy(right.length, unseen.length - 1) },
    ],
  };
}

/** Random cuts make the trees differ by themselves, so those trees take every row. */
function drawRows({ binned, target, chances, randomCuts }: Bag, rng: CounterRandom): Float32Array {
  if (randomCuts) return new Float32Array(binned.rowCount).fill(1);
  return chances ? balancedBootstrap(target.values, chances, rng) : bootstrap(binned.rowCount, rng);
}

function* growMember(bag: Bag, index: number): Running<Grown> {
  const { binned, target } = bag;
  const random = randomStream(bag.seed, index);
  const rng = new CounterRandom(random);
  const sample = weightedSampleOf(drawRows(bag, rng));
  yield;
  const { tree, leafOf, gains } = yield* growTree(bag, sample, rng);
  if (bag.reported || bag.weighsByAccuracy) yield* findLeaves(tree, binned, sample.unseen, leafOf);
  const { weight, unseen } = bag.weighsByAccuracy
    ? weighByAccuracy(sample.unseen, (row) => classOfLeaf(target, tree.leaves, leafOf[row]) === target.values[row])
    : { weight: 1, unseen: [{ rows: sample.unseen, weight: 1 }] };
  return {
    tree: { ...tree, weight },
    importance: bag.reported && bag.permutes ? yield* permutationImportance(tree, bag, sample.unseen, random) : gains,
    reached: bag.reported ? { leafOf, unseen } : undefined,
  };
}

const growMembers = defineTask('trees/bag', function* ([start, end]: readonly [number, number], bag: Bag) {
  const members: Grown[] = [];
  for (let index = start; index < end; index++) members.push(yield* growMember(bag, index));
  return members;
});

/** Grows `count` trees, each on its own bootstrap sample. `cost` is for them all. */
export async function growBag(
  bag: Bag,
  { count, cost }: { count: number; cost: number },
  work: Work,
  onTree?: (grown: number, outOfBag: MeanPrediction) => void,
) {
  const { rowCount, inputCount } = bag.binned;
  const units = blocksOf(count, Math.min(64, Math.ceil((UNIT_COST * count) / cost)));
  const trees: Member[] = [];
  const importance = new Float64Array(inputCount);
  const [fitted, outOfBag] = bag.reported ? [0, 1].map(() => new MeanPrediction(bag.target, rowCount)) : [];
  let bytes = 0;
  for await (const members of work.stream(growMembers, { units, count: units.length, shared: bag, cost })) {
    for (const { tree, reached, importance: own } of members) {
      trees.push(tree);
      bytes += bytesIn(tree);
      own.forEach((value, input) => (importance[input] += value));
      if (!reached) continue;
      fitted.add(tree, reached.leafOf);
      await work.pause();
      for (const { rows, weight } of reached.unseen) outOfBag.add({ ...tree, weight }, reached.leafOf, rows);
      onTree?.(trees.length, outOfBag);
    }
    checkSize(bytes / trees.length, count, LIMITS.baggedBytes);
    await work.pause();
  }
  return {
    trees,
    importance,
    fitted: fitted?.prediction(),
    outOfBag: bag.randomCuts ? undefined : outOfBag?.prediction(),
  };
}
