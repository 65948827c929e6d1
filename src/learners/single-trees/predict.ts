import { defineTask, type Work } from '../../core/work';
import { sequence } from '../../numeric/indices';
import type { Frame, Variable } from '../../table/frame';
import { predictInBlocks } from '../blocks';
import type { Prediction } from '../prediction';
import { branchAt, childrenOf, NO_BRANCH, ROOT_NODE, type SingleTree } from './tree';

/** Follows a row down from `node` to a leaf, to a node whose branch no training row took, or to one that shares it. */
export function routeRow(tree: SingleTree, node: number, inputs: readonly Variable[], row: number): number {
  const { childCount, firstChild, weight } = tree.nodes;
  while (childCount[node] > 0) {
    const branch = branchAt(tree, node, inputs, row);
    if (branch === NO_BRANCH || weight[firstChild[node] + branch] === 0) break;
    node = firstChild[node] + branch;
  }
  return node;
}

const blankPrediction = ({ classCount }: SingleTree, rowCount: number) =>
  Array.from({ length: classCount || 1 }, () => new Float64Array(rowCount));

/** Adds a share of what a node predicts to a row's prediction. */
function addShare(prediction: Prediction, tree: SingleTree, node: number, row: number, share: number): void {
  const { classCount, values } = tree;
  if (classCount === 0) prediction[0][row] += share * values[node];
  for (let k = 0; k < classCount; k++) {
    // Rounding in the shares must not carry a probability past 1.
    prediction[k][row] = Math.min(
      1,
      prediction[k][row] + (share * values[node * classCount + k]) / tree.nodes.weight[node],
    );
  }
}

/** For rows whose nodes are known. */
export function predictionAt(tree: SingleTree, nodeOf: Int32Array): Prediction {
  const prediction = blankPrediction(tree, nodeOf.length);
  for (let row = 0; row < nodeOf.length; row++) addShare(prediction, tree, nodeOf[row], row, 1);
  return prediction;
}

/** What each node would predict as a leaf, by its id. */
export const nodePredictions = (tree: SingleTree) => predictionAt(tree, sequence(tree.nodes.childCount.length));

const predictBlock = defineTask('single-trees/predict', function* ({ inputs, rowCount }: Frame, tree: SingleTree) {
  const { childCount, weight } = tree.nodes;
  const prediction = blankPrediction(tree, rowCount);
  const waiting: { from: number; share: number }[] = [];
  for (let row = 0; row < rowCount; row++) {
    waiting.push({ from: ROOT_NODE, share: 1 });
    while (waiting.length > 0) {
      const { from, share } = waiting.pop()!;
      const node = routeRow(tree, from, inputs, row);
      if (childCount[node] > 0 && branchAt(tree, node, inputs, row) === NO_BRANCH) {
        for (const child of childrenOf(tree, node))
          if (weight[child] > 0) waiting.push({ from: child, share: (share * weight[child]) / weight[node] });
      } else addShare(prediction, tree, node, row, share);
    }
    if (row % 1024 === 0) yield row / rowCount;
  }
  return prediction;
});

export function predictTree(tree: SingleTree, frame: Frame, work: Work): Promise<Prediction> {
  const sizes = { outputs: tree.classCount || 1, blockRows: 50_000, cost: 150 * frame.rowCount };
  return predictInBlocks(predictBlock, tree, frame, sizes, work);
}
