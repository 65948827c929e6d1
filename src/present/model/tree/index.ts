import { counted, named } from '../../../core/words';
import type { Pruning } from '../../../learners/single-trees/binary/fit';
import type { BinaryOptions } from '../../../learners/single-trees/binary/options';
import type { Members } from '../../../learners/single-trees/members';
import type { TreeSummary } from '../../../learners/single-trees/report';
import type { TreeBlock } from '../../presentation';
import type { FitPresenter } from '../fit';
import { importanceFigure } from '../importance';
import { costWords, pruningBlocks } from './pruning';
import { ruleBlocks } from './rules';

function shapeWords({ leaves, depth, root }: TreeSummary): string {
  if (leaves === 1) return 'The tree is a single leaf: no split was kept.';
  const first = root!.split ? `, and splits first on ${named(root!.split.column)}` : '';
  return `The tree has ${counted(leaves, 'leaf', 'leaves')} and a depth of ${depth}${first}.`;
}

/** Only CART and QUEST have a cp table, and only they read `options`. */
export const presentTree: FitPresenter<TreeSummary | (TreeSummary & Pruning), BinaryOptions, Members> = (
  fit,
  { target, options, view },
) => {
  const { root, classes, closed, leaves } = fit;
  const tree: TreeBlock = { type: 'tree', title: `Tree for ${target}`, root: root!, classes, closed, members: view };
  const isBinary = 'cpTable' in fit;
  const credit = `How much each input’s splits improved the fit${isBinary ? ', with part credit for standing in as a surrogate' : ''}.`;
  const tabs = [
    { title: 'Pruning', blocks: isBinary ? pruningBlocks(fit, options) : [] },
    { title: 'Rules', blocks: ruleBlocks(tree, target) },
    { title: 'Importance', blocks: leaves > 1 ? [importanceFigure(fit.importance, credit)] : [] },
  ];
  return {
    summary: [shapeWords(fit), ...(isBinary ? costWords(fit) : [])],
    blocks: [tree, { type: 'tabs', label: 'More on the tree', tabs: tabs.filter(({ blocks }) => blocks.length > 0) }],
  };
};
