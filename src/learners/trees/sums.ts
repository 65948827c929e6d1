import { kernelSpace, wholesIn, type KernelSpace } from '../../numeric/kernels';
import { exp } from '../../numeric/portable';
import { softmax } from '../../numeric/softmax';
import type { Prediction } from '../prediction';
import type { Combiner, Member, Aggregation } from './combiner';
import { MOST_SHALLOW_DEPTH } from './limits';

export type SumRule = Extract<Aggregation, { kind: 'sum' }>;

/** Gradient boosting's running totals: a number less its origin, or each class's log odds. */
export class AdditiveScores implements Combiner {
  readonly scores: Float64Array[];
  private readonly rule: SumRule;
  private readonly kernels: KernelSpace['kernels'];
  private readonly leaves: Float64Array;
  private readonly spare: Float64Array;
  private added = 0;

  constructor(rule: SumRule, rowCount: number) {
    this.rule = rule;
    const { kernels, arrays } = kernelSpace(2 ** MOST_SHALLOW_DEPTH, rowCount, ...rule.starts.map(() => rowCount));
    this.kernels = kernels;
    [this.leaves, this.spare] = arrays;
    this.scores = rule.starts.map((start, at) => arrays[2 + at].fill(start));
  }

  add({ leaves, weight }: Member, leafOf: Int32Array): void {
    const { outputs } = this.rule;
    const score = this.scores[outputs[this.added++ % outputs.length]];
    this.leaves.set(leaves);
    wholesIn(this.spare).set(leafOf);
    this.kernels.addLeaves(score.byteOffset, this.spare.byteOffset, score.length, this.leaves.byteOffset, weight);
  }

  /** For a number: writes `values` less the scores, and returns the size of the largest. */
  residuals(values: Float64Array, into: Float64Array): number {
    const { spare, scores } = this;
    // The kernel's step may pass the end, into the zeros that align the next array.
    spare.set(values);
    const largest = this.kernels.takeScores(spare.byteOffset, scores[0].byteOffset, spare.byteLength);
    into.set(spare);
    return largest;
  }

  prediction(): Prediction {
    const { classCount, origin, link } = this.rule;
    if (link) return [this.scores[0].map(exp)];
    if (classCount === 0) return [this.scores[0].map((score) => origin + score)];
    const chances = this.scores.map((score) => score.slice());
    softmax(chances, chances[0].length);
    return chances;
  }
}
