import type { Fill } from '../../../analyses/model/fills';
import type { NestedNode, SplitCondition } from '../../../learners/single-trees/nest';
import type { RuleTree } from '../../../learners/single-trees/rule-tree';
import { childrenIn } from './branches';
import { branchConditionOf, mergeConditions, type Condition } from './conditions';

/** Where a branch leads. */
export type RuleOutcome = LeafRule | RuleFork;

export interface LeafRule {
  /** Its leaves: one, or all the levels of a split that no training row had. */
  nodes: NestedNode[];
  /** The node that predicts for it, which for a branch without rows is the split above. */
  source: NestedNode;
  conditions: Condition[];
}

/** A split, for the rows that its own test cannot place. */
export interface RuleFork {
  /** The split's test and then its surrogates. The first that holds decides. */
  tests: { condition: Condition; to: RuleOutcome }[][];
  /** Where any other row goes, and with what weight. */
  otherwise: { share: number; to: RuleOutcome }[];
}

export const isRule = (outcome: RuleOutcome): outcome is LeafRule => 'nodes' in outcome;

/** Whether a gap, once filled, meets the condition. */
export function takesFill(condition: Condition, { value }: Fill): boolean {
  if ('levels' in condition) return condition.levels.includes(String(value));
  const { low = -Infinity, high = Infinity, closed } = condition;
  const number = Number(value);
  return closed ? number > low && number <= high : number >= low && number < high;
}

/** A tree's rules, the widest first, and its splits from the root down. */
export function ruleList({ root, closed, weights, binned }: RuleTree) {
  const rules: LeafRule[] = [];
  const forks: RuleFork[] = [];
  const binsOf = new Map(binned.map((bins) => [bins.column, bins]));

  /** A bin's name is rounded, so it is given by its edges. */
  function conditionFor(column: string, question: SplitCondition, branch: string): Condition {
    const bins = binsOf.get(column);
    if (!bins) return branchConditionOf(column, question, branch, closed);
    const at = bins.levels.indexOf(branch);
    return { column, closed: true, isDate: bins.isDate, low: bins.edges[at - 1], high: bins.edges[at] };
  }

  function addRule(nodes: NestedNode[], source: NestedNode, path: readonly Condition[]): LeafRule {
    rules.push({ nodes, source, conditions: mergeConditions(path) });
    return rules.at(-1)!;
  }

  function visit(node: NestedNode, path: readonly Condition[]): RuleOutcome {
    const { split } = node;
    if (!split) return addRule([node], node, path);
    const fork: RuleFork = { tests: [], otherwise: [] };
    forks.push(fork);
    const all = childrenIn(node).map(([name, child]) => ({
      name,
      child,
      condition: conditionFor(split.column, split, name),
    }));
    const unmet = all.filter(({ child, condition }) => weights[child.id] === 0 && 'levels' in condition);
    const branches = all
      .filter(({ child, condition }) => weights[child.id] > 0 || !('levels' in condition))
      .map(({ name, child, condition }) => {
        const below = [...path, condition];
        const to = weights[child.id] > 0 ? visit(child, below) : addRule([child], node, below);
        return { name, condition, to, share: weights[child.id] / weights[node.id] };
      });
    const own: RuleFork['tests'][number] = [...branches];
    if (unmet.length) {
      const levels = unmet.flatMap(({ condition }) => ('levels' in condition ? condition.levels : []));
      const condition = { column: split.column, levels };
      own.push({
        condition,
        to: addRule(
          unmet.map(({ child }) => child),
          node,
          [...path, condition],
        ),
      });
    }
    const surrogates = Object.entries(split.surrogates)
      .sort(([, a], [, b]) => a.rank - b.rank)
      .map(([column, surrogate]) =>
        branches.map(({ name, to }) => {
          const side = surrogate.reversed ? { left: 'right', right: 'left' }[name]! : name;
          return { condition: conditionFor(column, surrogate, side), to };
        }),
      );
    fork.tests = [own, ...surrogates];
    const fallback = branches.find(({ name }) => name === split.fallback);
    fork.otherwise = fallback ? [{ share: 1, to: fallback.to }] : branches.filter(({ share }) => share > 0);
    return fork;
  }

  visit(root, []);
  return { rules: rules.sort((a, b) => b.nodes[0].rows - a.nodes[0].rows), forks };
}
