import type { Work } from '../../core/work';
import { cart } from '../../learners/single-trees/cart';
import { childrenOf, leadingClass, reachable, ROOT_NODE, type SingleTree } from '../../learners/single-trees/tree';
import { takeTraining, type Training } from '../../table/frame';
import type { WatchOptions } from './options';
import { ORDINARY } from './ordinary';
import type { AxisRange, WatchedPoints } from './stage';
import { classesFrom, classTraining, holdOut, meanLosses, mistakesOf, type Region } from './training';

export interface WatchedNode extends Region {
  id: number;
  /** Its points of each class. */
  counts: number[];
  split?: { axis: 'x' | 'y'; threshold: number; children: number[] };
}

const grow = async (training: Training, options: ReturnType<typeof ORDINARY.tree>, work: Work) =>
  (await cart.fit(training, options, { work, reported: false })).model;

/** The nodes with their parts of the plane, in the order in which they were grown. */
function nodesOf(tree: SingleTree, [across, up]: [AxisRange, AxisRange]): WatchedNode[] {
  const { nodes, tests, values, classCount } = tree;
  const boxes = new Map([[ROOT_NODE, { x: across, y: up }]]);
  return Array.from(reachable(tree).sort(), (id) => {
    const box = boxes.get(id)!;
    const counts = [...values.subarray(id * classCount, (id + 1) * classCount)];
    const code = leadingClass(tree, id);
    const node = { id, ...box, counts, code, share: counts[code] / nodes.weight[id] };
    const children = childrenOf(tree, id);
    if (children.length === 0) return node;
    const axis = tests.input[nodes.firstTest[id]] === 0 ? 'x' : 'y';
    const threshold = tests.threshold[nodes.firstTest[id]];
    children.forEach((child, side) => boxes.set(child, { ...box, [axis]: box[axis].with(1 - side, threshold) }));
    return { ...node, split: { axis, threshold, children } };
  });
}

export async function recordTree(stage: WatchedPoints, options: WatchOptions, work: Work) {
  const training = classTraining(stage);
  const tree = await grow(training, ORDINARY.tree(options), work);
  const nodes = nodesOf(tree, stage.ranges);
  const predicted = classesFrom(await cart.predict(tree, training, work));
  return {
    outcome: {
      leaves: nodes.filter(({ split }) => !split).length,
      predicted: Array.from(predicted, (code) => training.target.levels[code]),
    },
    film: { nodes },
  };
}

export async function recordDepths(stage: WatchedPoints, { maxDepth, seed }: WatchOptions, work: Work) {
  const all = classTraining(stage);
  const { isTest, kept } = holdOut(stage, seed, all.target);
  const training = takeTraining(all, kept);
  const fits: { depth: number; leaves: WatchedNode[]; mistakes: Int32Array; training: number; test: number }[] = [];
  for (let depth = 1; depth <= maxDepth && fits.at(-1)?.training !== 0; depth++) {
    const unpruned = cart.options.parse({ kind: 'cart', cp: 0, minSplit: 2, maxDepth: depth });
    const tree = await grow(training, unpruned, work);
    const mistakes = mistakesOf(await cart.predict(tree, all, work), all.target);
    const leaves = nodesOf(tree, stage.ranges).filter(({ split }) => !split);
    fits.push({ depth, leaves, mistakes, ...meanLosses(isTest, (row) => Number(mistakes.includes(row))) });
  }
  return {
    outcome: { isTest, errors: fits.map(({ depth, training: own, test }) => ({ depth, training: own, test })) },
    film: { isTest, fits },
  };
}
