import type { Binned } from './binned';
import type { TreeTarget } from './target';

/** All that growing a tree needs, apart from its sample. */
export interface GrowthPlan {
  binned: Binned;
  /** Each input's number of bins or levels, gaps aside. */
  binCounts: number[];
  target: TreeTarget;
  columnsPerSplit: number;
  maxDepth: number;
  /** These two are in the units of the rows' weights. */
  minSplit: number;
  minLeaf: number;
  /** Each input offers one cut, drawn at random, in place of its best. */
  randomCuts?: boolean;
  /** `minLeaf` counts rows instead, each taken to weigh as much as the mean row of the node that is split. */
  countsRows?: boolean;
  /** For a number: each leaf holds this much more weight, at a value of zero. That is an L2 penalty on its value. */
  penalty?: number;
  /** For a number: by input, 1 or -1 where the right side of a split may only have the higher or the lower mean. */
  directions?: readonly number[];
  /** For a number: a level's mean is ranked as if it had so many more rows, at the node's mean. */
  levelSmoothing?: number;
  /** A leaf names its heaviest class, instead of giving each its share. */
  votes: boolean;
  /** If given, each tree learns the same rows' values as the last, less this share of the last's predictions. */
  shrinkage?: number;
}
