import type { Running } from '../../core/work';
import type { Dice } from '../../numeric/dice';
import { HistogramLayout } from './histograms';
import { LevelRanking } from './levels';
import { restOf, type Moments } from './moments';
import { OpenNode } from './node';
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
  moments: Moments | undefined;
}

/** What a plan's trees share. On one thread they grow one after another. */
interface Tools {
  layout: HistogramLayout | undefined;
  ranking: LevelRanking;
  spare: Int32Array;
}

/** Rows read between yields. */
const SLICE_ROWS = 1 << 19;

const toolsByPlan = new WeakMap<Plan, Tools>();

function* toolsFor(plan: Plan): Running<Tools> {
  const { binned, binCounts, target } = plan;
  if (!toolsByPlan.has(plan)) {
    const mostBins = binCounts.reduce((most, count) => Math.max(most, count), 0);
    toolsByPlan.set(plan, {
      layout: hasManyClasses(target) || binned.inputCount === 0 ? undefined : yield* HistogramLayout.ifWorthwhile(plan),
      ranking: new LevelRanking(binned.rowCount, mostBins),
      spare: new Int32Array(binned.rowCount),
    });
  }
  return toolsByPlan.get(plan)!;
}

const pending = (start: number, end: number, depth: number, link: number, constantCount: number): Pending => ({
  start,
  end,
  depth,
  link,
  constantCount,
  histogram: undefined,
  moments: undefined,
});

function assignLeaf(leafOf: Int32Array, rows: Int32Array, start: number, end: number, leaf: number): void {
  for (let i = start; i < end; i++) leafOf[rows[i]] = leaf;
}

/** Grows one tree, depth first and the smaller child first, so that few nodes and histograms ever wait. */
export function* growTree(
  plan: Plan,
  sample: Sample,
  dice: Dice,
  leafOf = new Int32Array(plan.binned.rowCount),
): Running<Grown> {
  const { binned, target, maxDepth } = plan;
  const { layout, ranking, spare } = yield* toolsFor(plan);
  const rows = layout?.dense.begin(sample, target.values) ?? sample.rows;
  const node = new OpenNode(target, rows, sample.weights);
  const search = new SplitSearch(plan, node, dice, layout, ranking);
  const writer = new TreeWriter(node, plan);
  const gains = new Float64Array(binned.inputCount);
  const leastWeight = Math.max(plan.minSplit, 2 * plan.minLeaf);
  // In a smaller node, a histogram of every input is mostly empty bins.
  const leastForHistogram = layout ? Math.max(8, layout.length / plan.columnsPerSplit / 2) : Infinity;
  // Beside a far outlier, rounding in an inherited histogram would drown a node's own pattern.
  const leastVariance = 1e-14 * target.reach * target.reach;
  const unused = layout?.dense.histograms.toReversed() ?? [];

  function* measure(child: Pending, withHistogram: boolean): Running<void> {
    if (withHistogram) child.histogram = unused.pop();
    child.moments = yield* layout!.measure(rows.subarray(child.start, child.end), child.histogram);
  }

  const waiting = [pending(0, rows.length, 0, ROOT, 0)];
  if (rows.length >= leastForHistogram) yield* measure(waiting[0], true);
  let rowsRead = 0;
  while (waiting.length > 0) {
    const { start, end, depth, link, constantCount, histogram: inherited, moments } = waiting.pop()!;
    node.open(start, end, moments);
    const histogram = node.impurity > node.weight * leastVariance ? inherited : undefined;
    search.begin(constantCount, histogram);
    if (!node.isPure && depth < maxDepth && node.weight >= leastWeight) {
      while (!search.advance(1 + ((SLICE_ROWS / node.size) | 0))) yield;
      rowsRead += (node.size + 8) * search.triedCount;
    }
    let isHandedDown = false;
    if (search.input < 0) assignLeaf(leafOf, rows, start, end, writer.addLeaf(link, node));
    else {
      gains[search.input] += search.gain;
      const split = writer.addSplit(link, search.test, search.codes);
      const middle = partition(node, binned, layout?.dense, writer.nodes, split, spare);
      const left = pending(start, middle, depth + 1, split + LEFT, search.constantCount);
      const right = pending(middle, end, depth + 1, split + RIGHT, search.constantCount);
      const smaller = middle - start < end - middle ? left : right;
      const larger = smaller === left ? right : left;
      waiting.push(larger, smaller);
      if (histogram && larger.end - larger.start >= leastForHistogram) {
        isHandedDown = depth + 1 < maxDepth;
        yield* measure(smaller, isHandedDown);
        larger.moments = restOf(node, smaller.moments!);
        if (isHandedDown) layout!.dense.subtract((larger.histogram = histogram), smaller.histogram!);
      }
    }
    if (inherited && !isHandedDown) unused.push(inherited);
    if (rowsRead > SLICE_ROWS) {
      rowsRead = 0;
      yield;
    }
  }
  if (layout) sample.rows.set(rows);
  return { tree: writer.finish(), leafOf, gains };
}
