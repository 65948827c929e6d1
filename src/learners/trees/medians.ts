import { byGroup } from '../../numeric/groups';
import { ascendingOrder } from '../../numeric/sort';
import type { Prediction } from '../prediction';
import type { Combiner, Member } from './combiner';
import type { LeafFormat } from './target';

/**
 * The weighted median of trees' predictions: the least with half of the weight at or below it. One pass up all the
 * trees' leaves finds every row's. It keeps each leaf's rows, so it is for few rows at once.
 */
export class WeightedMedians implements Combiner {
  private readonly origin: number;
  private readonly rowCount: number;
  /** Each tree's rows, leaf after leaf. */
  private readonly trees: { rows: Int32Array; weight: number }[] = [];
  /** Of each leaf that a row reaches. */
  private readonly values: number[] = [];
  /** Where each such leaf's rows start among all the trees' rows, with the end last. */
  private readonly starts = [0];
  private half = 0;

  constructor({ origin }: LeafFormat, rowCount: number) {
    this.origin = origin;
    this.rowCount = rowCount;
  }

  add({ leaves, weight }: Member, leafOf: Int32Array): void {
    const { items: rows, starts } = byGroup(leafOf, leaves.length);
    for (let place = 0; place < rows.length;) {
      const leaf = leafOf[rows[place]];
      place = starts[leaf + 1];
      this.values.push(this.origin + leaves[leaf]);
      this.starts.push(this.trees.length * this.rowCount + place);
    }
    this.trees.push({ rows, weight });
    this.half += weight / 2;
  }

  prediction(): Prediction {
    const [sums, medians] = [new Float64Array(this.rowCount), new Float64Array(this.rowCount)];
    ascendingOrder(new Float64Array(this.values)).forEach((leaf) => this.pour(leaf, sums, medians));
    return [medians];
  }

  /** Adds a leaf's weight to its rows' sums. Those that it takes to the half have found their median. */
  private pour(leaf: number, sums: Float64Array, medians: Float64Array): void {
    const { starts, rowCount, half } = this;
    const tree = Math.floor(starts[leaf] / rowCount);
    const { rows, weight } = this.trees[tree];
    for (let i = starts[leaf] - tree * rowCount, end = starts[leaf + 1] - tree * rowCount; i < end; i++) {
      const row = rows[i];
      const before = sums[row];
      sums[row] = before + weight;
      // One branch that is seldom taken, where `&&` would add one that no processor could guess.
      if (Number(before < half) & Number(before + weight >= half)) medians[row] = this.values[leaf];
    }
  }
}
