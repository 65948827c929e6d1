import { keyed } from '../../../core/records';
import { counted, named } from '../../../core/words';
import type { Pruning } from '../../../learners/single-trees/binary/fit';
import type { BinaryOptions } from '../../../learners/single-trees/binary/options';
import type { NestedNode } from '../../../learners/single-trees/nest';
import type { TreeSummary, SingleTreeView } from '../../../learners/single-trees/report';
import { decide, type Decision } from '../../../metrics/classes';
import type { Tab, TreeBlock } from '../../presentation';
import type { FitPresenter } from '../fit';
import { importanceFigure } from '../importance';
import { costWords, pruningBlocks } from './pruning';

function shapeWords({ leaves, depth, root }: TreeSummary): string {
  if (leaves === 1) return 'The tree is a single leaf: no split was kept.';
  const first = root!.split ? `, and splits first on ${named(root!.split.column)}` : '';
  return `The tree has ${counted(leaves, 'leaf', 'leaves')} and a depth of ${depth}${first}.`;
}

/** The tree with each node's class as the cut-off decides it. A node without rows follows the one above. */
function underCutoff(root: NestedNode, probabilities: Float64Array[], decision: Decision): NestedNode {
  const decided = decide(probabilities, decision);
  function visit(node: NestedNode, above: string): NestedNode {
    const { id, rows, children } = node;
    const prediction = rows > 0 ? decision.classes[decided[id]] : above;
    return {
      ...node,
      prediction,
      children: children && keyed(Object.keys(children), (name) => visit(children[name], prediction)),
    };
  }
  return visit(root, '');
}

/** Only CART and QUEST have a cp table, and only they read `options`. */
export const presentTree: FitPresenter<
  TreeSummary | (TreeSummary & Pruning),
  BinaryOptions | { kind: 'id3' | 'c45' },
  SingleTreeView
> = (fit, { target, options, view, decision, written, isReadOnly }) => {
  const { classes, closed, leaves } = fit;
  const root = decision && view?.probabilities ? underCutoff(fit.root!, view.probabilities, decision) : fit.root!;
  const tree: TreeBlock = { type: 'tree', title: `Tree for ${target}`, root, classes, closed, members: view };
  const isBinary = 'cpTable' in fit;
  const credit = `How much each input’s splits improved the fit${isBinary ? ', with part credit for standing in as a surrogate' : ''}.`;
  const tabs: Tab[] = [
    { title: 'Pruning', blocks: isBinary && 'cp' in options && !isReadOnly ? pruningBlocks(fit, options) : [] },
    ...(written ? [written] : []),
    { title: 'Importance', blocks: leaves > 1 ? [importanceFigure(fit.importance, credit)] : [] },
  ];
  return {
    summary: [shapeWords(fit), ...(isBinary ? costWords(fit) : [])],
    blocks: [
      tree,
      { type: 'tabs', label: 'More on the tree', tabs: tabs.filter(({ blocks, awaits }) => blocks.length || awaits) },
    ],
  };
};
