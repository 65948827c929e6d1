import type { Training } from '../../table/frame';
import { nest, type Room } from './nest';
import { nodePredictions } from './predict';
import { measureTree } from './report';
import type { BinnedInput, RuleTree } from './rule-tree';
import { treeDataOf } from './sample';
import type { SingleTree } from './tree';

/** More than a picture has, since rules stand in for the model. */
const ROOM_FOR_RULES: Room = { leaves: 10_000, depth: 500, levels: 1_000_000 };

export function ruleTreeOf(tree: SingleTree, training: Training, binned: BinnedInput[] = []): RuleTree {
  const { leaves } = measureTree(tree, training.inputs.length);
  const { root } = nest(tree, treeDataOf(training), leaves, undefined, ROOM_FOR_RULES);
  return { root, closed: tree.closed, predictions: nodePredictions(tree), weights: tree.nodes.weight, binned };
}
