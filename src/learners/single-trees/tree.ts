import { GAP } from '../../table/column';
import type { Variable } from '../../table/frame';

/** One entry for each node. A node's children stand side by side, somewhere after it. */
export type Nodes = {
  firstChild: Int32Array;
  /** 0 for a leaf. Pruning only zeroes this, so walk a tree with `reachable`. */
  childCount: Int32Array;
  /** The node's own test. Its surrogates follow, best first, and then its competitors. */
  firstTest: Int32Array;
  surrogateCount: Int32Array;
  competitorCount: Int32Array;
  /** The branch for a row that no test can place, or NO_BRANCH to share the row among all. */
  fallback: Int32Array;
  weight: Float64Array;
  /** What the node would get wrong as a leaf: a sum of squares, or the weight of the other classes. */
  risk: Float64Array;
};

export type Tests = {
  input: Int32Array;
  threshold: Float64Array;
  /** The branch of the low values: 1 only for a surrogate that runs against its split. */
  lowBranch: Int32Array;
  /** A category's place in `routes`. Without routes, each level has the branch of its own code. */
  firstRoute: Int32Array;
  routeCount: Int32Array;
  /** A split's improvement, or a surrogate's agreement. */
  score: Float64Array;
  /** A surrogate's adjusted agreement, QUEST's p-value or C4.5's gain ratio. */
  merit: Float64Array;
};

export interface SingleTree {
  nodes: Nodes;
  tests: Tests;
  /** Each is twice a level's code plus its branch. A test's routes ascend. */
  routes: Int32Array;
  /** For each node, its mean or the weight of each class. */
  values: Float64Array;
  /** 0 for a number. */
  classCount: number;
  /** A value equal to a threshold counts as low. */
  closed: boolean;
}

export const ROOT_NODE = 0;
export const NO_BRANCH = -1;

export const routeOf = (code: number, branch: number) => 2 * code + branch;

/** The branch that one test gives a row, or NO_BRANCH for a gap or a level that its node never saw. */
export function branchByTest(
  { tests, routes, closed }: SingleTree,
  test: number,
  inputs: readonly Variable[],
  row: number,
) {
  const input = inputs[tests.input[test]];
  if (input.type === 'number') {
    const value = input.values[row];
    if (Number.isNaN(value)) return NO_BRANCH;
    return Number(closed ? value > tests.threshold[test] : value >= tests.threshold[test]) ^ tests.lowBranch[test];
  }
  const code = input.codes[row];
  if (code === GAP) return NO_BRANCH;
  let count = tests.routeCount[test];
  if (count === 0) return code;
  let at = tests.firstRoute[test];
  for (; count > 1; count -= count >> 1) if (routes[at + (count >> 1)] >> 1 <= code) at += count >> 1;
  return routes[at] >> 1 === code ? routes[at] & 1 : NO_BRANCH;
}

/** A row's branch by a node's test, else by its surrogates, else by its fallback. */
export function branchAt(tree: SingleTree, node: number, inputs: readonly Variable[], row: number): number {
  const { firstTest, surrogateCount, fallback } = tree.nodes;
  for (let test = firstTest[node]; test <= firstTest[node] + surrogateCount[node]; test++) {
    const branch = branchByTest(tree, test, inputs, row);
    if (branch !== NO_BRANCH) return branch;
  }
  return fallback[node];
}

export const childrenOf = ({ nodes }: SingleTree, node: number) =>
  Array.from({ length: nodes.childCount[node] }, (_, branch) => nodes.firstChild[node] + branch);

export const heaviestChild = (tree: SingleTree, node: number) =>
  childrenOf(tree, node).reduce((best, child) =>
    tree.nodes.weight[child] > tree.nodes.weight[best] * (1 + TIE_TOLERANCE) ? child : best,
  );

/** The nodes that pruning has left, each after its parent. */
export function reachable({ nodes: { firstChild, childCount } }: SingleTree): Int32Array {
  const order = new Int32Array(firstChild.length);
  let count = 1;
  for (let i = 0; i < count; i++) {
    for (let branch = 0; branch < childCount[order[i]]; branch++) order[count++] = firstChild[order[i]] + branch;
  }
  return order.subarray(0, count);
}

/** Figures that differ by less than this share are equal, and the earlier one wins. */
export const TIE_TOLERANCE = 1e-10;

/** A node's heaviest class, or the first of several. */
export function leadingClass({ values, classCount }: SingleTree, node: number): number {
  const start = node * classCount;
  let best = 0;
  for (let k = 1; k < classCount; k++) if (values[start + k] > values[start + best] * (1 + TIE_TOLERANCE)) best = k;
  return best;
}
