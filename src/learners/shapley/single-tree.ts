import { defineTask } from '../../core/work';
import type { Frame } from '../../table/frame';
import { overBlocks } from '../regression/blocks';
import { branchAt, childrenOf, NO_BRANCH, reachable, ROOT_NODE, type SingleTree } from '../single-trees/tree';
import type { Additive, Players } from './additive';
import { NODE_COST, treeContributions, type TreeOutline } from './tree-paths';

/** A row that goes by a surrogate, or is divided among the branches, does so for the input that the node tests. */
function outlineOf(tree: SingleTree, output: number, { inputs }: Frame): TreeOutline {
  const { classCount, values, tests, nodes } = tree;
  const order: { node: number; parent: number; depth: number }[] = [];
  for (const waiting = [{ node: ROOT_NODE, parent: ROOT_NODE, depth: 0 }]; waiting.length > 0;) {
    const next = waiting.pop()!;
    order.push(next);
    for (const node of childrenOf(tree, next.node)) waiting.push({ node, parent: next.node, depth: next.depth + 1 });
  }
  const valueAt = (node: number) =>
    classCount ? values[node * classCount + output] / nodes.weight[node] : values[node];
  return {
    depths: order.map(({ depth }) => depth),
    inputs: order.map(({ parent }) => tests.input[nodes.firstTest[parent]]),
    covers: order.map(({ node }) => nodes.weight[node]),
    // A branch that no training row took predicts as its parent does.
    values: order.map(({ node, parent }) => valueAt(nodes.weight[node] > 0 ? node : parent)),
    follow(place, start, count, shares) {
      const { node, parent } = order[place];
      for (let row = 0; row < count; row++) {
        const branch = branchAt(tree, parent, inputs, start + row);
        shares[row] =
          branch === NO_BRANCH
            ? nodes.weight[node] / nodes.weight[parent]
            : Number(nodes.firstChild[parent] + branch === node);
      }
    },
  };
}

const explainBlock = defineTask(
  'shapley/tree',
  ({ frame }: { frame: Frame }, { tree, output, players }: { tree: SingleTree; output: number; players: Players }) =>
    treeContributions([outlineOf(tree, output, frame)], players, frame.rowCount),
);

/** `coded` turns a frame into the one that the tree reads. */
export function additiveTree(tree: SingleTree, players: Players, coded = (frame: Frame) => frame): Additive {
  const cost = 3 * NODE_COST * reachable(tree).length;
  return {
    link: 'identity',
    cost,
    async contributions(frame, output, work) {
      const values = Array.from({ length: players.count }, () => new Float64Array(frame.rowCount));
      const batch = { shared: { tree, output, players }, cost: cost * frame.rowCount };
      let base = NaN;
      let filled = 0;
      for await (const block of overBlocks(work, explainBlock, coded(frame), () => ({}), batch)) {
        for (const [player, own] of block.values.entries()) values[player].set(own, filled);
        filled += block.values[0].length;
        base = block.base;
      }
      return { base, values };
    },
  };
}
