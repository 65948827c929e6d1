import type { Running } from '../../core/work';
import { blocksOf } from '../../numeric/indices';
import { indexOfMax } from '../../numeric/summary';
import type { Binned } from './binned';
import { BLOCK_ROWS, DenseBins, PADDING } from './dense-bins';
import { GAP_BIN } from './edges';
import { meanOf, type Moments } from './moments';
import type { GrowthPlan } from './plan';

/** An input is sparse where this share of its rows have one bin, as in most dummies. */
const SPARSE_SHARE = 0.8;
const SLICE_CELLS = 1 << 20;
const MOST_BYTES = 2 ** 28;

interface Sparse {
  input: number;
  usual: number;
}

/**
 * Lays out one histogram of every binned input: a weight and a sum for each of its bins and then for its gaps. Sparse
 * inputs are read from a list of each row's unusual bins, and their usual bin gets what is left over.
 */
export class HistogramLayout {
  /** Where each input's pairs start, and last of all where a histogram ends. */
  private readonly starts: Int32Array;
  readonly dense: DenseBins;
  private readonly plan: GrowthPlan;
  private readonly sparse: Sparse[];
  private readonly unusual: Int32Array;
  private readonly unusualEnds: Int32Array;

  private constructor(plan: GrowthPlan, starts: Int32Array, dense: DenseBins, sparse: Sparse[], unusualCount: number) {
    this.plan = plan;
    this.starts = starts;
    this.dense = dense;
    this.sparse = sparse;
    this.unusual = new Int32Array(unusualCount);
    this.unusualEnds = new Int32Array(plan.binned.rowCount + 1);
  }

  /** Undefined where filling only the inputs tried at each node is quicker. Subtraction spares over half the rows. */
  static *ifWorthwhile(plan: GrowthPlan): Running<HistogramLayout | undefined> {
    const { binned, binCounts, columnsPerSplit, maxDepth } = plan;
    const { bytes, rowCount, inputCount } = binned;
    const blocks = blocksOf(rowCount, Math.ceil(SLICE_CELLS / inputCount));
    const rowsInBin = new Int32Array(256 * inputCount);
    for (const [start, end] of blocks) {
      countBins(bytes.subarray(start * inputCount, end * inputCount), inputCount, rowsInBin);
      yield;
    }
    const { starts, dense, sparse, unusualCount } = sortInputs(binned, binCounts, rowsInBin);
    const tried = (columnsPerSplit * (dense.length + sparse.length)) / inputCount;
    // The smaller child grows first, so a histogram waits for each halving of the rows at most.
    const histogramCount = 1 + Math.min(maxDepth, 32 - Math.clz32(rowCount)) + Number(plan.shrinkage !== undefined);
    const isTooWide = 8 * starts[inputCount] * histogramCount > MOST_BYTES;
    if (isTooWide || 0.35 * (dense.length + unusualCount / rowCount) >= tried) return undefined;
    const bins = new DenseBins(plan, dense, starts, histogramCount);
    const layout = new HistogramLayout(plan, starts, bins, sparse, unusualCount);
    for (const [start, end] of blocks) {
      bins.copy(start, end);
      layout.listUnusual(start, end);
      yield;
    }
    return layout;
  }

  get length() {
    return this.starts.at(-1)!;
  }

  /** The moments of `rows`. If given one of `dense.histograms`, it makes that theirs too. */
  *measure(rows: Int32Array, histogram: Float64Array | undefined): Running<Moments> {
    const { dense } = this;
    const pivot = this.plan.target.values[rows[0]];
    histogram?.fill(0);
    dense.totals.fill(0);
    const blocksInSlice = Math.ceil(SLICE_CELLS / BLOCK_ROWS / this.plan.binned.inputCount);
    for (let start = 0, blocks = 1; start < rows.length; start += BLOCK_ROWS, blocks++) {
      const block = rows.subarray(start, start + BLOCK_ROWS);
      dense.gather(block, pivot);
      if (!histogram) continue;
      this.add(histogram, block);
      if (blocks % blocksInSlice === 0) yield;
    }
    const [weight, sum, squares] = dense.totals;
    const moments = { weight, pivot, offset: sum / weight, impurity: squares - (sum * sum) / weight, squares };
    if (histogram) this.fillUsual(histogram, moments);
    return moments;
  }

  /** Adds `step` to the value of each of `rows` in a histogram, but for its usual bins. */
  raiseRows(histogram: Float64Array, rows: Int32Array, step: number): void {
    for (let start = 0; start < rows.length; start += BLOCK_ROWS) {
      const block = rows.subarray(start, start + BLOCK_ROWS);
      this.dense.gatherStep(block, step);
      this.add(histogram, block);
    }
  }

  private add(histogram: Float64Array, block: Int32Array): void {
    this.dense.add(histogram, block);
    if (this.sparse.length > 0) this.addUnusual(histogram, block);
  }

  private placeOf(input: number, bin: number): number {
    return this.starts[input] + 2 * (bin === GAP_BIN ? this.plan.binCounts[input] : bin);
  }

  private listUnusual(start: number, end: number): void {
    const { bytes, inputCount } = this.plan.binned;
    for (let row = start, count = this.unusualEnds[start]; row < end; row++) {
      for (const { input, usual } of this.sparse) {
        const bin = bytes[row * inputCount + input];
        if (bin !== usual) this.unusual[count++] = this.placeOf(input, bin);
      }
      this.unusualEnds[row + 1] = count;
    }
  }

  private addUnusual(histogram: Float64Array, rows: Int32Array): void {
    const { unusual, unusualEnds } = this;
    const { pairs } = this.dense;
    for (let i = 0; i < rows.length; i++) {
      const weight = pairs[2 * i];
      const sum = pairs[2 * i + 1];
      for (let j = unusualEnds[rows[i]], end = unusualEnds[rows[i] + 1]; j < end; j++) {
        const place = unusual[j];
        histogram[place] += weight;
        histogram[place + 1] += sum;
      }
    }
  }

  /** Gives each sparse input's usual bin what its bins lack of the whole. */
  fillUsual(histogram: Float64Array, whole: Moments): void {
    const { starts } = this;
    const totals = [whole.weight, whole.weight * meanOf(whole)];
    for (const { input, usual } of this.sparse) {
      for (let half = 0; half < 2; half++) {
        let rest = totals[half];
        for (let place = starts[input]; place <= this.placeOf(input, GAP_BIN); place += 2)
          rest -= histogram[place + half];
        histogram[this.placeOf(input, usual) + half] += rest;
      }
    }
  }
}

function countBins(bytes: Uint8Array, inputCount: number, rowsInBin: Int32Array): void {
  for (let first = 0; first < bytes.length; first += inputCount) {
    for (let input = 0; input < inputCount; input++) rowsInBin[256 * input + bytes[first + input]]++;
  }
}

/** Tells dense inputs from sparse ones. `rowsInBin` holds 256 counts for each. */
function sortInputs({ rowCount, inputCount, codes }: Binned, binCounts: readonly number[], rowsInBin: Int32Array) {
  const starts = new Int32Array(inputCount + 1);
  const dense: number[] = [];
  const sparse: Sparse[] = [];
  let unusualCount = 0;
  for (let input = 0; input < inputCount; input++) {
    if (codes[input]) continue;
    const usual = indexOfMax(rowsInBin.subarray(256 * input, 256 * (input + 1)));
    const others = rowCount - rowsInBin[256 * input + usual];
    if (others > (1 - SPARSE_SHARE) * rowCount) dense.push(input);
    else {
      sparse.push({ input, usual });
      unusualCount += others;
    }
  }
  const place = (input: number) => {
    starts[input] = starts[inputCount];
    starts[inputCount] += 2 * (binCounts[input] + 1);
  };
  dense.forEach(place);
  starts[inputCount] += PADDING;
  sparse.forEach(({ input }) => place(input));
  return { starts, dense, sparse, unusualCount };
}
