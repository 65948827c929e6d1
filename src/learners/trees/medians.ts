import type { Prediction } from '../learner';
import type { Combiner, Member } from './ensemble';
import type { Outcome } from './target';

/** The least value that has half of the weight at or below it. Both arrays are used up as scratch space. */
export function weightedMedian(values: Float64Array, weights: Float64Array): number {
  let wanted = 0;
  for (let i = 0; i < weights.length; i++) wanted += weights[i] / 2;
  // Quickselect. The pivot's place wanders, so that no order of the values is slow.
  for (let count = values.length, turn = 0.5; ; turn = (turn + 0.618_033_988_75) % 1) {
    const pivot = values[(turn * count) | 0];
    let [below, upTo] = [0, 0];
    for (let i = 0; i < count; i++) {
      below += weights[i] * Number(values[i] < pivot);
      upTo += weights[i] * Number(values[i] <= pivot);
    }
    if (below < wanted && upTo >= wanted) return pivot;
    const side = below >= wanted ? -1 : 1;
    if (side > 0) wanted -= upTo;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const value = values[i];
      values[kept] = value;
      weights[kept] = weights[i];
      kept += Number(side * value > side * pivot);
    }
    if (kept === 0) return pivot;
    count = kept;
  }
}

/** The weighted median of trees' predictions. It keeps each tree's leaf for each row, so it is for few rows at once. */
export class Medians implements Combiner {
  private readonly origin: number;
  private readonly rowCount: number;
  private readonly trees: Member[] = [];
  private readonly reached: Int32Array[] = [];

  constructor({ origin }: Outcome, rowCount: number) {
    this.origin = origin;
    this.rowCount = rowCount;
  }

  add(tree: Member, leafOf: Int32Array): void {
    this.trees.push(tree);
    this.reached.push(leafOf.slice());
  }

  prediction(): Prediction {
    const { trees, reached } = this;
    const allWeights = Float64Array.from(trees, ({ weight }) => weight);
    const [values, weights] = [new Float64Array(trees.length), new Float64Array(trees.length)];
    const medians = new Float64Array(this.rowCount);
    for (let row = 0; row < medians.length; row++) {
      for (let at = 0; at < trees.length; at++) values[at] = trees[at].leaves[reached[at][row]];
      weights.set(allWeights);
      medians[row] = this.origin + weightedMedian(values, weights);
    }
    return [medians];
  }
}
