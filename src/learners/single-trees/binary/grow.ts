import type { Running } from '../../../core/work';
import { TreeBuilder, LEAST_SHARE_SHOWN, MOST_COMPETITORS, type Candidate } from '../builder';
import type { TreeData } from '../sample';
import { branchAt, branchByTest, NO_BRANCH, ROOT_NODE, TIE_TOLERANCE, type SingleTree } from '../tree';
import { BinaryNode } from './node';
import { Surrogates } from './surrogates';

export interface Limits {
  minSplit: number;
  minLeaf: number;
  maxDepth: number;
  cp: number;
  purity: number;
  surrogates: number;
}

/** The best splits of the open node, at most `count` of them and best first. `risk` gives the scale of rounding. */
export type BinarySplitSearch = (count: number, risk: number) => Candidate[];

/** What sets CART and QUEST apart. */
export type BinaryMethod<Options> = (node: BinaryNode, options: Options) => BinarySplitSearch;

const CELLS_PER_YIELD = 200_000;

/** Grows a binary tree depth first. `explains` keeps each node's competing splits. `sorted` is each input's `presentOrder`. */
export function* growBinary<Options extends Limits>(
  sample: TreeData,
  options: Options,
  method: BinaryMethod<Options>,
  { explains, sorted }: { explains: boolean; sorted?: Int32Array[] },
): Running<{ tree: SingleTree; leafOf: Int32Array }> {
  const open = new BinaryNode(sample);
  yield* open.sort(sorted);
  const draft = new TreeBuilder(open.classCount, false);
  const { tree } = draft;
  const { nodes } = tree;
  const search = method(open, options);
  const surrogates = new Surrogates(open, options.surrogates);
  const leastRows = Math.max(options.minSplit, 2 * options.minLeaf);
  const { inputs, rows, sides } = open;
  // Four numbers for each node that waits: itself, its start, its end and its depth.
  const waiting = [ROOT_NODE, 0, sample.rowCount, 0];

  function isSettled(node: number): boolean {
    // A branch cannot save more than its node's risk, so pruning at `cp` would remove it anyway.
    if (nodes.risk[node] <= options.cp * nodes.risk[ROOT_NODE]) return true;
    return open.classCount > 0 && nodes.risk[node] <= (1 - options.purity) * nodes.weight[node] * (1 + TIE_TOLERANCE);
  }

  function send(list: Int32Array, start: number, end: number, branch: number): void {
    for (let i = start; i < end; i++) {
      sides[list[i]] = branch;
      surrogates.note(list[i], branch);
    }
  }

  /** A number's rows are in order, so only a few need to be tested. */
  function sidesByOrder(test: number, order: Int32Array, present: number): boolean {
    let middle = open.start;
    for (let high = present; middle < high;) {
      const at = (middle + high) >>> 1;
      if (branchByTest(tree, test, inputs, order[at]) === 0) middle = at + 1;
      else high = at;
    }
    send(order, open.start, middle, 0);
    send(order, middle, present, 1);
    send(order, present, open.end, NO_BRANCH);
    return present < open.end;
  }

  /** Tells whether the test left any row without a side. */
  function takeSides(test: number, start: number, end: number): boolean {
    const at = tree.tests.input[test];
    const input = inputs[at];
    if (input.type === 'number') return sidesByOrder(test, open.orders[at], open.presentEnd(at, input.values));
    let hasGaps = false;
    for (let i = start; i < end; i++) {
      const branch = branchByTest(tree, test, inputs, rows[i]);
      send(rows, i, i + 1, branch);
      hasGaps ||= branch === NO_BRANCH;
    }
    return hasGaps;
  }

  function place(node: number, splits: Candidate[]): void {
    const { start, end } = open;
    surrogates.reset();
    const hasGaps = takeSides(nodes.firstTest[node], start, end);
    nodes.fallback[node] = surrogates.majority();
    draft.addAlternatives(node, surrogates.find(splits[0].input), splits.slice(1));
    if (hasGaps) for (let i = start; i < end; i++) sides[rows[i]] = branchAt(tree, node, inputs, rows[i]);
  }

  const leafOf = new Int32Array(sample.rowCount);
  function settle(node: number): number {
    for (let i = open.start; i < open.end; i++) leafOf[rows[i]] = node;
    return open.end - open.start;
  }

  /** Splits the next node if it can be, and returns the rows that it had. */
  function step(): number {
    const depth = waiting.pop()!;
    const end = waiting.pop()!;
    const start = waiting.pop()!;
    const node = waiting.pop()!;
    const size = end - start;
    open.open(tree, node, start, end);
    if (size < leastRows || depth >= options.maxDepth || isSettled(node)) return settle(node);
    const isShown = explains && size >= LEAST_SHARE_SHOWN * sample.rowCount;
    const splits = search(isShown ? 1 + MOST_COMPETITORS : 1, nodes.risk[node]);
    if (splits.length === 0) return settle(node);
    const left = draft.split(node, splits[0], 2);
    place(node, splits);
    const middle = open.divideRows();
    if (depth + 1 < options.maxDepth && Math.max(middle - start, end - middle) >= leastRows) open.divideOrders();
    waiting.push(left + 1, middle, end, depth + 1, left, start, middle, depth + 1);
    return size;
  }

  for (let cells = 0; waiting.length > 0;) {
    cells += step() * inputs.length;
    if (cells < CELLS_PER_YIELD) continue;
    cells = 0;
    yield open.start / sample.rowCount;
  }
  return { tree: draft.finish(), leafOf };
}
