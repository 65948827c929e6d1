import { hasManyClasses, type Target } from './target';

let visits = 0;

/** The node that is being split, with its totals. One serves a whole tree. */
export class OpenNode {
  readonly hasManyClasses: boolean;
  /** The tree's sample. Each node owns a range of it. */
  readonly rows: Int32Array;
  /** Each row's target and weight, by row. */
  readonly values: Float64Array;
  readonly draws: Uint8Array;
  start = 0;
  size = 0;
  /** Tells this node from every other that was opened on this thread. */
  visit = 0;
  weight = 0;
  /** The sum of squares about the mean, or the weight times the Gini index. */
  impurity = 0;
  isPure = false;

  /** For a number: the first row's value. Sums measured from it keep their digits. */
  pivot = 0;
  /** The mean less `pivot`. */
  offset = 0;

  /** For many classes: the classes present, each class's weight, and the sum of their squares. */
  readonly present: Int32Array;
  presentCount = 0;
  readonly classWeights: Float64Array;
  classSquares = 0;

  constructor(target: Target, rows: Int32Array, draws: Uint8Array) {
    this.hasManyClasses = hasManyClasses(target);
    this.rows = rows;
    this.values = target.values;
    this.draws = draws;
    this.present = new Int32Array(target.classCount);
    this.classWeights = new Float64Array(target.classCount);
  }

  open(start: number, end: number): void {
    this.visit = visits++;
    this.start = start;
    this.size = end - start;
    if (this.hasManyClasses) this.gatherClasses();
    else this.gatherNumbers();
  }

  private gatherNumbers(): void {
    const { rows, start, size, values, draws } = this;
    const pivot = values[rows[start]];
    let weight = 0;
    let sum = 0;
    let squares = 0;
    for (let i = 0; i < size; i++) {
      const row = rows[start + i];
      const distance = values[row] - pivot;
      const drawn = draws[row];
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
    const { rows, start, size, values, draws, present, classWeights } = this;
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
