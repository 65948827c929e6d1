import type { Moments } from './moments';
import { hasManyClasses, type TreeTarget } from './target';

/**
 * The open node's rows side by side, in arrays that are never replaced. Engines compile a constant array's address
 * and length into a loop, which then runs over twice as fast. A larger node passes through this window in pieces.
 */
export const WINDOW = 1 << 18;
export const rows = new Int32Array(WINDOW);
export const weights = new Float64Array(WINDOW);
/** For a number, each row's weight times its distance from the node's pivot. Many classes have `labels` instead. */
export const sums = new Float64Array(WINDOW);
export const labels = new Int32Array(WINDOW);

/**
 * Trees that grow by turns on one thread share the window, so each filling of it is numbered, to tell whose rows it
 * holds.
 */
let showings = 0;

/** The weight, sum and sum of squares of the rows gathered last. */
const gathered = new Float64Array(3);

function gatherNumbers(
  sample: Int32Array,
  first: number,
  count: number,
  rowWeights: Float32Array,
  values: Float64Array,
  pivot: number,
): void {
  let weight = 0;
  let sum = 0;
  let squares = 0;
  for (let i = 0; i < count; i++) {
    const row = sample[first + i];
    const distance = values[row] - pivot;
    const rowWeight = rowWeights[row];
    rows[i] = row;
    weights[i] = rowWeight;
    sums[i] = rowWeight * distance;
    gathered[0] = weight += rowWeight;
    gathered[1] = sum += rowWeight * distance;
    gathered[2] = squares += rowWeight * distance * distance;
  }
}

/** The node that is being split, with its totals. One serves a whole tree. */
export class OpenNode implements Moments {
  readonly hasManyClasses: boolean;
  /** The tree's rows. Each node owns a range of them. */
  readonly sample: Int32Array;
  /** Each row's target and weight, by row. */
  readonly values: Float64Array;
  readonly rowWeights: Float32Array;
  start = 0;
  size = 0;
  weight = 0;
  /** The sum of squares about the mean, or the weight times the Gini index. */
  impurity = 0;
  isPure = false;

  /** For a number: the first row's value. Sums measured from it keep their digits. */
  pivot = 0;
  /** The mean less `pivot`. */
  offset = 0;
  private sum = 0;
  /** The sum of squares about `pivot`, or of the classes' weights. */
  squares = 0;

  /** For many classes: those present, and each class's weight. */
  readonly present: Int32Array;
  presentCount = 0;
  readonly classWeights: Float64Array;

  private showing = -1;
  private shownFrom = 0;

  constructor(target: TreeTarget, sample: Int32Array, rowWeights: Float32Array) {
    this.hasManyClasses = hasManyClasses(target);
    this.sample = sample;
    this.values = target.values;
    this.rowWeights = rowWeights;
    this.present = new Int32Array(target.classCount);
    this.classWeights = new Float64Array(target.classCount);
  }

  /** Reads the node's rows for its totals, unless they are `known`. */
  open(start: number, end: number, known: Moments | undefined): void {
    this.start = start;
    this.size = end - start;
    if (known) {
      ({
        weight: this.weight,
        pivot: this.pivot,
        offset: this.offset,
        impurity: this.impurity,
        squares: this.squares,
      } = known);
      this.isPure = known.squares === 0;
      this.showing = -1;
      return;
    }
    this.pivot = this.values[this.sample[start]];
    this.weight = this.sum = this.squares = 0;
    while (this.presentCount > 0) this.classWeights[this.present[--this.presentCount]] = 0;
    for (let from = 0; from < this.size; from += WINDOW) this.load(from, true);
    this.offset = this.sum / this.weight;
    this.impurity = this.hasManyClasses
      ? this.weight - this.squares / this.weight
      : this.squares - this.sum * this.offset;
    this.isPure = this.hasManyClasses ? this.presentCount === 1 : this.squares === 0;
  }

  /** Puts the rows from the `from`th on in the window, unless they are there already, and returns how many fit. */
  show(from: number): number {
    if (this.showing !== showings || this.shownFrom !== from) this.load(from, false);
    return Math.min(WINDOW, this.size - from);
  }

  private load(from: number, addsToTotals: boolean): void {
    this.showing = showings = (showings + 1) & 0x3fffffff;
    this.shownFrom = from;
    const count = Math.min(WINDOW, this.size - from);
    if (!this.hasManyClasses) return this.loadNumbers(this.start + from, count, addsToTotals);
    this.loadClasses(this.start + from, count);
    if (addsToTotals) this.countClasses(count);
  }

  private loadNumbers(first: number, count: number, addsToTotals: boolean): void {
    gatherNumbers(this.sample, first, count, this.rowWeights, this.values, this.pivot);
    if (!addsToTotals) return;
    this.weight += gathered[0];
    this.sum += gathered[1];
    this.squares += gathered[2];
  }

  private loadClasses(first: number, count: number): void {
    const { sample, values, rowWeights } = this;
    for (let i = 0; i < count; i++) {
      const row = sample[first + i];
      rows[i] = row;
      weights[i] = rowWeights[row];
      labels[i] = values[row];
    }
  }

  private countClasses(count: number): void {
    const { present, classWeights } = this;
    for (let i = 0; i < count; i++) {
      const before = classWeights[labels[i]];
      if (before === 0) present[this.presentCount++] = labels[i];
      classWeights[labels[i]] = before + weights[i];
      this.weight += weights[i];
      this.squares += weights[i] * (2 * before + weights[i]);
    }
  }
}
