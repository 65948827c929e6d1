import { hasManyClasses, type Target } from './target';

/** The rows of the node that is being split, side by side, with their totals. One serves a whole tree. */
export class OpenNode {
  readonly hasManyClasses: boolean;
  /** The tree's sample. Each node owns a range of it. */
  readonly rows: Int32Array;
  start = 0;
  size = 0;
  /** How often each of the node's rows was drawn. */
  readonly weights: Float64Array;
  weight = 0;
  /** The sum of squares about the mean, or the weight times the Gini index. */
  impurity = 0;
  isPure = false;

  /** For a number: each row's weight times its distance from `pivot`, the first row's value. */
  readonly sums: Float64Array;
  pivot = 0;
  /** The mean less `pivot`. */
  offset = 0;

  /** For many classes: each row's class, the classes present, each class's weight, and the sum of their squares. */
  readonly classes: Int32Array;
  readonly present: Int32Array;
  presentCount = 0;
  readonly classWeights: Float64Array;
  classSquares = 0;

  private readonly values: Float64Array;
  private readonly draws: Uint8Array;

  constructor(target: Target, rows: Int32Array, draws: Uint8Array) {
    this.hasManyClasses = hasManyClasses(target);
    this.rows = rows;
    this.values = target.values;
    this.draws = draws;
    this.weights = new Float64Array(rows.length);
    this.sums = new Float64Array(rows.length);
    this.classes = new Int32Array(this.hasManyClasses ? rows.length : 0);
    this.present = new Int32Array(target.classCount);
    this.classWeights = new Float64Array(target.classCount);
  }

  open(start: number, end: number): void {
    this.start = start;
    this.size = end - start;
    if (this.hasManyClasses) this.gatherClasses();
    else this.gatherNumbers();
  }

  private gatherNumbers(): void {
    const { rows, start, size, values, draws, weights, sums } = this;
    const pivot = values[rows[start]];
    let weight = 0;
    let sum = 0;
    let squares = 0;
    for (let i = 0; i < size; i++) {
      const row = rows[start + i];
      const distance = values[row] - pivot;
      const drawn = draws[row];
      weights[i] = drawn;
      sums[i] = drawn * distance;
      weight += drawn;
      sum += drawn * distance;
      squares += drawn * distance * distance;
    }
    this.weight = weight;
    this.pivot = pivot;
    this.offset = sum / weight;
    this.impurity = squares - sum * this.offset;
    this.isPure = squares === 0;
  }

  private gatherClasses(): void {
    const { rows, start, size, values, draws, weights, classes, present, classWeights } = this;
    for (let i = 0; i < this.presentCount; i++) classWeights[present[i]] = 0;
    let count = 0;
    let weight = 0;
    let squares = 0;
    for (let i = 0; i < size; i++) {
      const row = rows[start + i];
      const label = values[row] | 0;
      const drawn = draws[row];
      const before = classWeights[label];
      if (before === 0) present[count++] = label;
      classWeights[label] = before + drawn;
      classes[i] = label;
      weights[i] = drawn;
      weight += drawn;
      squares += drawn * (2 * before + drawn);
    }
    this.presentCount = count;
    this.weight = weight;
    this.classSquares = squares;
    this.impurity = weight - squares / weight;
    this.isPure = count === 1;
  }
}
