import { kernelSpace, wholesIn, type KernelSpace } from '../../numeric/kernels';
import { padded } from '../../numeric/tiles';
import type { Cut } from './cut';
import { GAP_BIN, TIE_TOLERANCE } from './edges';
import { shrunkOffset, type Moments } from './moments';
import type { GrowthPlan } from './plan';
import type { WeightedSample } from './samples';
import type { unpackTest } from './tree';

/** The most rows that are added at once. */
export const BLOCK_ROWS = 1024;
/** Inputs are read in eights, and the last few in fours. */
const GROUP = 8;
/** The lanes that pad the last group add to spare pairs, which follow its bins. */
export const PADDING = 6;

/** The bins of inputs that are read for every row, in the kernels' memory with the sample and the histograms. */
export class DenseBins {
  readonly histograms: Float64Array[];
  /** The weight and sum of each row gathered last. */
  readonly pairs: Float64Array;
  /** The weight, sum and squares about the pivot of all rows gathered since it was cleared. */
  readonly totals: Float64Array;
  private readonly found: Float64Array;
  private readonly rows: Int32Array;
  private readonly spare: number;
  private readonly weights: Float32Array;
  private readonly values: Float64Array;
  private readonly kernels: KernelSpace['kernels'];
  private readonly plan: GrowthPlan;
  private readonly starts: Int32Array;
  /** Row after row, a bin for each lane. An input's gaps have the bin after its last. */
  private readonly bins: Uint8Array;
  private readonly laneCount: number;
  /** Where each lane's bins start in a histogram, in bytes. */
  private readonly offsets: Int32Array;
  /** Each input's bins once more, side by side, so that dividing a node's rows stays in the cache. */
  private readonly columns = new Map<number, Uint8Array>();

  /** `starts` holds each input's place in a histogram, and then its length. Those of `inputs` lie together, in order. */
  constructor(plan: GrowthPlan, inputs: readonly number[], starts: Int32Array, histogramCount: number) {
    const { rowCount } = plan.binned;
    const laneCount = (this.laneCount = padded(inputs.length));
    const half = Math.ceil(rowCount / 2);
    const lengths = [half, half + 2, half, rowCount, 2 * BLOCK_ROWS, 3, 2, Math.ceil((rowCount * inputs.length) / 8)];
    const { kernels, arrays } = kernelSpace(
      ...lengths,
      Math.ceil((rowCount * laneCount) / 8),
      laneCount,
      ...Array<number>(histogramCount).fill(starts.at(-1)!),
    );
    const [rows, spare, weights, values, pairs, totals, found, columns, bins, offsets, ...histograms] = arrays;
    this.kernels = kernels;
    this.plan = plan;
    this.starts = starts;
    this.rows = wholesIn(rows);
    this.spare = spare.byteOffset;
    this.weights = new Float32Array(weights.buffer, weights.byteOffset, rowCount);
    [this.values, this.pairs, this.totals, this.found] = [values, pairs, totals, found];
    this.histograms = histograms;
    this.bins = new Uint8Array(bins.buffer, bins.byteOffset, rowCount * laneCount);
    this.offsets = wholesIn(offsets);
    const last = inputs.at(-1)!;
    for (let lane = 0; lane < laneCount; lane++) {
      const spareAt = starts[last] + 2 * (plan.binCounts[last] + laneCount - lane);
      this.offsets[lane] = 8 * (lane < inputs.length ? starts[inputs[lane]] : spareAt);
    }
    for (const [at, input] of inputs.entries())
      this.columns.set(input, new Uint8Array(columns.buffer, columns.byteOffset + at * rowCount, rowCount));
  }

  /** Takes in a range of rows. */
  copy(start: number, end: number): void {
    const { bins, laneCount } = this;
    const { bytes, inputCount } = this.plan.binned;
    [...this.columns].forEach(([input, column], lane) => {
      const gaps = this.plan.binCounts[input];
      for (let row = start; row < end; row++) {
        column[row] = bytes[row * inputCount + input];
        bins[laneCount * row + lane] = Math.min(gaps, column[row]);
      }
    });
  }

  /** Takes in what a tree is to learn. Returns its copy of the sample's rows, in which every later block must lie. */
  begin({ rows, weights }: WeightedSample, values: Float64Array): Int32Array {
    this.weights.set(weights);
    this.values.set(values);
    this.rows.set(rows);
    return this.rows.subarray(0, rows.length);
  }

  gather(block: Int32Array, pivot: number): void {
    const { kernels, weights, values, pairs, totals } = this;
    kernels.gatherPairs(
      block.byteOffset,
      block.length,
      weights.byteOffset,
      values.byteOffset,
      pivot,
      pairs.byteOffset,
      totals.byteOffset,
    );
  }

  /** Like `gather`, with pairs that add `step` to each row's value and nothing to its weight. */
  gatherStep(block: Int32Array, step: number): void {
    const { weights, pairs } = this;
    for (let i = 0; i < block.length; i++) {
      pairs[2 * i] = 0;
      pairs[2 * i + 1] = step * weights[block[i]];
    }
  }

  /** Adds the block gathered last to one of `histograms`. */
  add({ byteOffset }: Float64Array, block: Int32Array): void {
    const { kernels, pairs, bins, offsets, laneCount } = this;
    for (let lane = 0; lane < laneCount; lane += GROUP)
      kernels.addToBins(
        bins.byteOffset + lane,
        laneCount,
        offsets.byteOffset + 4 * lane,
        Math.min(GROUP, laneCount - lane),
        block.byteOffset,
        pairs.byteOffset,
        block.length,
        byteOffset,
      );
  }

  /** Puts the rows of `block` that go left first, and counts them. Undefined if the test's input is not here. */
  divide(block: Int32Array, { input, cut, gapsGoLeft }: ReturnType<typeof unpackTest>): number | undefined {
    const bins = this.columns.get(input);
    if (!bins) return undefined;
    const also = gapsGoLeft ? GAP_BIN : -1;
    return this.kernels.divideRows(bins.byteOffset, block.byteOffset, block.length, this.spare, cut, also);
  }

  /** Like a `CutFinder`, for any input of one of `histograms`. */
  findCut(histogram: Float64Array, input: number, node: Moments, minLeaf: number, cut: Cut): boolean {
    const { found, plan } = this;
    const { weight } = node;
    const { penalty } = cut;
    const [first, binCount] = [this.starts[input], plan.binCounts[input]];
    let lowest = first;
    while (histogram[lowest] === 0) lowest += 2;
    if (histogram[lowest] === weight) return false;
    const gaps = first + 2 * binCount;
    const hasGaps = histogram[gaps] > 0;
    for (let gapsLeft = 0; gapsLeft <= Number(hasGaps); gapsLeft++) {
      const bin = this.kernels.bestCut(
        histogram.byteOffset + 8 * first,
        binCount + 1 - gapsLeft,
        penalty + gapsLeft * histogram[gaps],
        gapsLeft * histogram[gaps + 1],
        weight + 2 * penalty,
        node.pivot + shrunkOffset(node, 2 * penalty),
        minLeaf + penalty,
        cut.bar,
        TIE_TOLERANCE,
        found.byteOffset,
      );
      if (bin < 0) continue;
      let last = bin - 1;
      while (histogram[first + 2 * last] === 0) last--;
      const left = found[0] - penalty;
      cut.take(found[1], last, bin < binCount ? bin : GAP_BIN, left, hasGaps ? gapsLeft > 0 : left > weight - left);
    }
    return true;
  }

  /** Adds `step` to the values in `histogram` of the rows that `part` holds. */
  raiseBins(histogram: Float64Array, part: Float64Array, step: number): void {
    this.kernels.raiseBins(histogram.byteOffset, part.byteOffset, step, histogram.byteLength);
  }

  subtract(from: Float64Array, part: Float64Array): void {
    // The kernel's step may pass the end, into the gap that aligns the next array.
    this.kernels.addMultiple(from.byteOffset, part.byteOffset, -1, from.byteLength);
  }
}
