import { ascendingOrder, insertionSort } from '../../numeric/sort';
import { GAP } from '../../table/column';
import { GAP_BIN } from './edges';
import type { OpenNode } from './node';

const FEW_LEVELS = 32;

/**
 * Turns a category into bins for one node, by ranking the levels there by their mean. For a number or two classes the
 * best subset is a cut in that order (Fisher 1958). A gap counts as one more level.
 */
export class LevelRanking {
  /** Each of the node's rows' bin, by row. */
  readonly bytes: Uint8Array;
  /** How many levels the node has. */
  count = 0;
  // A slot is a code less GAP. These hold the slots present, in order, and each slot's weight, mean and bin.
  private readonly slots: Int32Array;
  private readonly weights: Float64Array;
  private readonly means: Float64Array;
  private readonly bins: Uint8Array;

  private readonly smoothing: number;

  constructor(rowCount: number, mostBins: number, smoothing = 0) {
    this.smoothing = smoothing;
    this.bytes = new Uint8Array(rowCount);
    this.slots = new Int32Array(mostBins + 1);
    this.weights = new Float64Array(mostBins + 1);
    this.means = new Float64Array(mostBins + 1);
    this.bins = new Uint8Array(mostBins + 1);
  }

  /** With many classes, the mean is the share of the class `lead`. */
  rank(node: OpenNode, codes: Int32Array, lead: number): void {
    const { slots, weights, means, bins, bytes } = this;
    const { sample, start, size, rowWeights, values, pivot, hasManyClasses } = node;
    let count = 0;
    for (let i = 0; i < size; i++) {
      const row = sample[start + i];
      const slot = codes[row] - GAP;
      if (weights[slot] === 0) slots[count++] = slot;
      weights[slot] += rowWeights[row];
      means[slot] += rowWeights[row] * (hasManyClasses ? Number(values[row] === lead) : values[row] - pivot);
    }
    this.count = count;
    // Rounded, so that equal means stay equal in any units.
    const unit = hasManyClasses ? 1 : Math.sqrt(node.impurity / node.weight);
    const prior = (this.smoothing * node.weight) / size;
    for (let i = 0; i < count; i++) {
      const sum = means[slots[i]] + prior * node.offset;
      means[slots[i]] = Math.round((2 ** 30 * sum) / (weights[slots[i]] + prior) / unit);
    }
    this.sortSlots();
    for (let i = 0; i < count; i++) {
      bins[slots[i]] = count > GAP_BIN ? (i * GAP_BIN) / count : i;
      weights[slots[i]] = means[slots[i]] = 0;
    }
    for (let i = start; i < start + size; i++) bytes[sample[i]] = bins[codes[sample[i]] - GAP];
  }

  /** Roughly what chance alone adds to a gain: a row's share of the impurity for each level past the second. */
  chanceGain({ impurity, size }: OpenNode): number {
    return (impurity * (this.count - 2)) / (size - 1);
  }

  /** The codes on one side of a cut after `bin`. */
  codesOnSide(bin: number, isLeft: boolean): number[] {
    const codes: number[] = [];
    for (let i = 0; i < this.count; i++)
      if (this.bins[this.slots[i]] <= bin === isLeft) codes.push(this.slots[i] + GAP);
    return codes;
  }

  private sortSlots(): void {
    const { slots, means, count } = this;
    if (count > FEW_LEVELS) {
      const present = slots.slice(0, count);
      const keys = new Float64Array(count);
      for (let i = 0; i < count; i++) keys[i] = means[present[i]];
      ascendingOrder(keys).forEach((from, to) => (slots[to] = present[from]));
      return;
    }
    insertionSort(means, slots, 0, count);
  }
}
