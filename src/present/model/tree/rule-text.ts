import type { Fill } from '../../../analyses/model/fills';
import { counted, listed, percent, toDigits } from '../../../core/words';
import type { NestedNode } from '../../../learners/single-trees/nest';
import type { RuleTree } from '../../../learners/single-trees/rule-tree';
import type { Decision } from '../../../metrics/classes';
import { rowsText } from './branches';
import { demandText, type Condition } from './conditions';
import { isRule, takesFill, type RuleFork, type RuleOutcome, type LeafRule } from './rule-list';

/** What the rules are of, and how to read a node. */
export interface RuleContext {
  tree: RuleTree;
  target: string;
  /** It has no classes where the target is a number. */
  decision: Decision;
  fills: ReadonlyMap<string, Fill>;
  /** A node's class under the decision, or its number. */
  outcomeOf(node: NestedNode): string | number;
  /** The share of a node's rows that have that class. */
  confidenceOf(node: NestedNode): number;
}

const DIGITS = 10;

/** The user's text, in quotes wherever it could be taken for the rules' own words. */
export const literal = (text: string) =>
  /^[^\s",#]+$/.test(text) && !/^(and|or|is|was|if|then|else|true|\(.*)$/i.test(text) ? text : JSON.stringify(text);

/** The words for a condition that a filled gap meets. */
export function orMissing(condition: Condition, { fills }: RuleContext, spell: (name: string) => string): string {
  const fill = fills.get(condition.column);
  if (!fill || !takesFill(condition, fill)) return '';
  return ` or ${fill.column === fill.input ? '' : `${spell(fill.column)} `}was missing`;
}

function exactly(condition: Condition, context: RuleContext): string {
  const demand =
    'levels' in condition ? `is ${listed(condition.levels.map(literal), Infinity, 'or')}` : demandText(condition, true);
  const [text, filled] = [`${literal(condition.column)} ${demand}`, orMissing(condition, context, literal)];
  return filled ? `(${text}${filled})` : text;
}

function outcomeText({ nodes: [leaf], source }: LeafRule, context: RuleContext): string {
  const { tree, decision } = context;
  const outcome = context.outcomeOf(source);
  const rough = leaf.hiddenLeaves ? `, standing for ${counted(leaf.hiddenLeaves, 'leaf', 'leaves')}` : '';
  if (typeof outcome === 'number') return `${toDigits(outcome, DIGITS)}, from ${rowsText(leaf.rows)}${rough}`;
  const chances = decision.classes.flatMap((name, k) => {
    const chance = tree.predictions[k][source.id];
    const isTold = decision.classes.length === 2 ? k === decision.positive : chance > 0;
    return isTold ? [`P(${literal(name)}) = ${toDigits(chance, DIGITS)}`] : [];
  });
  const record =
    leaf === source
      ? `right for ${percent(context.confidenceOf(leaf))} of ${rowsText(leaf.rows)}${rough}`
      : 'as at the split above, since no training row came here';
  return [literal(outcome), ...chances, record].join(', ');
}

/** Rules for the rows that every split can place, and under ELSE the way of all other rows. */
export function ruleText(rules: readonly LeafRule[], forks: readonly RuleFork[], context: RuleContext): string {
  const numbers = new Map<RuleOutcome, number>(
    [...rules.entries(), ...forks.entries()].map(([at, it]) => [it, at + 1]),
  );
  const nameOf = (outcome: RuleOutcome) => `${isRule(outcome) ? 'RULE' : 'SPLIT'} ${numbers.get(outcome)}`;
  const paragraphs = rules.map((rule) => {
    const conditions = rule.conditions.map((condition) => exactly(condition, context)).join(' AND ') || 'true';
    return `${nameOf(rule)}\nIF ${conditions}\nTHEN ${literal(context.target)} = ${outcomeText(rule, context)}`;
  });
  if (forks.length === 0) return paragraphs.join('\n\n');

  const splits = forks.map((fork) => {
    // A filled number is never missing, so no later test is reached.
    const last = fork.tests.findIndex(
      ([{ condition }]) => !('levels' in condition) && context.fills.get(condition.column)?.column === condition.column,
    );
    const tests = fork.tests.slice(0, last < 0 ? undefined : last + 1).flat();
    const shares = fork.otherwise.map(({ share, to }) =>
      share === 1 ? nameOf(to) : `${toDigits(share, DIGITS)} × ${nameOf(to)}`,
    );
    const lines = tests.map(({ condition, to }) => `IF ${exactly(condition, context)} THEN ${nameOf(to)}`);
    return [nameOf(fork), ...lines, `ELSE ${shares.join(' + ')}`].join('\n');
  });
  const otherwise = [
    'ELSE SPLIT 1',
    '# A row with a gap, or a level that a split never saw, goes from split to split by the first line that holds.',
    ...(forks.some((fork) => fork.otherwise.length > 1)
      ? ['# A sum weighs the probabilities that its parts give.']
      : []),
  ];
  return [...paragraphs, otherwise.join('\n'), ...splits].join('\n\n');
}
