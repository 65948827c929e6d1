import type { Running } from '../../core/work';
import type { Dice } from './dice';
import { HistogramLayout } from './histograms';
import { OpenNode, type Moments } from './node';
import { partition } from './partition';
import type { Sample } from './samples';
import { SplitSearch, type Plan } from './search';
import { hasManyClasses } from './target';
import { LEFT, RIGHT, ROOT, type Tree } from './tree';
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
  /** Known without reading the rows. */
  moments: Moments | undefined;
}

/** Rows read between yields. */
const SLICE_ROWS = 1 << 19;

const layouts = new WeakMap<Plan, HistogramLayout | undefined>();

function* layoutFor(plan: Plan): Running<HistogramLayout | undefined> {
  if (!layouts.has(plan) && !hasManyClasses(plan.target) && plan.binned.inputCount > 0)
    layouts.set(plan, yield* HistogramLayout.ifWorthwhile(plan));
  return layouts.get(plan);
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
    { start: 0, end: rows.length, depth: 0, link: ROOT, constantCount: 0, histogram: undefined, moments: undefined },
  ];
  if (rows.length >= leastForHistogram) yield* fillHistogram(waiting[0]);
  let rowsRead = 0;
  /** Set for a moment, while the next node is the smaller child and the larger need not be read. */
  let parent: Moments | undefined;
  while (waiting.length > 0) {
    const { start, end, depth, link, constantCount, histogram: inherited, moments } = waiting.pop()!;
    node.open(start, end, moments);
    if (parent) waiting.at(-1)!.moments = node.restOf(parent);
    parent = undefined;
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
      const middle = partition(node, binned, layout?.dense, writer.nodes, split, spare);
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
      if (histogram && (larger.histogram || depth + 1 === maxDepth)) parent = node.moments;
    }
    if (rowsRead > SLICE_ROWS) {
      rowsRead = 0;
      yield;
    }
  }
  return { tree: writer.finish(), leafOf, gains };
}

function childOf({ constantCount }: SplitSearch, start: number, end: number, depth: number, link: number): Pending {
  return { start, end, depth: depth + 1, link, constantCount, histogram: undefined, moments: undefined };
}
