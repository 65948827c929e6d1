import type { Work } from '../../core/work';
import type { Frame } from '../../table/frame';

/** Those that a prediction is shared among. Several inputs may be one player, as a column's dummies are. */
export interface Players {
  count: number;
  /** Each input's player. */
  of: Int32Array;
}

/** A row's Shapley values add up to its score less `base`. */
export interface Contributions {
  base: number;
  /** For each player, its value in each row. */
  values: Float64Array[];
}

/** What a model's parts add up to: the prediction or its logarithm, a class's log odds, or its share of the votes. */
export type Link = 'identity' | 'log' | 'logOdds' | 'votes';

/** A model whose score is a sum of simple parts, so that its Shapley values can be found exactly. */
export interface Additive {
  link: Link;
  /** Rough nanoseconds for one row. */
  cost: number;
  /** `output` is the class, or 0 for a number. */
  contributions(frame: Frame, output: number, work: Work): Promise<Contributions>;
}

/**
 * What a class's score counts for in the log odds of `output`. Of more than two `present` classes, those odds are against
 * the geometric mean of the others' probabilities. A class with no training rows, or with no rival, has none.
 */
export function logOddsWeight(present: readonly number[], output: number, code: number): number {
  if (present.length < 2 || !present.includes(output)) return NaN;
  return code === output ? 1 : -1 / (present.length - 1);
}
