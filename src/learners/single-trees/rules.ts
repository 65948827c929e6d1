import type { Bins } from '../../steps/bin';
import type { Training } from '../../table/frame';
import type { Prediction } from '../learner';
import { nest, type NestedNode, type Room } from './nest';
import { nodePredictions } from './predict';
import { measureTree } from './report';
import { treeDataOf } from './sample';
import type { SingleTree } from './tree';

/** More than a picture has, since rules stand in for the model. */
const ROOM_FOR_RULES: Room = { leaves: 10_000, depth: 500, levels: 1_000_000 };

/** An input of numbers that the tree sees as the category of its bin. */
export type BinnedInput = Bins & { column: string; isDate?: true };

/** All that rules need to predict as a tree does. */
export interface RuleTree {
  root: NestedNode;
  /** A value equal to a threshold goes left. */
  closed: boolean;
  /** By node id. A node without rows has none. */
  predictions: Prediction;
  /** By node id. A row that no test can place is shared among the branches in proportion to these. */
  weights: Float64Array;
  binned: BinnedInput[];
}

export function ruleTreeOf(tree: SingleTree, training: Training, binned: BinnedInput[] = []): RuleTree {
  const { leaves } = measureTree(tree, training.inputs.length);
  const { root } = nest(tree, treeDataOf(training), leaves, undefined, ROOM_FOR_RULES);
  return { root, closed: tree.closed, predictions: nodePredictions(tree), weights: tree.nodes.weight, binned };
}
