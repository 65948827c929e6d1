import { blocksOf } from '../../numeric/indices';
import { kernelSpace, type KernelSpace } from '../../numeric/kernels';
import { sumOf } from '../../numeric/vectors';
import type { Cut } from './cut';
import { GAP_BIN, HAIR } from './edges';
import type { Moments } from './moments';
import type { Sample } from './samples';
import type { Plan } from './search';
import type { unpackTest } from './tree';

/** The most rows that are added at once. */
export const BLOCK_ROWS = 1024;
/** Inputs are read in eights, and the last few in fours. */
const GROUP = 8;
const PAIR_BYTES = 16;
/** The lanes that pad the last group add to spare pairs, which follow its bins. */
export const PADDING = 6;

interface Group {
  inputs: readonly number[];
  width: number;
  /** Where its lanes start among a row's places. */
  lane: number;
  /** Where the group starts in a histogram. */
  first: number;
}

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
  private readonly plan: Plan;
  private readonly starts: Int32Array;
  private readonly groups: Group[];
  /** Row after row, the distance in bytes from each group's `first` to each of the row's bins. */
  private readonly places: Uint16Array;
  private readonly laneCount: number;
  /** Each input's bins once more, side by side, so that dividing a node's rows stays in the cache. */
  private readonly columns = new Map<number, Uint8Array>();

  /** `starts` holds each input's place in a histogram, and then its length. Those of `inputs` lie together, in order. */
  constructor(plan: Plan, inputs: readonly number[], starts: Int32Array, histogramCount: number) {
    const { rowCount } = plan.binned;
    const grouped = blocksOf(inputs.length, GROUP).map(([start, end]) => inputs.slice(start, end));
    const widths = grouped.map((some) => (some.length > GROUP / 2 ? GROUP : GROUP / 2));
    this.laneCount = sumOf(widths);
    const half = Math.ceil(rowCount / 2);
    const lengths = [half, half + 2, half, rowCount, 2 * BLOCK_ROWS, 3, 2, Math.ceil((rowCount * inputs.length) / 8)];
    const { kernels, arrays } = kernelSpace(
      ...lengths,
      (rowCount * this.laneCount) / 4,
      ...Array<number>(histogramCount).fill(starts.at(-1)!),
    );
    const [rows, spare, weights, values, pairs, totals, found, columns, places, ...histograms] = arrays;
    this.kernels = kernels;
    this.plan = plan;
    this.starts = starts;
    this.rows = new Int32Array(rows.buffer, rows.byteOffset, rowCount);
    this.spare = spare.byteOffset;
    this.weights = new Float32Array(weights.buffer, weights.byteOffset, rowCount);
    [this.values, this.pairs, this.totals, this.found] = [values, pairs, totals, found];
    this.histograms = histograms;
    this.places = new Uint16Array(places.buffer, places.byteOffset, rowCount * this.laneCount);
    this.groups = grouped.map((some, at) => ({
      inputs: some,
      width: widths[at],
      lane: GROUP * at,
      first: starts[some[0]],
    }));
    for (const [at, input] of inputs.entries())
      this.columns.set(input, new Uint8Array(columns.buffer, columns.byteOffset + at * rowCount, rowCount));
  }

  /** An input's gaps have the bin after its last. */
  private placeOf({ first }: Group, input: number, bin: number): number {
    return 8 * (this.starts[input] - first) + PAIR_BYTES * Math.min(bin, this.plan.binCounts[input]);
  }

  /** Takes in a range of rows. */
  copy(start: number, end: number): void {
    const { bytes, inputCount } = this.plan.binned;
    const { laneCount } = this;
    for (const group of this.groups) {
      const { inputs, width } = group;
      const places = this.places.subarray(group.lane);
      inputs.forEach((input, lane) => {
        const [first, gaps] = [this.placeOf(group, input, 0), this.placeOf(group, input, GAP_BIN)];
        const column = this.columns.get(input)!;
        for (let row = start; row < end; row++) {
          column[row] = bytes[row * inputCount + input];
          places[laneCount * row + lane] = Math.min(gaps, first + PAIR_BYTES * column[row]);
        }
      });
      for (let lane = inputs.length; lane < width; lane++) {
        const place = this.placeOf(group, inputs.at(-1)!, GAP_BIN) + PAIR_BYTES * (width - lane);
        for (let row = start; row < end; row++) places[laneCount * row + lane] = place;
      }
    }
  }

  /** Takes in what a tree is to learn. Returns its copy of the sample's rows, in which every later block must lie. */
  begin({ rows, weights }: Sample, values: Float64Array): Int32Array {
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
    const { kernels, groups, pairs, places, laneCount } = this;
    for (const { lane, width, first } of groups)
      kernels.addToBins(
        places.byteOffset + 2 * lane,
        2 * laneCount,
        width,
        block.byteOffset,
        pairs.byteOffset,
        block.length,
        byteOffset + 8 * first,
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
  findCut(histogram: Float64Array, input: number, { weight, pivot, offset }: Moments, cut: Cut): boolean {
    const { found, plan } = this;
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
        gapsLeft * histogram[gaps],
        gapsLeft * histogram[gaps + 1],
        weight,
        pivot + offset,
        plan.minLeaf,
        cut.bar,
        HAIR,
        found.byteOffset,
      );
      if (bin < 0) continue;
      let last = bin - 1;
      while (histogram[first + 2 * last] === 0) last--;
      const left = found[0];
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
