import { keyed } from '../../core/records';
import { whole } from '../../core/words';
import { runOne } from '../../core/work';
import { orNull } from '../../numeric/summary';
import type { Training } from '../../table/frame';
import type { FitContext } from '../learner';
import type { Prediction } from '../prediction';
import { sum } from './criteria';
import { findMembers, type NodeMembers } from './members';
import { nest, type Merit, type NestedNode } from './nest';
import { nodePredictions } from './predict';
import { treeDataOf } from './sample';
import { reachable, ROOT_NODE, type SingleTree } from './tree';

export interface TreeSummary {
  rows: number;
  /** In the order of the target's levels. */
  classes?: readonly string[];
  leaves: number;
  depth: number;
  /** A value equal to a threshold goes left. */
  closed: boolean;
  importance: Record<string, number | null>;
  /** Left out inside a fold. */
  root?: NestedNode;
}

export interface SingleTreeView extends NodeMembers {
  /** Of two classes, by node id, for a cut-off to decide on. */
  probabilities?: Prediction;
}

/** Each node's leaves, the depth, and each input's improvements: in full for a split, and in part for a surrogate. */
export function measureTree(tree: SingleTree, inputCount: number) {
  const { nodes, tests } = tree;
  const [leaves, heights] = [new Int32Array(nodes.risk.length), new Int32Array(nodes.risk.length)];
  const credit = new Float64Array(inputCount);
  const tested = new Set<number>();
  for (const node of reachable(tree).reverse()) {
    if (nodes.childCount[node] === 0) {
      leaves[node] = 1;
      continue;
    }
    for (let child = nodes.firstChild[node]; child < nodes.firstChild[node] + nodes.childCount[node]; child++) {
      leaves[node] += leaves[child];
      heights[node] = Math.max(heights[node], heights[child] + 1);
    }
    const own = nodes.firstTest[node];
    credit[tests.input[own]] += tests.score[own];
    tested.add(tests.input[own]);
    for (let test = own + 1; test <= own + nodes.surrogateCount[node]; test++) {
      credit[tests.input[test]] += tests.score[own] * tests.merit[test];
      tested.add(tests.input[test]);
    }
  }
  return { leaves, depth: heights[ROOT_NODE], credit, tested };
}

/** What every single tree's `fit` returns. */
export async function reportOn(
  tree: SingleTree,
  training: Training,
  { work, reported, viewed }: FitContext,
  merit?: Merit,
) {
  const { inputs, target, rowCount, rowNumbers } = training;
  const { leaves, depth, credit, tested } = measureTree(tree, inputs.length);
  const total = sum(credit);
  const nested = reported ? nest(tree, treeDataOf(training), leaves, merit) : undefined;
  const summary: TreeSummary = {
    rows: rowCount,
    classes: target.type === 'category' ? target.levels : undefined,
    leaves: leaves[ROOT_NODE],
    depth,
    closed: tree.closed,
    importance: keyed(
      inputs.map(({ name }) => name),
      (_, at) => orNull(credit[at] / total),
    ),
    root: nested?.root,
  };
  const notes: string[] = [];
  if (nested && nested.nestedLeaves < leaves[ROOT_NODE]) {
    notes.push(
      `The tree has ${whole(leaves[ROOT_NODE])} leaves, too many to list. Its nodes are given down to ` +
        `${whole(nested.nestedLeaves)} of its largest branches; predictions and importance use all of it.`,
    );
  }
  const view: SingleTreeView | undefined = viewed
    ? {
        ...(await runOne(work, findMembers, { tree, inputs, rowNumbers }, 150 * rowCount)),
        probabilities: tree.classCount === 2 ? nodePredictions(tree) : undefined,
      }
    : undefined;
  return { model: tree, selected: [...tested], summary, notes, view };
}
