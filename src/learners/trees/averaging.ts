import { sequence, takeNumbers } from '../../numeric/indices';
import { log1p } from '../../numeric/portable';
import { softmax } from '../../numeric/softmax';
import type { Prediction } from '../prediction';
import type { Combiner, Member } from './combiner';
import { hasManyClasses, type LeafFormat } from './target';

/** The weighted mean of trees' predictions. */
export class MeanPrediction implements Combiner {
  private readonly outcome: LeafFormat;
  private readonly sums: Float64Array[];
  private readonly totals: Float64Array;
  private readonly allRows: Int32Array;

  constructor(outcome: LeafFormat, rowCount: number) {
    this.outcome = outcome;
    this.sums = Array.from(
      { length: hasManyClasses(outcome) ? outcome.classCount : 1 },
      () => new Float64Array(rowCount),
    );
    this.totals = new Float64Array(rowCount);
    this.allRows = sequence(rowCount);
  }

  add({ leaves, weight }: Member, leafOf: Int32Array, rows = this.allRows): void {
    const { sums, totals } = this;
    const { classCount } = this.outcome;
    const first = sums[0];
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const leaf = leafOf[row];
      totals[row] += weight;
      if (sums.length === 1) first[row] += weight * leaves[leaf];
      else if (leaf < classCount) sums[leaf][row] += weight;
      else {
        for (let at = leaf - classCount, left = leaves[at]; left > 0; left--, at += 2) {
          sums[leaves[at + 1]][row] += weight * leaves[at + 2];
        }
      }
    }
  }

  /** A row that no tree was asked about gets NaN. */
  prediction(rows = this.allRows): Prediction {
    const { totals } = this;
    const { classCount, origin } = this.outcome;
    const means = this.sums.map((sum) => takeNumbers(sum, rows));
    for (const mean of means) for (let i = 0; i < rows.length; i++) mean[i] = origin + mean[i] / totals[rows[i]];
    if (classCount === 0 || hasManyClasses(this.outcome)) return means;
    return [means[0].map((share) => 1 - share), means[0]].slice(0, classCount);
  }
}

/** Log odds beyond this count only by their logarithm. Deep trees would otherwise give many rows a chance of exactly 1. */
export const SURE_LEAD = 5;

/** SAMME's weighted votes, read as log odds (Zhu, Zou, Rosset and Hastie 2009). */
export class SammeVotes implements Combiner {
  private readonly tally: MeanPrediction;
  private readonly present: readonly number[];
  private total = 0;

  constructor(rule: LeafFormat & { present: number[] }, rowCount: number) {
    this.tally = new MeanPrediction(rule, rowCount);
    this.present = rule.present;
  }

  add(tree: Member, leafOf: Int32Array): void {
    this.tally.add(tree, leafOf);
    this.total += tree.weight;
  }

  prediction(): Prediction {
    const shares = this.tally.prediction();
    if (this.total === 0) for (const share of shares) share.fill(0);
    const scores = this.present.map((code) => shares[code]);
    for (let row = 0; row < shares[0].length; row++) {
      let greatest = 0;
      for (const score of scores) greatest = Math.max(greatest, score[row]);
      for (const score of scores) {
        const lag = this.total * (greatest - score[row]);
        score[row] = -(lag > SURE_LEAD ? SURE_LEAD + log1p(lag - SURE_LEAD) : lag);
      }
    }
    softmax(scores, shares[0].length);
    return shares;
  }
}
