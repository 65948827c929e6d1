import type { Running } from '../../core/work';
import type { Binned } from './binned';
import type { Dice } from './dice';
import { HistogramLayout } from './histograms';
import { OpenNode } from './node';
import type { Sample } from './samples';
import { SplitSearch, type Plan } from './search';
import { hasManyClasses } from './target';
import { LEFT, RIGHT, ROOT, sideOfBin, sideOfCode, type Tree } from './tree';
import { TreeWriter } from './writer';

export interface Grown {
  tree: Tree;
  /** The leaf of each row of the sample, by row. */
  leafOf: Int32Array;
  /** The fall in impurity that each input brought. */
  gains: Float64Array;
}

interface Pending {
  start: number;
  end: number;
  depth: number;
  /** Where in the tree the link to this node goes. */
  link: number;
  constantCount: number;
  histogram: Float64Array | undefined;
}

/** Rows read between yields. */
const SLICE_ROWS = 1 << 19;

const layouts = new WeakMap<Plan, HistogramLayout | undefined>();

function* layoutFor(plan: Plan): Running<HistogramLayout | undefined> {
  if (!layouts.has(plan) && !hasManyClasses(plan.target) && plan.binned.inputCount > 0)
    layouts.set(plan, yield* HistogramLayout.ifWorthwhile(plan));
  return layouts.get(plan);
}

/** Moves the node's rows that go left to its front and the rest to `spare`, in order, and returns where the left end. */
function partition(node: OpenNode, binned: Binned, nodes: Int32Array, split: number, spare: Int32Array): number {
  const { sample: rows, start, size } = node;
  const { bytes, inputCount } = binned;
  const test = nodes[split];
  const codes = test < 0 ? binned.codes[~test] : undefined;
  let middle = start;
  let spared = 0;
  for (let i = start; i < start + size; i++) {
    const row = rows[i];
    const side = codes ? sideOfCode(nodes, split, codes[row]) : sideOfBin(test, bytes, row * inputCount);
    rows[middle] = spare[spared] = row;
    middle += 1 - side;
    spared += side;
  }
  return middle;
}

// Apart from `partition`: Node 20 compiles a long first loop without the code after it, then bails out on every call.
function copyBack(spare: Int32Array, rows: Int32Array, start: number, end: number): void {
  for (let i = start; i < end; i++) rows[i] = spare[i - start];
}

/** Grows one tree, depth first and the smaller child first, so that few nodes and histograms ever wait. */
export function* growTree(plan: Plan, { rows, weights }: Sample, dice: Dice): Running<Grown> {
  const { binned, target, maxDepth } = plan;
  const layout = yield* layoutFor(plan);
  const node = new OpenNode(target, rows, weights);
  const search = new SplitSearch(plan, node, dice, layout);
  const writer = new TreeWriter(node, plan);
  const spare = new Int32Array(rows.length);
  const leafOf = new Int32Array(binned.rowCount);
  const gains = new Float64Array(binned.inputCount);
  const leastWeight = Math.max(plan.minSplit, 2 * plan.minLeaf);
  // In a smaller node, a histogram of every input is mostly empty bins.
  const leastForHistogram = layout ? Math.max(8, layout.length / plan.columnsPerSplit / 2) : Infinity;
  // Beside a far outlier, rounding in an inherited histogram would drown a node's own pattern.
  const leastVariance = 1e-14 * target.reach * target.reach;
  const unused = layout?.dense.histograms.toReversed() ?? [];

  function* fillHistogram(pending: Pending): Running<void> {
    pending.histogram = unused.pop()!;
    yield* layout!.fill(pending.histogram, rows.subarray(pending.start, pending.end), weights, target.values);
  }

  const waiting: Pending[] = [
    { start: 0, end: rows.length, depth: 0, link: ROOT, constantCount: 0, histogram: undefined },
  ];
  if (rows.length >= leastForHistogram) yield* fillHistogram(waiting[0]);
  let rowsRead = 0;
  while (waiting.length > 0) {
    const { start, end, depth, link, constantCount, histogram: inherited } = waiting.pop()!;
    node.open(start, end);
    const histogram = node.isPure || node.impurity > node.weight * leastVariance ? inherited : undefined;
    search.begin(constantCount, histogram);
    if (!node.isPure && depth < maxDepth && node.weight >= leastWeight) {
      while (!search.advance(1 + ((SLICE_ROWS / node.size) | 0))) yield;
      rowsRead += (node.size + 8) * search.triedCount;
    }
    if (search.input < 0) {
      const leaf = writer.addLeaf(link, node);
      for (let i = start; i < end; i++) leafOf[rows[i]] = leaf;
      if (histogram) unused.push(histogram);
    } else {
      gains[search.input] += search.gain;
      const split = writer.addSplit(link, search.test, search.codes);
      const middle = partition(node, binned, writer.nodes, split, spare);
      copyBack(spare, rows, middle, end);
      const left = childOf(search, start, middle, depth, split + LEFT);
      const right = childOf(search, middle, end, depth, split + RIGHT);
      const smaller = middle - start < end - middle ? left : right;
      const larger = smaller === left ? right : left;
      waiting.push(larger, smaller);
      if (histogram && depth + 1 < maxDepth && larger.end - larger.start >= leastForHistogram) {
        yield* fillHistogram(smaller);
        layout!.dense.subtract(histogram, smaller.histogram!);
        larger.histogram = histogram;
      } else if (histogram) unused.push(histogram);
    }
    if (rowsRead > SLICE_ROWS) {
      rowsRead = 0;
      yield;
    }
  }
  return { tree: writer.finish(), leafOf, gains };
}

function childOf({ constantCount }: SplitSearch, start: number, end: number, depth: number, link: number): Pending {
  return { start, end, depth: depth + 1, link, constantCount, histogram: undefined };
}
