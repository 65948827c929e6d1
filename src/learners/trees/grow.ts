import type { Running } from '../../core/work';
import type { CounterRandom } from '../../numeric/counter-random';
import { sumOf } from '../../numeric/vectors';
import { meanOf, restOf, type Moments } from './moments';
import { OpenNode } from './node';
import { partitionRows } from './partition';
import type { GrowthPlan } from './plan';
import type { WeightedSample } from './samples';
import { SplitSearch } from './search';
import { scratchFor } from './scratch';
import { LEFT, RIGHT, ROOT_LINK, type PackedTree } from './tree';
import { TreeWriter } from './writer';

export interface Grown {
  tree: PackedTree;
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
  /** The mean that the next root has had taken off these rows. */
  lowered: number;
}

/** Rows read between yields. */
const SLICE_ROWS = 1 << 19;

const pending = (start: number, end: number, depth: number, link: number, constantCount: number): Pending => ({
  start,
  end,
  depth,
  link,
  constantCount,
  histogram: undefined,
  moments: undefined,
  lowered: 0,
});

/** Unrolled by four, since V8 checks both arrays again in each iteration. */
function assignLeaf(leafOf: Int32Array, rows: Int32Array, start: number, end: number, leaf: number): void {
  let i = start;
  for (; i + 4 <= end; i += 4) leafOf[rows[i]] = leafOf[rows[i + 1]] = leafOf[rows[i + 2]] = leafOf[rows[i + 3]] = leaf;
  for (; i < end; i++) leafOf[rows[i]] = leaf;
}

/** Grows one tree, depth first and the smaller child first, so that few nodes and histograms ever wait. */
export function* growTree(
  plan: GrowthPlan,
  sample: WeightedSample,
  rng: CounterRandom,
  leafOf = new Int32Array(plan.binned.rowCount),
): Running<Grown> {
  const { binned, target, maxDepth } = plan;
  const { layout, leastForHistogram, nextRoot, ranking, spare } = yield* scratchFor(plan);
  const rows = layout?.dense.begin(sample, target.values) ?? sample.rows;
  const node = new OpenNode(target, rows, sample.weights);
  const search = new SplitSearch(plan, node, rng, layout, ranking);
  const writer = new TreeWriter(node, plan);
  const gains = new Float64Array(binned.inputCount);
  const leastWeight = Math.max(plan.minSplit, 2 * plan.minLeaf);
  // Beside a far outlier, rounding in an inherited histogram would drown a node's own pattern.
  const leastVariance = 1e-14 * target.largest * target.largest;
  const unused = layout?.dense.histograms.toReversed() ?? [];

  function* measure(child: Pending, withHistogram: boolean): Running<void> {
    if (withHistogram) child.histogram = unused.pop();
    child.moments = yield* layout!.measure(rows.subarray(child.start, child.end), child.histogram);
  }

  const root = pending(0, rows.length, 0, ROOT_LINK, 0);
  if (nextRoot) root.moments = yield* nextRoot.measure(rows, (root.histogram = unused.pop()!), target.largest);
  else if (rows.length >= leastForHistogram) yield* measure(root, true);
  const waiting = [root];
  let rowsRead = 0;
  while (waiting.length > 0) {
    const { start, end, depth, link, constantCount, histogram: inherited, moments, lowered } = waiting.pop()!;
    node.open(start, end, moments);
    const histogram = node.impurity > node.weight * leastVariance ? inherited : undefined;
    search.begin(constantCount, histogram);
    if (!node.isPure && depth < maxDepth && (plan.countsRows ? node.size : node.weight) >= leastWeight) {
      while (!search.advance(1 + ((SLICE_ROWS / node.size) | 0))) yield;
      rowsRead += (node.size + 8) * search.triedCount;
    }
    let isHandedDown = false;
    // What the next root takes off all these rows. The larger child's mean leaves the fewest of them to put right.
    let usualMean = meanOf(node);
    if (search.input < 0) {
      assignLeaf(leafOf, rows, start, end, writer.addLeaf(link, node));
      if (!inherited) nextRoot?.lowerRows(rows.subarray(start, end), usualMean - lowered);
    } else {
      gains[search.input] += search.gain;
      const split = writer.addSplit(link, search.test, search.codes);
      const middle = partitionRows(node, binned, layout?.dense, writer.nodes, split, spare);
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
        if (larger.moments) usualMean = meanOf(larger.moments);
      }
      left.lowered = right.lowered = inherited ? usualMean : lowered;
    }
    if (inherited && !isHandedDown) {
      nextRoot?.lowerNode(inherited, usualMean);
      unused.push(inherited);
    }
    if (rowsRead > SLICE_ROWS) {
      rowsRead = 0;
      yield;
    }
  }
  nextRoot?.lowerMoments(sumOf(gains));
  if (layout) sample.rows.set(rows);
  return { tree: writer.finish(), leafOf, gains };
}
