import { sequence } from '../../../numeric/indices';
import { sumOf } from '../../../numeric/vectors';
import type { CategoryColumn } from '../../../table/column';
import { rowWeights, type TreeData } from '../sample';
import { branchAt, NO_BRANCH, type SingleTree } from '../tree';

export type ClassSample = TreeData & { target: CategoryColumn };

/** The rows at a node. One with a gap at a split above has only a part of its weight here. */
export interface WeightedRows {
  rows: Int32Array;
  weights: Float64Array;
}

export const allRows = (sample: TreeData): WeightedRows => ({
  rows: sequence(sample.rowCount),
  weights: rowWeights(sample),
});

export function classWeightsIn({ rows, weights }: WeightedRows, { target }: ClassSample): Float64Array {
  const classes = new Float64Array(target.levels.length);
  for (let i = 0; i < rows.length; i++) classes[target.codes[rows[i]]] += weights[i];
  return classes;
}

const EMPTY: WeightedRows = { rows: new Int32Array(), weights: new Float64Array() };

/** The rows in order of their branch, those with a gap last, and where each branch's start. */
function sortedByBranch(tree: SingleTree, node: number, { rows, weights }: WeightedRows, { inputs }: TreeData) {
  const branches = tree.nodes.childCount[node];
  const taken = new Int32Array(rows.length);
  const starts = Array<number>(branches + 2).fill(0);
  let known = 0;
  for (let i = 0; i < rows.length; i++) {
    const branch = branchAt(tree, node, inputs, rows[i]);
    if (branch !== NO_BRANCH) known += weights[i];
    starts[(taken[i] = branch === NO_BRANCH ? branches : branch) + 1]++;
  }
  for (let branch = 0; branch <= branches; branch++) starts[branch + 1] += starts[branch];
  const next = starts.slice();
  const sorted = { rows: new Int32Array(rows.length), weights: new Float64Array(rows.length) };
  for (let i = 0; i < rows.length; i++) {
    const to = next[taken[i]]++;
    sorted.rows[to] = rows[i];
    sorted.weights[to] = weights[i];
  }
  return { sorted, starts, known };
}

/**
 * Sends rows through a node's test. Those with a gap go down every branch, in proportion to the weight of the rest.
 * Each branch's rows are listed on demand, since all together could be many times as many as this node's.
 */
export function splitRows(tree: SingleTree, node: number, given: WeightedRows, sample: TreeData) {
  const branches = tree.nodes.childCount[node];
  const { sorted, starts, known } = sortedByBranch(tree, node, given, sample);
  const { rows, weights } = sorted;
  const firstGap = starts[branches];
  return (branch: number): WeightedRows => {
    const [start, end] = [starts[branch], starts[branch + 1]];
    if (start === end && known > 0) return EMPTY;
    const own = { rows: rows.subarray(start, end), weights: weights.subarray(start, end) };
    if (firstGap === rows.length) return own;
    const share = known > 0 ? sumOf(own.weights) / known : 1 / branches;
    const count = end - start + rows.length - firstGap;
    const nodeRows = { rows: new Int32Array(count), weights: new Float64Array(count) };
    nodeRows.rows.set(own.rows);
    nodeRows.weights.set(own.weights);
    for (let from = firstGap, to = end - start; to < count; from++, to++) {
      nodeRows.rows[to] = rows[from];
      nodeRows.weights[to] = weights[from] * share;
    }
    return nodeRows;
  };
}

/** Visits the nodes from `top` down with their rows, each before its children. `visit` may split the node. */
export function* walkTree(
  tree: SingleTree,
  top: number,
  nodeRows: WeightedRows,
  sample: TreeData,
  visit: (node: number, nodeRows: WeightedRows, depth: number) => void,
): Generator<undefined, void, void> {
  const waiting = [{ node: top, depth: 0, rows: () => nodeRows }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { node, depth } = next;
    const here = next.rows();
    visit(node, here, depth);
    if (tree.nodes.childCount[node] === 0) continue;
    const rowsOfBranch = splitRows(tree, node, here, sample);
    for (let branch = tree.nodes.childCount[node] - 1; branch >= 0; branch--)
      waiting.push({ node: tree.nodes.firstChild[node] + branch, depth: depth + 1, rows: () => rowsOfBranch(branch) });
    yield;
  }
}
