import { defineTask } from '../../core/work';
import type { Variable } from '../../table/frame';
import { routeRow } from './predict';
import { childrenOf, heaviestChild, reachable, ROOT_NODE, type SingleTree } from './tree';

/** The training rows, in an order that keeps every node's together. */
export interface NodeMembers {
  rowNumbers: Int32Array;
  /** For each node, where its rows start and how many they are. */
  starts: Int32Array;
  counts: Int32Array;
}

/** A row that is shared among branches is a member of the heaviest. */
export const findMembers = defineTask(
  'single-trees/members',
  function* ({ tree, inputs, rowNumbers }: { tree: SingleTree; inputs: readonly Variable[]; rowNumbers: Int32Array }) {
    const { childCount } = tree.nodes;
    const [starts, counts] = [new Int32Array(childCount.length), new Int32Array(childCount.length)];
    const leafOf = new Int32Array(rowNumbers.length);
    for (let row = 0; row < leafOf.length; row++) {
      let node = routeRow(tree, ROOT_NODE, inputs, row);
      while (childCount[node] > 0) node = routeRow(tree, heaviestChild(tree, node), inputs, row);
      counts[(leafOf[row] = node)]++;
      if (row % 4096 === 0) yield;
    }
    const splits = reachable(tree).filter((node) => childCount[node] > 0);
    for (const node of splits.toReversed()) for (const child of childrenOf(tree, node)) counts[node] += counts[child];
    for (const node of splits) {
      let start = starts[node];
      for (const child of childrenOf(tree, node)) {
        starts[child] = start;
        start += counts[child];
      }
    }
    const next = starts.slice();
    const members: NodeMembers = { rowNumbers: new Int32Array(leafOf.length), starts, counts };
    leafOf.forEach((leaf, row) => (members.rowNumbers[next[leaf]++] = rowNumbers[row]));
    return members;
  },
);
