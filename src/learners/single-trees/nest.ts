import { keyed } from '../../core/records';
import { countBelow } from '../../numeric/indices';
import { orNull } from '../../numeric/summary';
import type { TreeData } from './sample';
import { childrenOf, leadingClass, NO_BRANCH, ROOT_NODE, type SingleTree } from './tree';

/** A test in the user's words. With neither a threshold nor levels, each level has a branch of its own. */
export interface SplitCondition {
  threshold?: number;
  /** The threshold is in days since 1970. */
  isDate?: true;
  /** The levels that go left, and those that go right. */
  levels?: string[];
  otherLevels?: string[];
}

export interface NestedSplit extends SplitCondition {
  improvement: number;
  pValue?: number | null;
  gainRatio?: number | null;
}

export interface Surrogate extends SplitCondition {
  /** Its turn, from 1. The order of keys cannot tell, since names that look like numbers come first. */
  rank: number;
  agreement: number;
  adjustedAgreement: number;
  /** Low values go right. */
  reversed?: true;
}

export interface NestedNode {
  id: number;
  /** Fractional where rows with gaps were shared. */
  rows: number;
  prediction: string | number;
  counts?: Record<string, number>;
  /** The root of the mean squared deviation from `prediction`. */
  spread?: number;
  split?: NestedSplit & {
    column: string;
    surrogates: Record<string, Surrogate>;
    competitors: Record<string, NestedSplit>;
    /** Where a row goes that no test can place. Without it the row is shared. */
    fallback?: string;
  };
  /** `left` and `right`, or one for each level. */
  children?: Record<string, NestedNode>;
  /** The leaves below a node whose children were left out for room. */
  hiddenLeaves?: number;
}

/** What a split's `merit` means. */
export type Merit = 'pValue' | 'gainRatio';

/** How much of a tree is nested. Lists of levels are what makes a split large. */
export interface Room {
  leaves: number;
  depth: number;
  levels: number;
}

const ROOM_IN_RESULTS: Room = { leaves: 1000, depth: 100, levels: 100_000 };
const SIDES = ['left', 'right'];

/** Undoes the rounding that class weights leave in a count. */
const tidy = (count: number) => Number(count.toPrecision(12));

function splitConditionOf({ tests, routes }: SingleTree, { inputs }: TreeData, test: number): SplitCondition {
  const input = inputs[tests.input[test]];
  if (input.type === 'number') return { threshold: tests.threshold[test], ...(input.isDate && { isDate: true }) };
  const own = Array.from(routes.subarray(tests.firstRoute[test], tests.firstRoute[test] + tests.routeCount[test]));
  const on = (branch: number) => own.filter((route) => (route & 1) === branch).map((route) => input.levels[route >> 1]);
  return own.length > 0 ? { levels: on(0), otherLevels: on(1) } : {};
}

function splitOf(tree: SingleTree, sample: TreeData, node: number, merit?: Merit): NonNullable<NestedNode['split']> {
  const { nodes, tests } = tree;
  const nameOf = (test: number) => sample.inputs[tests.input[test]].name;
  const each = <Value>(first: number, length: number, value: (test: number) => Value) =>
    Object.fromEntries(Array.from({ length }, (_, i) => [nameOf(first + i), value(first + i)]));
  const scored = (test: number): NestedSplit => ({
    ...splitConditionOf(tree, sample, test),
    improvement: tests.score[test],
    ...(merit && { [merit]: orNull(tests.merit[test]) }),
  });
  const own = nodes.firstTest[node];
  return {
    column: nameOf(own),
    ...scored(own),
    surrogates: each(own + 1, nodes.surrogateCount[node], (test): Surrogate => ({
      ...splitConditionOf(tree, sample, test),
      ...(tests.lowBranch[test] === 1 && { reversed: true }),
      rank: test - own,
      agreement: tests.score[test],
      adjustedAgreement: tests.merit[test],
    })),
    competitors: each(own + 1 + nodes.surrogateCount[node], nodes.competitorCount[node], scored),
    ...(nodes.fallback[node] !== NO_BRANCH && { fallback: SIDES[nodes.fallback[node]] }),
  };
}

function leafOf(tree: SingleTree, { target, classWeights }: TreeData, id: number, parent?: NestedNode): NestedNode {
  const [weight, risk] = [tree.nodes.weight[id], tree.nodes.risk[id]];
  if (target.type === 'number')
    return { id, rows: weight, prediction: tree.values[id], spread: Math.sqrt(risk / weight) };
  const counts = classWeights.map((each, k) => tidy(tree.values[id * tree.classCount + k] / each));
  return {
    id,
    rows: tidy(counts.reduce((total, count) => total + count)),
    prediction: weight === 0 && parent ? parent.prediction : target.levels[leadingClass(tree, id)],
    counts: keyed(target.levels, (_, k) => counts[k]),
  };
}

/** The tree as nested nodes. The heaviest nodes are opened first, for as long as there is room. */
export function nest(
  tree: SingleTree,
  sample: TreeData,
  leavesBelow: Int32Array,
  merit?: Merit,
  room = ROOM_IN_RESULTS,
) {
  const { nodes, tests } = tree;
  const root = leafOf(tree, sample, ROOT_NODE);
  // By ascending size, and the earlier of equals nearer the end.
  const closed: { node: NestedNode; depth: number }[] = [];
  const sizes: number[] = [];
  function enqueue(node: NestedNode, depth: number) {
    if (nodes.childCount[node.id] === 0) return;
    const place = countBelow(sizes, node.rows);
    closed.splice(place, 0, { node, depth });
    sizes.splice(place, 0, node.rows);
  }
  enqueue(root, 0);
  let [leaves, levels] = [1, 0];
  while (sizes.pop() !== undefined) {
    const { node, depth } = closed.pop()!;
    const [branches, test] = [nodes.childCount[node.id], nodes.firstTest[node.id]];
    if (leaves + branches - 1 > room.leaves || depth >= room.depth || levels > room.levels) {
      node.hiddenLeaves = leavesBelow[node.id];
      continue;
    }
    leaves += branches - 1;
    for (let i = 0; i <= nodes.surrogateCount[node.id] + nodes.competitorCount[node.id]; i++)
      levels += tests.routeCount[test + i];
    const input = sample.inputs[tests.input[test]];
    const children = childrenOf(tree, node.id).map((child) => leafOf(tree, sample, child, node));
    node.split = splitOf(tree, sample, node.id, merit);
    const names = input.type === 'category' && tests.routeCount[test] === 0 ? input.levels : SIDES;
    node.children = keyed(names, (_, branch) => children[branch]);
    for (const child of children) enqueue(child, depth + 1);
  }
  return { root, nestedLeaves: leaves };
}
