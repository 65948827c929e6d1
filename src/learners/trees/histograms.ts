import type { Running } from '../../core/work';
import { blocksOf } from '../../numeric/indices';
import { indexOfMax } from '../../numeric/summary';
import type { Binned } from './binned';
import { GAP_BIN } from './edges';

/** An input is sparse where this share of its rows have one bin, as in most dummies. */
const SPARSE_SHARE = 0.6;
const SLICE_CELLS = 1 << 20;

/**
 * Lays out one histogram of every binned input: a weight and a sum for each of its bins and then for its gaps. Sparse
 * inputs are read from a list of each row's unusual bins, and their usual bin gets what is left over.
 */
export class HistogramLayout {
  /** Where each input's pairs start, and last of all the histogram's length. */
  readonly starts: Int32Array;
  /** The bins updated for an average row. */
  readonly cellsPerRow: number;
  private readonly binned: Binned;
  private readonly binCounts: readonly number[];
  private readonly dense: Int32Array;
  private readonly sparse: { input: number; usual: number }[] = [];
  private readonly unusualCount: number = 0;
  private unusual = new Int32Array();
  private unusualEnds = new Int32Array();

  /** `rowsInBin` holds 256 counts for each input. */
  private constructor(binned: Binned, binCounts: readonly number[], rowsInBin: Int32Array) {
    this.binned = binned;
    this.binCounts = binCounts;
    this.starts = new Int32Array(binned.inputCount + 1);
    const dense: number[] = [];
    for (let input = 0; input < binned.inputCount; input++) {
      this.starts[input + 1] = this.starts[input] + (binned.codes[input] ? 0 : 2 * (binCounts[input] + 1));
      if (binned.codes[input]) continue;
      const usual = indexOfMax(rowsInBin.subarray(256 * input, 256 * (input + 1)));
      const others = binned.rowCount - rowsInBin[256 * input + usual];
      if (others > (1 - SPARSE_SHARE) * binned.rowCount) dense.push(input);
      else {
        this.sparse.push({ input, usual });
        this.unusualCount += others;
      }
    }
    this.dense = Int32Array.from(dense);
    this.cellsPerRow = dense.length + this.unusualCount / binned.rowCount;
  }

  /** Undefined where filling only the `tried` inputs at each node is quicker. Subtraction spares over half the rows. */
  static *ifWorthwhile(
    binned: Binned,
    binCounts: readonly number[],
    tried: number,
  ): Running<HistogramLayout | undefined> {
    const { bytes, rowCount, inputCount } = binned;
    const blocks = blocksOf(rowCount, Math.ceil(SLICE_CELLS / inputCount));
    const rowsInBin = new Int32Array(256 * inputCount);
    for (const [start, end] of blocks) {
      countBins(bytes.subarray(start * inputCount, end * inputCount), inputCount, rowsInBin);
      yield;
    }
    const layout = new HistogramLayout(binned, binCounts, rowsInBin);
    const binnedShare = (layout.dense.length + layout.sparse.length) / inputCount;
    if (0.45 * layout.cellsPerRow >= tried * binnedShare) return undefined;
    layout.unusual = new Int32Array(layout.unusualCount);
    layout.unusualEnds = new Int32Array(rowCount + 1);
    for (const [start, end] of blocks) {
      layout.listUnusual(start, end);
      yield;
    }
    return layout;
  }

  get length() {
    return this.starts[this.binned.inputCount];
  }

  /** Makes `pairs` the histogram of `rows`. */
  *fill(pairs: Float64Array, rows: Int32Array, draws: Uint8Array, values: Float64Array): Running<void> {
    pairs.fill(0);
    const slice = Math.ceil(SLICE_CELLS / (1 + this.cellsPerRow));
    const totals = new Float64Array(2);
    for (let start = 0; start < rows.length; start += slice) {
      if (start > 0) yield;
      this.addRows(pairs, totals, rows.subarray(start, start + slice), draws, values);
    }
    this.fillUsual(pairs, totals);
  }

  private placeOf(input: number, bin: number): number {
    return this.starts[input] + 2 * (bin === GAP_BIN ? this.binCounts[input] : bin);
  }

  private listUnusual(start: number, end: number): void {
    const { bytes, inputCount } = this.binned;
    for (let row = start, count = this.unusualEnds[start]; row < end; row++) {
      for (const { input, usual } of this.sparse) {
        const bin = bytes[row * inputCount + input];
        if (bin !== usual) this.unusual[count++] = this.placeOf(input, bin);
      }
      this.unusualEnds[row + 1] = count;
    }
  }

  private addRows(
    pairs: Float64Array,
    totals: Float64Array,
    rows: Int32Array,
    draws: Uint8Array,
    values: Float64Array,
  ) {
    const { dense, unusual, unusualEnds } = this;
    const { bytes, inputCount } = this.binned;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const weight = draws[row];
      const sum = weight * values[row];
      totals[0] += weight;
      totals[1] += sum;
      for (let j = 0; j < dense.length; j++) {
        const place = this.placeOf(dense[j], bytes[row * inputCount + dense[j]]);
        pairs[place] += weight;
        pairs[place + 1] += sum;
      }
      for (let j = unusualEnds[row], end = unusualEnds[row + 1]; j < end; j++) {
        const place = unusual[j];
        pairs[place] += weight;
        pairs[place + 1] += sum;
      }
    }
  }

  private fillUsual(pairs: Float64Array, totals: Float64Array): void {
    for (const { input, usual } of this.sparse) {
      for (let half = 0; half < 2; half++) {
        let rest = totals[half];
        for (let place = this.starts[input]; place < this.starts[input + 1]; place += 2) rest -= pairs[place + half];
        pairs[this.placeOf(input, usual) + half] = rest;
      }
    }
  }
}

function countBins(bytes: Uint8Array, inputCount: number, rowsInBin: Int32Array): void {
  for (let first = 0; first < bytes.length; first += inputCount) {
    for (let input = 0; input < inputCount; input++) rowsInBin[256 * input + bytes[first + input]]++;
  }
}
