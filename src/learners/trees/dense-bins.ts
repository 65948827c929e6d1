import { kernelSpace, type KernelSpace } from '../../numeric/kernels';
import type { Binned } from './binned';
import { GAP_BIN } from './edges';

/** The most rows that are added at once. */
export const BLOCK_ROWS = 4096;
/** Inputs are read in fours. Those that pad the last four add to this many spare numbers at a histogram's end. */
export const PADDING = 6;

/** The bins of inputs that are read for every row, in the kernels' memory together with the histograms they fill. */
export class DenseBins {
  readonly histograms: Float64Array[];
  /** The block of rows to add, and each one's weight and sum. */
  readonly rows: Int32Array;
  readonly pairs: Float64Array;
  private readonly kernels: KernelSpace['kernels'];
  private readonly inputs: readonly number[];
  private readonly quads: Uint8Array[];
  /** In bytes from a histogram's start. */
  private readonly offsets: number[];

  /** `starts` holds each input's place in a histogram, and then the place of its padding. */
  constructor(rowCount: number, inputs: readonly number[], starts: Int32Array, histogramCount: number) {
    const end = starts.at(-1)!;
    const quadCount = Math.ceil(inputs.length / 4);
    const { kernels, arrays } = kernelSpace(
      BLOCK_ROWS / 2,
      2 * BLOCK_ROWS,
      ...Array<number>(histogramCount).fill(end + PADDING),
      ...Array<number>(quadCount).fill(Math.ceil(rowCount / 2)),
    );
    const [rows, pairs, ...rest] = arrays;
    this.kernels = kernels;
    this.inputs = inputs;
    this.rows = new Int32Array(rows.buffer, rows.byteOffset, BLOCK_ROWS);
    this.pairs = pairs;
    this.histograms = rest.slice(0, histogramCount);
    this.quads = rest.slice(histogramCount).map((quad) => new Uint8Array(quad.buffer, quad.byteOffset, 4 * rowCount));
    this.offsets = [...inputs.map((input) => starts[input]), end, end + 2, end + 4].map((place) => 8 * place);
  }

  /** Takes in a range of rows. An input's gaps get the bin after its last. */
  copy({ bytes, inputCount }: Binned, binCounts: readonly number[], start: number, end: number): void {
    this.inputs.forEach((input, at) => {
      const quad = this.quads[at >> 2];
      const gapBin = binCounts[input];
      for (let row = start; row < end; row++) {
        const bin = bytes[row * inputCount + input];
        quad[4 * row + (at & 3)] = bin === GAP_BIN ? gapBin : bin;
      }
    });
  }

  /** Adds the first `count` of `rows` to one of `histograms`. */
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

  subtract(from: Float64Array, part: Float64Array): void {
    // The kernel's step may pass the end, into the gap that aligns the next array.
    this.kernels.addMultiple(from.byteOffset, part.byteOffset, -1, from.byteLength);
  }
}
