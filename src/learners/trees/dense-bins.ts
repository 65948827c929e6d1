import { kernelSpace, type KernelSpace } from '../../numeric/kernels';
import { GAP_BIN } from './edges';
import type { Plan } from './search';
import type { unpackTest } from './tree';

/** The most rows that are added at once. */
export const BLOCK_ROWS = 4096;
/** Inputs are read in fours. Those that pad the last four add to this many spare numbers at a histogram's end. */
const PADDING = 6;

/** The bins of inputs that are read for every row, in the kernels' memory together with the histograms they fill. */
export class DenseBins {
  readonly histograms: Float64Array[];
  /** The weight and sum of each row gathered last. */
  readonly pairs: Float64Array;
  /** The weight, sum and squares about the pivot of all rows gathered since it was cleared. */
  readonly totals: Float64Array;
  private readonly rows: Int32Array;
  private readonly weights: Float32Array;
  private readonly values: Float64Array;
  private readonly kernels: KernelSpace['kernels'];
  private readonly plan: Plan;
  private readonly inputs: readonly number[];
  private readonly rest: Int32Array;
  private readonly quads: Uint8Array[];
  /** In bytes from a histogram's start. */
  private readonly offsets: number[];

  /** `starts` holds each input's place in a histogram, and then the place of its padding. */
  constructor(plan: Plan, inputs: readonly number[], starts: Int32Array, histogramCount: number) {
    const { rowCount } = plan.binned;
    const end = starts.at(-1)!;
    const quadCount = Math.ceil(inputs.length / 4);
    const { kernels, arrays } = kernelSpace(
      BLOCK_ROWS,
      2 * BLOCK_ROWS,
      3,
      Math.ceil(rowCount / 2),
      rowCount,
      ...Array<number>(histogramCount).fill(end + PADDING),
      ...Array<number>(quadCount).fill(Math.ceil(rowCount / 2)),
    );
    const [rows, pairs, totals, weights, values, ...others] = arrays;
    this.kernels = kernels;
    this.plan = plan;
    this.inputs = inputs;
    this.rows = new Int32Array(rows.buffer, rows.byteOffset, BLOCK_ROWS);
    this.rest = new Int32Array(rows.buffer, rows.byteOffset + 4 * BLOCK_ROWS, BLOCK_ROWS);
    this.pairs = pairs;
    this.totals = totals;
    this.weights = new Float32Array(weights.buffer, weights.byteOffset, rowCount);
    this.values = values;
    this.histograms = others.slice(0, histogramCount);
    this.quads = others.slice(histogramCount).map((quad) => new Uint8Array(quad.buffer, quad.byteOffset, 4 * rowCount));
    this.offsets = [...inputs.map((input) => starts[input]), end, end + 2, end + 4].map((place) => 8 * place);
  }

  /** Takes in a range of rows. An input's gaps get the bin after its last. */
  copy(start: number, end: number): void {
    const { bytes, inputCount } = this.plan.binned;
    this.inputs.forEach((input, at) => {
      const quad = this.quads[at >> 2];
      const gapBin = this.plan.binCounts[input];
      for (let row = start; row < end; row++) {
        const bin = bytes[row * inputCount + input];
        quad[4 * row + (at & 3)] = bin === GAP_BIN ? gapBin : bin;
      }
    });
  }

  /** Takes in what a tree is to learn, by row. */
  begin(weights: Float32Array, values: Float64Array): void {
    this.weights.set(weights);
    this.values.set(values);
  }

  gather(block: Int32Array, pivot: number): void {
    const { kernels, rows, weights, values, pairs, totals } = this;
    rows.set(block);
    kernels.gatherPairs(
      rows.byteOffset,
      block.length,
      weights.byteOffset,
      values.byteOffset,
      pivot,
      pairs.byteOffset,
      totals.byteOffset,
    );
  }

  /** Adds the `count` rows gathered last to one of `histograms`. */
  add({ byteOffset }: Float64Array, count: number): void {
    const { kernels, quads, offsets, rows, pairs } = this;
    for (let at = 0; at < quads.length; at++) {
      kernels.addToBins(
        quads[at].byteOffset,
        rows.byteOffset,
        pairs.byteOffset,
        count,
        byteOffset + offsets[4 * at],
        byteOffset + offsets[4 * at + 1],
        byteOffset + offsets[4 * at + 2],
        byteOffset + offsets[4 * at + 3],
      );
    }
  }

  holds(input: number): boolean {
    return this.inputs.includes(input);
  }

  /** Moves those of `sample` that go left to its front and the others to `spare`, and counts the first. */
  divide(sample: Int32Array, { input, cut, gapsGoLeft }: ReturnType<typeof unpackTest>, spare: Int32Array): number {
    const { kernels, rows, rest } = this;
    const at = this.inputs.indexOf(input);
    const bins = this.quads[at >> 2].byteOffset + (at & 3);
    const gapBin = this.plan.binCounts[input];
    const lastLeft = Math.min(cut, gapBin - 1);
    let leftCount = 0;
    for (let start = 0; start < sample.length; start += BLOCK_ROWS) {
      const count = Math.min(BLOCK_ROWS, sample.length - start);
      rows.set(sample.subarray(start, start + count));
      const kept = kernels.divideRows(
        bins,
        rows.byteOffset,
        count,
        rest.byteOffset,
        lastLeft,
        gapsGoLeft ? gapBin : -1,
      );
      spare.set(rest.subarray(0, count - kept), start - leftCount);
      sample.set(rows.subarray(0, kept), leftCount);
      leftCount += kept;
    }
    return leftCount;
  }

  subtract(from: Float64Array, part: Float64Array): void {
    // The kernel's step may pass the end, into the gap that aligns the next array.
    this.kernels.addMultiple(from.byteOffset, part.byteOffset, -1, from.byteLength);
  }
}
