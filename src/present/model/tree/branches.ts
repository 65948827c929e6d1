import { own } from '../../../core/records';
import { percent, rounded } from '../../../core/words';
import type { NodeMembers } from '../../../learners/single-trees/members';
import type { NestedNode } from '../../../learners/single-trees/nest';
import type { TreeBlock } from '../../presentation';
import { branchConditionOf, conditionText, mergeConditions, type Condition } from './conditions';

/** A node as it is shown. It may stand for several that have the same outcome. */
export interface Branch {
  /** The id of its first node. */
  id: number;
  nodes: NestedNode[];
  parent?: Branch;
  condition?: Condition;
  children: Branch[];
  rows: number;
  prediction: string | number;
  /** In the order of the classes. Empty for a number. */
  counts: number[];
  /** The leaves of the tree that lie below it. */
  leaves: number;
  /** Every leaf below it predicts what it does. */
  isUnanimous: boolean;
}

/** Leaves with the same prediction become one, which takes the levels of them all. */
function joinLeaves(children: readonly Branch[]): Branch[] {
  const first = new Map<string | number, Branch>();
  return children.filter((child) => {
    if (!child.isUnanimous || !('levels' in child.condition!)) return true;
    const joined = first.get(child.prediction);
    if (!joined) return first.set(child.prediction, child);
    joined.nodes.push(...child.nodes);
    joined.condition = {
      ...child.condition,
      levels: (joined.condition as typeof child.condition).levels.concat(child.condition.levels),
    };
    joined.rows += child.rows;
    joined.leaves += child.leaves;
    joined.counts = joined.counts.map((count, k) => count + child.counts[k]);
    return false;
  });
}

/** A node's children by their branches' names. An object lists keys that look like numbers first, whatever the order of the levels. */
export const childrenIn = ({ children = {} }: NestedNode) =>
  Object.entries(children).sort(([, a], [, b]) => a.id - b.id);

/** With `merges`, branches that have the same outcome are one. The nesting is shallow enough to recurse. */
export function branchesOf({ root, closed, classes = [] }: TreeBlock, merges: boolean): Branch {
  function visit(node: NestedNode, parent?: Branch, condition?: Condition): Branch {
    const { id, rows, prediction, split } = node;
    const counts = classes.map((name) => own(node.counts, name)!);
    const branch: Branch = {
      id,
      nodes: [node],
      parent,
      condition,
      rows,
      prediction,
      counts,
      children: [],
      leaves: node.hiddenLeaves ?? 1,
      isUnanimous: !node.hiddenLeaves,
    };
    if (!split) return branch;
    const children = childrenIn(node).map(([name, child]) =>
      visit(child, branch, branchConditionOf(split.column, split, name, closed)),
    );
    branch.leaves = children.reduce((total, { leaves }) => total + leaves, 0);
    branch.isUnanimous = children.every((child) => child.isUnanimous && child.prediction === prediction);
    branch.children = !merges ? children : branch.isUnanimous ? [] : joinLeaves(children);
    return branch;
  }
  return visit(root);
}

/** The branch and all below it, each before its children. */
export const descendantsOf = (branch: Branch): Branch[] => [branch, ...branch.children.flatMap(descendantsOf)];

/** The conditions on the way to a branch, one for each column. */
export function ruleOf(branch: Branch): string {
  const conditions: Condition[] = [];
  for (let at = branch; at.parent; at = at.parent) conditions.unshift(at.condition!);
  return mergeConditions(conditions).map(conditionText).join('; ') || 'All rows';
}

export const outcomeText = ({ prediction }: Branch) =>
  typeof prediction === 'number' ? rounded(prediction) : prediction;

/** The share of its rows that have the class that it predicts. NaN without rows or classes. */
export const confidenceOf = ({ counts, prediction, rows }: Branch, classes: readonly string[] = []) =>
  counts[classes.indexOf(prediction as string)] / rows;

/** Rows with gaps may be shared among branches, so a count can be fractional. */
export const rowsText = (rows: number) => `${rounded(rows, 2)} ${rows === 1 ? 'row' : 'rows'}`;

/** "bad, right for 71.0% of 763 rows", "a mean of 9,212 in 888 rows". */
export function verdictText(branch: Branch, classes?: readonly string[]): string {
  if (!classes) return `a mean of ${outcomeText(branch)} in ${rowsText(branch.rows)}`;
  if (branch.rows === 0) return `${branch.prediction}, as above it, for want of rows`;
  return `${branch.prediction}, right for ${percent(confidenceOf(branch, classes))} of ${rowsText(branch.rows)}`;
}

/** The numbers of a branch's training rows. */
export const branchRowNumbers = ({ nodes }: Pick<Branch, 'nodes'>, { rowNumbers, starts, counts }: NodeMembers) =>
  nodes.flatMap(({ id }) => Array.from(rowNumbers.subarray(starts[id], starts[id] + counts[id])));
