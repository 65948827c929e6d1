import type { Running } from '../../../core/work';
import { normalQuantile } from '../../../numeric/distributions';
import { pow } from '../../../numeric/portable';
import { sum } from '../criteria';
import { setClasses } from '../builder';
import { childrenOf, reachable, ROOT_NODE, type SingleTree } from '../tree';
import { WEIGHT_TOLERANCE } from './gains';
import { allRows, classWeightsIn, splitRows, walkTree, type ClassSample, type WeightedRows } from './weighted-rows';

/** The simpler tree wins unless it is expected to make this many more errors. */
const MARGIN = 0.1 + WEIGHT_TOLERANCE;

/**
 * The upper confidence limit of a leaf's errors (Quinlan 1993, chapter 4): exact for none, by the normal approximation
 * with a continuity correction from one on, and linear between.
 */
export function pessimisticErrors(weight: number, errors: number, confidence: number): number {
  if (weight < WEIGHT_TOLERANCE) return 0;
  if (errors < 1) {
    const [none, one] = [weight * (1 - pow(confidence, 1 / weight)), pessimisticErrors(weight, 1, confidence)];
    return none + errors * (one - none);
  }
  if (errors + 0.5 >= weight) return Math.max(weight, errors);
  const z = normalQuantile(1 - confidence);
  const seen = errors + 0.5;
  return (weight * (seen + (z * z) / 2 + z * Math.sqrt(seen * (1 - seen / weight) + (z * z) / 4))) / (weight + z * z);
}

/** Removes the branches that get no more training rows right than their node does alone. */
export function collapse(tree: SingleTree): void {
  const { childCount, risk } = tree.nodes;
  const errors = risk.slice();
  for (const node of reachable(tree).reverse()) {
    if (childCount[node] === 0) continue;
    errors[node] = childrenOf(tree, node).reduce((total, child) => total + errors[child], 0);
    if (errors[node] >= risk[node] - 1e-3) childCount[node] = 0;
  }
}

/**
 * C4.5's error-based pruning. From the leaves up, each split stays, becomes a leaf or, with `raises`, gives way to its
 * largest branch (subtree raising).
 */
export function* prunePessimistically(
  tree: SingleTree,
  sample: ClassSample,
  confidence: number,
  raises: boolean,
): Running<void> {
  const { nodes } = tree;
  const expected = new Float64Array(nodes.risk.length);

  function* errorsIfRaised(branch: number, nodeRows: WeightedRows): Running<number> {
    let errors = 0;
    yield* walkTree(tree, branch, nodeRows, sample, (node, here) => {
      if (nodes.childCount[node] > 0) return;
      const classes = classWeightsIn(here, sample);
      errors += pessimisticErrors(sum(classes), sum(classes) - Math.max(...classes), confidence);
    });
    return errors;
  }

  const opened = (node: number, nodeRows: WeightedRows) => {
    // Raising a branch above has changed the rows that arrive here.
    setClasses(tree, node, classWeightsIn(nodeRows, sample));
    const rowsOfBranch = nodes.childCount[node] > 0 ? splitRows(tree, node, nodeRows, sample) : () => nodeRows;
    return { node, nodeRows, rowsOfBranch, done: 0 };
  };
  const path = [opened(ROOT_NODE, allRows(sample))];
  while (path.length > 0) {
    const step = path.at(-1)!;
    const { node, nodeRows } = step;
    if (step.done < nodes.childCount[node]) {
      path.push(opened(nodes.firstChild[node] + step.done, step.rowsOfBranch(step.done++)));
      continue;
    }
    path.pop();
    const asLeaf = (expected[node] = pessimisticErrors(nodes.weight[node], nodes.risk[node], confidence));
    const children = childrenOf(tree, node);
    if (children.length === 0) continue;
    const asIs = children.reduce((total, child) => total + expected[child], 0);
    // Of equally large branches, J48 raises the last.
    const largest = children.reduce((best, child) =>
      nodes.weight[child] > nodes.weight[best] - WEIGHT_TOLERANCE ? child : best,
    );
    const raised = raises ? yield* errorsIfRaised(largest, nodeRows) : Infinity;
    if (asLeaf <= Math.min(asIs, raised) + MARGIN) nodes.childCount[node] = 0;
    else if (raised <= asIs + MARGIN) {
      for (const list of [nodes.firstChild, nodes.childCount, nodes.firstTest, nodes.competitorCount])
        list[node] = list[largest];
      path.push(opened(node, nodeRows));
    } else expected[node] = asIs;
    yield;
  }
}
