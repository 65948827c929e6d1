import { toDigits } from '../../../core/words';
import type { Block, TableColumn, TreeBlock } from '../../presentation';
import { detail } from '../detail';
import {
  branchesOf,
  confidenceOf,
  descendantsOf,
  rowNumbersOf,
  rowsText,
  ruleOf,
  verdictText,
  type Branch,
} from './branches';

/** A longer heading would take the conditions' room. */
const LONG_NAME = 16;

const CONFIDENCE: TableColumn = {
  title: 'Confidence',
  format: 'share',
  explain: 'The share of the rule’s training rows that have the class that it predicts.',
};

const SPREAD: TableColumn = {
  title: 'RMSE',
  format: 'number',
  explain: 'How far the rule’s training rows typically lie from its prediction.',
};

/** One rule for each leaf that has rows, the widest first: as a table and as text. */
export function ruleBlocks(tree: TreeBlock, target: string): Block[] {
  const { classes, members, root } = tree;
  const leaves = descendantsOf(branchesOf(tree, false))
    .filter(({ children, rows }) => children.length === 0 && rows > 0)
    .sort((a, b) => b.rows - a.rows);
  const line = (leaf: Branch) => {
    const outcome = classes
      ? verdictText(leaf, classes)
      : `${toDigits(Number(leaf.prediction), 8)}, the mean of ${rowsText(leaf.rows)}`;
    return `IF ${leaf.parent ? ruleOf(leaf, true) : 'true'}\nTHEN ${target} = ${outcome}`;
  };
  return [
    {
      type: 'table',
      title: 'Rules',
      caption: `One for each ${leaves.some(({ nodes }) => nodes[0].hiddenLeaves) ? 'of the largest branches' : 'leaf'}. The counts include rows that reached it despite a gap.`,
      sortable: true,
      columns: [
        { title: 'If', format: 'text' },
        {
          title: target.length > LONG_NAME ? 'Then' : `Then ${target}`,
          format: classes ? 'text' : 'number',
          explain: 'What the rule predicts, from the training rows that it covers.',
        },
        { title: 'Rows', format: 'count', explain: 'The training rows that the rule covers.' },
        detail({
          title: 'Support',
          format: 'percent',
          explain: 'The share of all training rows that the rule covers.',
        }),
        classes ? CONFIDENCE : SPREAD,
      ],
      rows: leaves.map((leaf) => ({
        cells: [
          ruleOf(leaf),
          leaf.prediction,
          leaf.rows,
          leaf.rows / root.rows,
          classes ? confidenceOf(leaf, classes) : leaf.nodes[0].spread!,
        ],
        selects: [undefined, undefined, members && rowNumbersOf(leaf, members)],
      })),
    },
    { type: 'code', title: 'Rules as text', text: leaves.map(line).join('\n\n') },
  ];
}
