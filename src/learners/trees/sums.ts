import { softmax } from '../../numeric/softmax';
import type { Prediction } from '../learner';
import type { Combiner, Member, Rule } from './ensemble';

export type SumRule = Extract<Rule, { kind: 'sum' }>;

/** Gradient boosting's running totals: a number less its origin, or each class's log odds. */
export class Sums implements Combiner {
  readonly scores: Float64Array[];
  private readonly rule: SumRule;
  private added = 0;

  constructor(rule: SumRule, rowCount: number) {
    this.rule = rule;
    this.scores = rule.starts.map((start) => new Float64Array(rowCount).fill(start));
  }

  add({ leaves, weight }: Member, leafOf: Int32Array): void {
    const { outputs } = this.rule;
    const score = this.scores[outputs[this.added++ % outputs.length]];
    for (let row = 0; row < score.length; row++) score[row] += weight * leaves[leafOf[row]];
  }

  prediction(): Prediction {
    const { classCount, origin } = this.rule;
    if (classCount === 0) return [this.scores[0].map((score) => origin + score)];
    const chances = this.scores.map((score) => score.slice());
    softmax(chances, chances[0].length);
    return chances;
  }
}
