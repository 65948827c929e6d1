import { bytesIn } from '../../core/memory';
import { defineTask, type Running, type Work } from '../../core/work';
import { blocksOf, sequence } from '../../numeric/indices';
import { randomStream } from '../../numeric/random';
import { Dice } from './dice';
import { growTree } from './grow';
import { checkForestSize } from './limits';
import { errorRises } from './permutation';
import type { Plan } from './search';
import { Tally } from './target';
import { findLeaves, type Tree } from './tree';

export interface Bag extends Plan {
  seed: number;
  /** Whether the training rows are predicted too. */
  reported: boolean;
  permutes: boolean;
}

interface Member {
  tree: Tree;
  importance: Float64Array;
  /** Every training row's leaf, and the rows that the tree never saw. */
  reached?: { leafOf: Int32Array; unseen: Int32Array };
}

/** Nanoseconds of growing in one unit of work. */
const UNIT_COST = 2e7;

function draw(draws: Uint8Array, dice: Dice): void {
  for (let i = 0; i < draws.length; i++) draws[dice.below(draws.length)]++;
}

/** Lists the rows that were drawn and those that were not, and counts the first. */
function separate(draws: Uint8Array, seen: Int32Array, unseen: Int32Array): number {
  let seenCount = 0;
  for (let row = 0; row < draws.length; row++) {
    seen[seenCount] = unseen[row - seenCount] = row;
    seenCount += -draws[row] >>> 31;
  }
  return seenCount;
}

/** As many rows as there are, drawn with replacement. */
function bootstrap(rowCount: number, dice: Dice) {
  const draws = new Uint8Array(rowCount);
  const seen = new Int32Array(rowCount);
  const unseen = new Int32Array(rowCount);
  draw(draws, dice);
  const seenCount = separate(draws, seen, unseen);
  return { draws, rows: seen.subarray(0, seenCount), unseen: unseen.slice(0, rowCount - seenCount) };
}

function* growMember(bag: Bag, index: number): Running<Member> {
  const random = randomStream(bag.seed, index);
  const dice = new Dice(random);
  const { unseen, ...sample } = bootstrap(bag.binned.rowCount, dice);
  yield;
  const { tree, leafOf, gains } = yield* growTree(bag, sample, dice);
  if (!bag.reported) return { tree, importance: gains };
  yield* findLeaves(tree, bag.binned, unseen, leafOf);
  const importance = bag.permutes ? yield* errorRises(tree, bag, unseen, random) : gains;
  return { tree, importance, reached: { leafOf, unseen } };
}

const growMembers = defineTask('trees/bag', function* ([start, end]: readonly [number, number], bag: Bag) {
  const members: Member[] = [];
  for (let index = start; index < end; index++) members.push(yield* growMember(bag, index));
  return members;
});

/** Grows `count` trees, each on its own bootstrap sample. `cost` is for them all. */
export async function growBag(bag: Bag, count: number, cost: number, work: Work) {
  const { rowCount, inputCount } = bag.binned;
  const units = blocksOf(count, Math.min(64, Math.ceil((UNIT_COST * count) / cost)));
  const trees: Tree[] = [];
  const importance = new Float64Array(inputCount);
  const [fitted, outOfBag] = bag.reported ? [0, 1].map(() => new Tally(bag.target, rowCount)) : [];
  const allRows = sequence(rowCount);
  let bytes = 0;
  for await (const members of work.stream(growMembers, { units, count: units.length, shared: bag, cost })) {
    for (const { tree, reached, importance: own } of members) {
      trees.push(tree);
      bytes += bytesIn(tree);
      own.forEach((value, input) => (importance[input] += value));
      if (!reached) continue;
      fitted.add(tree.leaves, reached.leafOf, allRows);
      outOfBag.add(tree.leaves, reached.leafOf, reached.unseen);
    }
    checkForestSize(bytes / trees.length, count);
    await work.pause();
  }
  return { trees, importance, fitted: fitted?.means(), outOfBag: outOfBag?.means() };
}
