import { extent } from '../../numeric/summary';
import type { Variable } from '../../table/frame';
import type { Prediction } from '../learner';

/**
 * How leaves are read. For a number, `leaves[leaf]` is a mean less `origin`. Two classes are the number 0 or 1, whose
 * variance ranks splits as Gini does. With more, a leaf's number below `classCount` is its only class and takes no
 * memory. Any other leaf starts at `leaves[leaf - classCount]`: how many classes it has, then each with its share.
 */
export interface Outcome {
  /** 0 for a number. */
  classCount: number;
  /** The point of the target's range nearest zero. Sums measured from it keep their digits. */
  origin: number;
}

export interface Target extends Outcome {
  /** Each row's number less `origin`, or its class. */
  values: Float64Array;
  /** The size of the largest of them. */
  reach: number;
}

export const hasManyClasses = ({ classCount }: Outcome) => classCount > 2;

export function targetOf(target: Variable): Target {
  if (target.type === 'category')
    return {
      classCount: target.levels.length,
      origin: 0,
      values: new Float64Array(target.codes),
      reach: target.levels.length,
    };
  const [least, greatest] = extent(target.values);
  const origin = Math.max(least, Math.min(0, greatest));
  const reach = Math.max(greatest - origin, origin - least);
  return { classCount: 0, origin, values: target.values.map((value) => value - origin), reach };
}

/** A leaf's squared error on one row. For classes this is the Brier score, up to a constant factor. */
export function leafError(outcome: Outcome, leaves: Float64Array, leaf: number, actual: number): number {
  if (!hasManyClasses(outcome)) return (leaves[leaf] - actual) * (leaves[leaf] - actual);
  if (leaf < outcome.classCount) return leaf === actual ? 0 : 2;
  let error = 1;
  for (let at = leaf - outcome.classCount, left = leaves[at]; left > 0; left--, at += 2) {
    error += leaves[at + 2] * (leaves[at + 2] - (leaves[at + 1] === actual ? 2 : 0));
  }
  return error;
}

/** The mean of trees' predictions, added a tree at a time. */
export class Tally {
  private readonly outcome: Outcome;
  private readonly sums: Float64Array[];
  private readonly votes: Int32Array;

  constructor(outcome: Outcome, rowCount: number) {
    this.outcome = outcome;
    this.sums = Array.from(
      { length: hasManyClasses(outcome) ? outcome.classCount : 1 },
      () => new Float64Array(rowCount),
    );
    this.votes = new Int32Array(rowCount);
  }

  add(leaves: Float64Array, leafOf: Int32Array, rows: Int32Array): void {
    const { sums, votes } = this;
    const { classCount } = this.outcome;
    const first = sums[0];
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const leaf = leafOf[row];
      votes[row]++;
      if (sums.length === 1) first[row] += leaves[leaf];
      else if (leaf < classCount) sums[leaf][row]++;
      else {
        for (let at = leaf - classCount, left = leaves[at]; left > 0; left--, at += 2) {
          sums[leaves[at + 1]][row] += leaves[at + 2];
        }
      }
    }
  }

  /** Ends the tally. A row that no tree was asked about gets NaN. */
  means(): Prediction {
    const { sums, votes } = this;
    const { classCount, origin } = this.outcome;
    for (const sum of sums) for (let row = 0; row < sum.length; row++) sum[row] = origin + sum[row] / votes[row];
    if (classCount === 0 || hasManyClasses(this.outcome)) return sums;
    return [sums[0].map((share) => 1 - share), sums[0]].slice(0, classCount);
  }
}
