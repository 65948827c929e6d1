import type { FinalModel } from '../../../analyses/model/final';
import { own } from '../../../core/records';
import { counted, whole } from '../../../core/words';
import type { NodeMembers } from '../../../learners/single-trees/members';
import type { NestedNode } from '../../../learners/single-trees/nest';
import type { RuleTree } from '../../../learners/single-trees/rule-tree';
import { decide, type Decision } from '../../../metrics/classes';
import type { Block, TableBlock, TableColumn } from '../../presentation';
import { detail } from '../detail';
import { branchRowNumbers } from './branches';
import { conditionText } from './conditions';
import { ruleList, type LeafRule } from './rule-list';
import { literal, orMissing, ruleText, type RuleContext } from './rule-text';

/** A longer heading would take the conditions' room. */
const LONG_NAME = 16;
const MOST_LISTED = 1000;

const CONFIDENCE: TableColumn = {
  title: 'Confidence',
  format: 'share',
  explain: 'The share of the rule’s training rows that have the class that it predicts.',
};

const SPREAD: TableColumn = {
  title: 'RMSE',
  format: 'number',
  explain: 'How far the rule’s training rows typically lie from their mean, on the scale that was fitted.',
};

function ruleTable(rules: readonly LeafRule[], context: RuleContext, members?: NodeMembers): TableBlock {
  const { tree, target, decision } = context;
  const hasClasses = decision.classes.length > 0;
  const caption = [
    rules.length > MOST_LISTED && `These are the ${whole(MOST_LISTED)} widest of ${counted(rules.length, 'rule')}.`,
    decision.classes.length === 2 && `They follow the cut-off of ${decision.cutoff}.`,
    tree.root.split && 'A row that meets no rule follows the ELSE of the text below, and the counts include such rows.',
  ];
  return {
    type: 'table',
    title: 'Rules',
    caption: caption.filter(Boolean).join(' '),
    sortable: true,
    columns: [
      { title: 'If', format: 'text' },
      {
        title: target.length > LONG_NAME ? 'Then' : `Then ${target}`,
        format: hasClasses ? 'text' : 'number',
        explain: 'What the rule predicts, from the training rows that it covers.',
      },
      { title: 'Rows', format: 'count', explain: 'The training rows that the rule covers.' },
      detail({ title: 'Support', format: 'percent', explain: 'The share of all training rows that the rule covers.' }),
      hasClasses ? CONFIDENCE : SPREAD,
    ],
    rows: rules.slice(0, MOST_LISTED).map((rule) => {
      const { conditions, source, nodes } = rule;
      const [{ rows, spread }] = nodes;
      const texts = conditions.map((condition) => conditionText(condition) + orMissing(condition, context, String));
      const quality = rows
        ? (spread ?? context.confidenceOf(source))
        : { reason: 'No training row came here, so it predicts as the split above does.' };
      return {
        cells: [texts.join('; ') || 'All rows', context.outcomeOf(source), rows, rows / tree.root.rows, quality],
        selects: [undefined, undefined, members && rows ? branchRowNumbers(rule, members) : undefined],
        tone: rows ? undefined : 'faint',
      };
    }),
  };
}

/** What a reader of the copied rules must know. */
function remarksOn(rules: readonly LeafRule[], { rows, steps }: FinalModel, { classes, positive, cutoff }: Decision) {
  const [found, other] = classes.length === 2 ? [classes[positive], classes[1 - positive]].map(literal) : [];
  return [
    `The final model, fitted on all ${counted(rows, 'usable row')}.`,
    found && `It predicts ${found} where P(${found}) is above the cut-off of ${cutoff}, and otherwise ${other}.`,
    steps.length > 0 && `Columns are as these steps leave them: ${steps.join('; ').replace(/\s+/g, ' ')}.`,
    rules.some(({ nodes }) => nodes[0].hiddenLeaves) &&
      'The tree is too large to write whole. A rule that stands for several leaves only approximates Predict.',
  ].filter((remark) => typeof remark === 'string');
}

/** The final tree's rules, as a table and as text that predicts as the model does. */
export function ruleBlocks(
  tree: RuleTree,
  final: FinalModel,
  { target, decision, members }: { target: string; decision: Decision; members?: NodeMembers },
): Block[] {
  const { classes } = decision;
  const decided = classes.length ? decide(tree.predictions, decision) : undefined;
  const outcomeOf = ({ id }: NestedNode) => (decided ? classes[decided[id]] : tree.predictions[0][id]);
  const context: RuleContext = {
    tree,
    target,
    decision,
    fills: new Map(final.fills.map((fill) => [fill.input, fill])),
    outcomeOf,
    confidenceOf: (node) => own(node.counts, String(outcomeOf(node)))! / node.rows,
  };
  const { rules, forks } = ruleList(tree);
  const head = remarksOn(rules, final, decision).map((remark) => `# ${remark}`);
  return [
    ruleTable(rules, context, members),
    { type: 'code', title: 'Rules as text', text: `${head.join('\n')}\n\n${ruleText(rules, forks, context)}` },
  ];
}
