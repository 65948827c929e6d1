import type { Bins } from '../../steps/bin';
import type { Prediction } from '../prediction';
import type { NestedNode } from './nest';

/** An input of numbers that the tree sees as the category of its bin. */
export type BinnedInput = Bins & { column: string; isDate?: true };

/** All that rules need to predict as a tree does. */
export interface RuleTree {
  root: NestedNode;
  /** A value equal to a threshold goes left. */
  closed: boolean;
  /** By node id. A node without rows has none. */
  predictions: Prediction;
  /** By node id. A row that no test can place is shared among the branches in proportion to these. */
  weights: Float64Array;
  binned: BinnedInput[];
}
